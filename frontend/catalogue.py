"""Gives the scripts the same catalogue that the templates use, so that a language is one file."""

import gettext
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language, to_locale
from django.views.i18n import JavaScriptCatalog

DOMAIN = "django"


class ScriptCatalogue(JavaScriptCatalog):
    packages = ["frontend"]

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # Asked for this domain, Django would add all of its own and the admin's messages.
        languages = [to_locale(get_language() or settings.LANGUAGE_CODE)]
        for folder in settings.LOCALE_PATHS:
            if gettext.find(DOMAIN, folder, languages):
                self.translation = gettext.translation(DOMAIN, folder, languages)  # type: ignore[assignment]
                return self.render_to_response(self.get_context_data())
        return super().get(request, *args, **kwargs)
