"""The admin's own log, in one list. Django shows it only row by row, and so not for what was deleted."""

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.utils.translation import gettext_lazy as _

from tables.admin.lists import ListAdmin


class LogAdmin(ListAdmin[LogEntry]):
    list_display = fields = readonly_fields = ("action_time", "user", "subject", "what")
    list_display_links = None
    list_select_related = ("user",)
    ordering = ("-id",)
    sortable_by = ()
    search_fields = ("object_repr", "change_message", "user__username")

    @admin.display(description=_("subject"))
    def subject(self, entry: LogEntry) -> str:
        return entry.object_repr

    @admin.display(description=_("what happened"))
    def what(self, entry: LogEntry) -> str:
        return entry.get_change_message() or entry.get_action_flag_display()
