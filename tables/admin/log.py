"""The admin's own log, in one list. Django shows it only row by row, and so not for what was deleted."""

import re
from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from tables.admin.lists import ListAdmin
from tables.models import Guest

_GUEST = re.compile(r"\b[Gg]uest ([0-9a-f]{16})\b")


def put_names_in(request: HttpRequest, entries: Iterable[LogEntry]) -> None:
    """For showing, never for saving: the log stores ids, so that a name can be erased."""
    ids = {key for each in entries for key in _GUEST.findall(f"{each.object_repr} {each.change_message}")}
    if not ids or not request.user.has_perm("tables.view_guest"):
        return
    names = dict(Guest.objects.filter(id__in=ids, erased=False).values_list("id", "name"))

    def named(text: str) -> str:
        return _GUEST.sub(lambda found: names.get(found[1], found[0]), text)

    for each in entries:
        each.object_repr, each.change_message = named(each.object_repr), named(each.change_message)


class LogAdmin(ListAdmin[LogEntry]):
    list_display = fields = readonly_fields = ("action_time", "user", "subject", "what")
    list_display_links = None
    list_select_related = ("user",)
    ordering = ("-id",)
    sortable_by = ()
    search_fields = ("object_repr", "change_message", "user__username")

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        page = super().get_changelist_instance(request)
        put_names_in(request, page.result_list)
        return page

    @admin.display(description=_("subject"))
    def subject(self, entry: LogEntry) -> str:
        return entry.object_repr

    @admin.display(description=_("what happened"))
    def what(self, entry: LogEntry) -> str:
        return entry.get_change_message() or entry.get_action_flag_display()
