"""Finds the guest behind each request, and keeps their cookie fresh."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from tables.guests import tokens
from tables.models import Guest
from tables.protocol.refusals import unavailable
from tables.store.threads import OUTAGE
from tables.web.errors import problem_response


class GuestRequest(HttpRequest):
    guest: Guest | None
    guest_cookie: str | None  # what the response sets it to; empty deletes it


def guest_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[GuestRequest], HttpResponse]:
    def middleware(request: GuestRequest) -> HttpResponse:
        credential = tokens.credential_of(request)
        try:
            request.guest = tokens.guest_with(credential.token)
        except OUTAGE:
            return problem_response(unavailable())
        request.guest_cookie = credential.token if request.guest and not credential.is_bearer else None
        response = get_response(request)
        if request.guest_cookie is not None:
            patch_cache_control(response, private=True)
            response.set_cookie(
                tokens.COOKIE,
                request.guest_cookie,
                max_age=tokens.COOKIE_LASTS if request.guest_cookie else 0,
                path=settings.SESSION_COOKIE_PATH,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware
