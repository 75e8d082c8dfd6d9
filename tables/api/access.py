"""Who may call a route."""

from typing import cast

from django.http import HttpRequest
from ninja.security import HttpBearer

from tables.lib.logs import warn_once
from tables.models import Guest
from tables.protocol.refusals import banned, cross_site, needs_a_name, unknown_token
from tables.web.middleware import GuestRequest
from tables.web.scope import is_from_another_site, scope_of

_READING = ("GET", "HEAD", "OPTIONS")


def anyone(request: HttpRequest) -> bool:
    if request.method not in _READING and is_from_another_site(scope_of(request)):
        raise cross_site()
    return True


class GuestOnly(HttpBearer):
    """A guest's token, as a bearer or in the cookie. The middleware has looked it up."""

    def __call__(self, request: HttpRequest) -> Guest:
        anyone(request)
        return self.authenticate(request, "")

    def authenticate(self, request: HttpRequest, token: str) -> Guest:
        request = cast(GuestRequest, request)
        if request.guest is None:
            raise unknown_token() if request.credentials.insists else needs_a_name()
        # A browser sends the cookie with any site's request, but it also says which site that was.
        if request.sent_unasked and request.method not in _READING and "Origin" not in request.headers:
            warn_once("no origin", "Refused a cookie with no Origin header. A proxy must pass that on.")
            raise cross_site()
        # A banned guest may still erase their name.
        if request.guest.banned and request.method != "DELETE":
            raise banned()
        return request.guest


class SignedIn(GuestRequest):
    auth: Guest


guest_only = GuestOnly()
