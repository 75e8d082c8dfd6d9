"""Who may call a route."""

from typing import cast

from django.http import HttpRequest
from ninja.security import HttpBearer

from engine.phrases import RefusalError, phrase
from tables.guests import tokens
from tables.models import Guest
from tables.protocol.refusals import banned, needs_a_name, unknown_token
from tables.web.middleware import GuestRequest
from tables.web.scope import address, is_from_another_site, node_of, scope_of

_READING = ("GET", "HEAD", "OPTIONS")


def _cross_site() -> RefusalError:
    return RefusalError("cross_site", phrase("That request did not come from this site's own pages."))


def anyone(request: HttpRequest) -> bool:
    scope = scope_of(request)
    node_of(request).rate_limits.requests.take(address(scope))
    if request.method not in _READING and is_from_another_site(scope):
        raise _cross_site()
    return True


class GuestOnly(HttpBearer):
    """A guest's token, as a bearer or in the cookie."""

    def __call__(self, request: HttpRequest) -> Guest:
        anyone(request)
        credential = tokens.credential_of(request)
        by_cookie = credential.token and not credential.is_bearer
        # A browser sends the cookie with any site's request, but it also says which site that was.
        if by_cookie and request.method not in _READING and "Origin" not in request.headers:
            raise _cross_site()
        return self.authenticate(request, credential.token)

    def authenticate(self, request: HttpRequest, token: str) -> Guest:
        guest = cast(GuestRequest, request).guest
        if guest is None:
            raise (unknown_token() if tokens.credential_of(request).is_bearer else needs_a_name())
        # A banned guest may still erase their name.
        if guest.banned and request.method != "DELETE":
            raise banned()
        return guest


class SignedIn(GuestRequest):
    auth: Guest


guest_only = GuestOnly()
