"""Gives the scripts the same catalogues that the templates use, so that a language is one file."""

import functools
import gettext
import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import get_language, to_locale
from django.views.decorators.http import require_safe
from django.views.i18n import JSONCatalog

DOMAIN = "django"


class Script(NamedTuple):
    text: str
    version: str


def _as_object(compiled: str) -> str:
    reader = JSONCatalog()
    with Path(compiled).open("rb") as file:
        # This refuses a plural rule that is anything but arithmetic, so the rule is safe to run.
        reader.translation = gettext.GNUTranslations(file)  # type: ignore[assignment]
    messages = json.dumps(reader.get_catalog(), ensure_ascii=False, separators=(",", ":"))
    return f"{{plural: (n) => {reader.get_plural() or 'n != 1'}, messages: {messages}}}"


@functools.cache
def _script(language: str) -> Script:
    """The catalogues stay apart, since each has a plural rule of its own."""
    found = [gettext.find(DOMAIN, folder, [to_locale(language)]) for folder in settings.LOCALE_PATHS]
    text = f"const catalogues = [{', '.join(_as_object(each) for each in found if each)}];\n"
    return Script(text, hashlib.sha256(text.encode()).hexdigest()[:12])


def address(language: str) -> str:
    """It names the language, so a page and its scripts agree whatever a cache or another tab does."""
    return f"{reverse('catalogue')}?language={language}&version={_script(language).version}"


@require_safe
def script(request: HttpRequest) -> HttpResponse:
    asked = request.GET.get("language", "")
    is_known = asked in dict(settings.LANGUAGES)
    text, version = _script(asked if is_known else get_language())
    lasts = is_known and request.GET.get("version") == version
    headers = {"Cache-Control": "max-age=31536000, immutable" if lasts else "no-store"}
    if is_known:
        headers["Content-Language"] = asked
    return HttpResponse(text, content_type="text/javascript; charset=utf-8", headers=headers)
