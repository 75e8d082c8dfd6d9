"""What a page needs to know of languages. Tags, because an error page is given no context."""

from django import template
from django.conf import settings
from django.utils.translation import get_language

from frontend.catalogue import address

register = template.Library()


@register.simple_tag
def catalogue_address() -> str:
    return address(get_language() or settings.LANGUAGE_CODE)


@register.simple_tag
def languages_in_themselves() -> list[tuple[str, str]]:
    """Django's own tag would translate the names."""
    return sorted(settings.LANGUAGES, key=lambda language: language[1])
