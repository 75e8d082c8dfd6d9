"""Which language a request is answered in: the one that was picked, or else the browser's."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, HttpResponseForbidden
from django.http.response import HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from tables.web.cookies import set_cookie
from tables.web.scope import is_from_another_site, scope_of


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        # Our catalogues leave the admin out, and Django's alone would make it a mix of two languages.
        if request.path_info.startswith("/admin/") and request.LANGUAGE_CODE not in settings.OWN_LANGUAGES:
            translation.activate(settings.LANGUAGE_CODE)
            request.LANGUAGE_CODE = settings.LANGUAGE_CODE

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # Django names only Accept-Language, though the picker's cookie outranks it.
        if response.get("Content-Type", "").startswith(("text/html", "application/manifest+json")):
            patch_vary_headers(response, ["Cookie"])
        return super().process_response(request, response)


@csrf_exempt  # the Origin is checked, as in the API, so that no page needs a token
@require_POST
def pick(request: HttpRequest) -> HttpResponse:
    """With no language, the browser's counts again. Safari would keep a script's cookie for only a week."""
    if is_from_another_site(scope_of(request)):
        return HttpResponseForbidden()
    language = request.POST.get("language", "")
    if language and language not in dict(settings.LANGUAGES):
        return HttpResponseBadRequest()
    response = HttpResponse(status=204)
    set_cookie(response, settings.LANGUAGE_COOKIE_NAME, language)
    return response
