"""Finds the guest behind each request, and keeps their cookie fresh."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from tables import identity
from tables.api.problems import problem_response, unavailable
from tables.models import Guest
from tables.store.lanes import OUTAGE


class GuestRequest(HttpRequest):
    guest: Guest | None
    guest_cookie: str | None  # what the response sets it to; empty deletes it


def guest_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[GuestRequest], HttpResponse]:
    def middleware(request: GuestRequest) -> HttpResponse:
        credential = identity.credential_of(request)
        try:
            request.guest = identity.guest_with(credential.token)
        except OUTAGE:
            return problem_response(unavailable())
        request.guest_cookie = credential.token if request.guest and not credential.is_bearer else None
        response = get_response(request)
        if request.guest_cookie is not None:
            patch_cache_control(response, private=True)
            response.set_cookie(
                identity.COOKIE,
                request.guest_cookie,
                max_age=identity.COOKIE_LASTS if request.guest_cookie else 0,
                path=settings.SESSION_COOKIE_PATH,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware
