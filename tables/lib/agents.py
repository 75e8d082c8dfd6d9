"""Enough of a User-Agent to tell one's own devices apart. None of its text is kept."""

from typing import NamedTuple

# In order, since most claim to be several of the others too.
_BROWSERS = {
    "Edge": ("Edg/", "EdgA/", "EdgiOS/"),
    "Opera": ("OPR/", "OPT/"),
    "Samsung Internet": ("SamsungBrowser/",),
    "Firefox": ("Firefox/", "FxiOS/"),
    "Chrome": ("Chrome/", "CriOS/"),
    "Safari": ("Safari/",),
    "Python": ("python", "Python"),
    "curl": ("curl/",),
}
_SYSTEMS = {
    "TV": ("SMART-TV", "SmartTV", "Web0S", "CrKey", " TV"),
    "iPhone": ("iPhone",),
    "iPad": ("iPad",),
    "Android": ("Android",),
    "Windows": ("Windows",),
    "ChromeOS": ("CrOS",),
    "Mac": ("Macintosh",),
    "Linux": ("Linux",),
}


class Agent(NamedTuple):
    browser: str = ""
    system: str = ""

    @classmethod
    def of(cls, user_agent: str) -> "Agent":
        def first(names: dict[str, tuple[str, ...]]) -> str:
            return next((name for name, signs in names.items() if any(s in user_agent for s in signs)), "")

        return cls(first(_BROWSERS), first(_SYSTEMS))
