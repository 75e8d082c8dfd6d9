"""Finds the guest tokens among a request's headers."""

from tables.guests.tokens import TOKEN_SHAPE, Credentials
from tables.web.cookies import GUEST_COOKIE, tagged
from tables.web.scope import Scope, header

MOST_COOKIES = 32


def bearer_in(scope: Scope) -> str | None:
    scheme, _, token = header(scope, b"authorization").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def guest_cookies(scope: Scope) -> list[tuple[str, str]]:
    """Every server's, ours first. Django's own parser keeps only one of two cookies that share a name."""
    line = b";".join(value for name, value in scope["headers"] if name == b"cookie").decode("latin-1")
    pairs = (each.strip().partition("=") for each in line.split(";"))
    found = [(name, value) for name, _, value in pairs if name.startswith(GUEST_COOKIE) and value]
    ours = tagged("guest")
    return sorted(found, key=lambda pair: pair[0] != ours)[:MOST_COOKIES]


def credentials_in(scope: Scope) -> Credentials:
    bearer, cookies = bearer_in(scope), tuple(token for _, token in guest_cookies(scope))
    # Our pages send no bearer token, and ours hold no dot. Such a one was added by a login gateway.
    if bearer is None or "." in bearer or header(scope, b"user-agent").startswith("Mozilla/"):
        return Credentials(bearer or "", cookies)
    # A program whose own token has lapsed must not go on as whichever guest its cookie jar holds.
    return Credentials(bearer, () if TOKEN_SHAPE.fullmatch(bearer) else cookies, insists=True)
