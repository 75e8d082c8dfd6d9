"""Where a table or a tournament is, from any of its links, and how to ask its server for something."""

import re
from typing import Any, NamedTuple

from simple_jack_client.errors import TableError

HTTP_SECONDS = 15
_LINK = re.compile(
    r"(?:(?P<scheme>https?|wss?)://)?(?P<site>[^\s?#:/][^\s?#]*?)"
    r"/(?:t|(?:api|ws)/tables|(?P<tournament>n|(?:api|ws)/tournaments))"
    r"/(?P<code>[\w-]+)(?P<watch>/watch)?[/.,;:!)\]>]*(?:[?#].*)?",
    re.IGNORECASE | re.ASCII,
)


class Address(NamedTuple):
    site: str  # with any sub-path
    code: str
    watching: bool = False  # it was the spectators' link
    is_tournament: bool = False

    @classmethod
    def of(cls, url: str) -> "Address":
        link = _LINK.fullmatch(url.strip())
        if not link or "://" in link["site"]:
            raise TableError(
                "bad_url",
                "That is not a table's link, or a tournament's. "
                "They look like http://localhost:3000/t/CODE and http://localhost:3000/n/CODE.",
            )
        scheme = "https" if (link["scheme"] or "").lower() in ("https", "wss") else "http"
        return cls(f"{scheme}://{link['site']}", link["code"], bool(link["watch"]), bool(link["tournament"]))

    @property
    def socket(self) -> str:
        kind = "tournaments" if self.is_tournament else "tables"
        return f"ws{self.site.removeprefix('http')}/ws/{kind}/{self.code}"

    def new_guest(self, name: str, *, bot: bool) -> str:
        """Gives the guest's token."""
        match self.ask("POST", "guests", body={"name": name, "bot": bot}):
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
                method, f"{self.site}/api/{route}", json=body, headers=signed(token), timeout=seconds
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


def signed(token: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}
