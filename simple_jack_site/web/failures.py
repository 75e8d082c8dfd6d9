"""Django's own refusals, with their real cause in place of advice about DEBUG and ALLOWED_HOSTS."""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from tables.lib.logs import warn_once
from tables.web.errors import View
from tables.web.scope import is_from_another_site, scope_of


def check_host(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            request.get_host()
        except DisallowedHost:
            warn_once(
                "other host",
                "Refused a request for the host %.100a. If that is this site, SIMPLE_JACK_PUBLIC_URL (%s) "
                "must name it. If a proxy put it there, have the proxy pass on the visitor's Host header.",
                request.headers.get("Host", ""),
                settings.PUBLIC_ORIGIN or "not set",
            )
            said = "This server does not answer to that name. Its log says how to mend that.\n"
            return HttpResponse(said, status=400, content_type="text/plain")
        return get_response(request)

    return middleware


def form_refused(request: HttpRequest, reason: str = "") -> HttpResponse:
    if is_from_another_site(scope_of(request)):  # which logs why
        advice = _("It did not come from the address that the server expects. The server's log says more.")
    elif request.headers.get("Origin", "").startswith("https:") and not request.is_secure():
        warn_once("unknown https", "Refused a form sent over HTTPS. Set SIMPLE_JACK_PUBLIC_URL to match.")
        advice = _("The server does not know that it is behind HTTPS. The server's log says more.")
    else:
        advice = _("The page may be out of date, or cookies may be off. Go back, reload it and try again.")
    return render(request, "frontend/form_refused.html", {"advice": advice}, status=403)
