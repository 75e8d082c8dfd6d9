"""Where a table is, from any of its links, and how to become a guest there."""

import re
from typing import NamedTuple

from simple_jack_client.errors import TableError

HTTP_SECONDS = 15
_LINK = re.compile(
    r"(?:(?P<scheme>https?|wss?)://)?(?P<site>[^\s?#:/][^\s?#]*?)"
    r"/(?:t|api/tables|ws/tables)/(?P<code>[\w-]+)(?P<watch>/watch)?[/.,;:!)\]>]*(?:[?#].*)?",
    re.IGNORECASE | re.ASCII,
)


class Address(NamedTuple):
    site: str  # with any sub-path
    code: str
    watching: bool  # it was the spectators' link

    @classmethod
    def of(cls, url: str) -> "Address":
        link = _LINK.fullmatch(url.strip())
        if not link or "://" in link["site"]:
            raise TableError(
                "bad_url", "That is not a table's link. One looks like http://localhost:3000/t/CODE."
            )
        scheme = "https" if (link["scheme"] or "").lower() in ("https", "wss") else "http"
        return cls(f"{scheme}://{link['site']}", link["code"], bool(link["watch"]))

    @property
    def socket(self) -> str:
        return f"ws{self.site.removeprefix('http')}/ws/tables/{self.code}"

    def new_guest(self, name: str, *, bot: bool) -> str:
        """Gives the guest's token."""
        import httpx  # slow to import, and a bot that is only simulated never needs it

        try:
            reply = httpx.post(
                f"{self.site}/api/guests", json={"name": name, "bot": bot}, timeout=HTTP_SECONDS
            )
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise TableError("unreachable", f"Cannot reach {self.site}: {error}") from None
        try:
            body = reply.json()
        except ValueError:
            body = None
        match body:
            case {"token": str(token)} if reply.is_success:
                return token
            case {"code": str(code), "message": str(message)}:
                raise TableError(code, message)
        moved = f" It points to {reply.headers['location']}." if reply.has_redirect_location else ""
        raise TableError(
            "unreachable", f"{self.site} answered {reply.status_code}, not as a table does.{moved}"
        )
