"""Where a table or a tournament is, from any of its links, and how to ask its server for something."""

import re
import ssl
from functools import cache
from typing import Any, NamedTuple

from simple_jack_client.errors import TableError

HTTP_SECONDS = 15
_LINK = re.compile(
    r"(?:(?P<scheme>https?|wss?)://)?(?P<site>[^\s?#:/][^\s?#]*?)"
    r"/(?:t|(?:api|ws)/tables|(?P<tournament>n|(?:api|ws)/tournaments))"
    r"/(?P<code>[\w-]+)(?P<watch>/watch)?[/.,;:!)\]>]*(?:[?#].*)?",
    re.IGNORECASE | re.ASCII,
)
_KEY = re.compile(r"#([0-9A-Z]{32})\b")


def key_in(link: str) -> str:
    """An invitation's or a personal link's."""
    found = _KEY.search(link)
    return found[1] if found else ""


class Address(NamedTuple):
    site: str  # with any sub-path
    code: str
    watching: bool = False  # it was the spectators' link
    is_tournament: bool = False
    invitation: str = ""  # its key

    @classmethod
    def of(cls, url: str, invitation: str | None = None) -> "Address":
        """An `invitation`, which is a link or its key, outranks any that the url carries."""
        link = _LINK.fullmatch(url.strip())
        if not link or "://" in link["site"]:
            raise TableError(
                "bad_url",
                "That is not a table's link, or a tournament's. "
                "They look like http://localhost:3000/t/CODE and http://localhost:3000/n/CODE.",
            )
        scheme = "https" if (link["scheme"] or "").lower() in ("https", "wss") else "http"
        key = key_in(invitation) or invitation.strip() if invitation else key_in(url)
        site = f"{scheme}://{link['site']}"
        return cls(site, link["code"], bool(link["watch"]), bool(link["tournament"]), key)

    @property
    def socket(self) -> str:
        kind = "tournaments" if self.is_tournament else "tables"
        return f"ws{self.site.removeprefix('http')}/ws/{kind}/{self.code}"

    def new_guest(self, name: str, *, bot: bool) -> str:
        """Gives the guest's token."""
        invited = {"invitation": self.invitation} if self.invitation else {}
        return self._token_from("guests", {"name": name, "bot": bot, **invited})

    def token_of(self, secret: str) -> str:
        """`secret` is a token already, or a personal link, which is sent to no server but its own."""
        if "#" not in secret:
            return secret
        if not secret.lower().startswith(f"{self.site.lower()}/me#"):
            raise TableError("bad_url", f"That is not a personal link for {self.site}.")
        return self._token_from("guests/sign-in", {"key": key_in(secret)})

    def _token_from(self, route: str, body: dict[str, Any]) -> str:
        match self.ask("POST", route, body=body):
            case {"token": str(token)}:
                return token
        raise TableError("unreachable", f"{self.site} answered, but not as a table does.")

    def ask(
        self,
        method: str,
        route: str,
        token: str | None = None,
        *,
        body: Any = None,
        seconds: float = HTTP_SECONDS,
    ) -> Any:
        """Gives the reply's JSON, if it has any. `route` follows /api/."""
        import httpx  # slow to import, and a bot that is only simulated never needs it

        try:
            reply = httpx.request(
                method,
                f"{self.site}/api/{route}",
                json=body,
                headers=signed(token),
                timeout=seconds,
                verify=_certificates(),
            )
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise TableError("unreachable", f"Cannot reach {self.site}: {error}") from None
        try:
            answer = reply.json()
        except ValueError:
            answer = None
        if reply.is_success:
            return answer
        match answer:
            case {"code": str(code), "message": str(message)}:
                raise TableError(code, message)
        moved = f" It points to {reply.headers['location']}." if reply.has_redirect_location else ""
        raise TableError(
            "unreachable", f"{self.site} answered {reply.status_code}, not as a table does.{moved}"
        )


@cache
def _certificates() -> ssl.SSLContext:
    """Reading them takes longer than a request does, and a class of bots makes a hundred."""
    import httpx

    return httpx.create_ssl_context()


def signed(token: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}
