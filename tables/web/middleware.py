"""Finds the guest behind each request, and keeps their cookie fresh."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from tables.guests.tokens import Credentials, guests_with
from tables.models import Guest
from tables.protocol.refusals import unavailable
from tables.store.threads import OUTAGE
from tables.web.cookies import GUEST_COOKIE, tagged
from tables.web.credentials import credentials_in, guest_cookies
from tables.web.errors import View, problem_response
from tables.web.scope import scope_of

COOKIE_LASTS = timedelta(days=365)


class GuestRequest(HttpRequest):
    credentials: Credentials
    guest: Guest | None
    by_cookie: bool  # as opposed to a bearer token
    guest_cookie: str | None  # what the response sets it to; empty deletes it


def guest_middleware(get_response: View) -> Callable[[GuestRequest], HttpResponse]:
    def middleware(request: GuestRequest) -> HttpResponse:
        request.credentials = credentials = credentials_in(scope_of(request))
        try:
            guests = guests_with(credentials.tokens)
        except OUTAGE:
            return problem_response(unavailable())
        token = credentials.first_known(guests)
        request.guest, request.by_cookie = guests.get(token), bool(token) and token != credentials.bearer
        request.guest_cookie = token if request.by_cookie else None
        response = get_response(request)
        if request.guest_cookie is not None:
            patch_cache_control(response, private=True)
            _set_cookie(response, tagged("guest"), request.guest_cookie)
            # The name with no tag is kept up too, for version 1's sake, unless it is another server's.
            untagged = [value for name, value in guest_cookies(scope_of(request)) if name == GUEST_COOKIE]
            if not untagged or any(value in guests for value in untagged):
                _set_cookie(response, GUEST_COOKIE, request.guest_cookie)
        return response

    return middleware


def _set_cookie(response: HttpResponse, name: str, token: str) -> None:
    response.set_cookie(
        name,
        token,
        max_age=COOKIE_LASTS if token else 0,
        path=settings.SESSION_COOKIE_PATH,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
