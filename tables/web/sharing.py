"""The link to a table or a tournament, as whoever is asking may pass it on."""

from collections.abc import Callable

from django.http import HttpRequest

from tables.guests.invitations import key_for_links_of
from tables.lib.links import Link, shared_link, table_path, with_key


def invitation(request: HttpRequest, code: str, path_of: Callable[[str], str] = table_path) -> Link:
    return shared_link(request, with_key(path_of(code), key_for_links_of(getattr(request, "guest", None))))
