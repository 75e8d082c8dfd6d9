"""Guests: found by name, and renamed, banned or erased."""

from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from tables.admin.forms import GuestForm
from tables.admin.lists import ChoiceFilter, admin_url, link, list_url
from tables.admin.orders import Order, OrderAdmin
from tables.guests import changes
from tables.live.node import Node
from tables.models import ChatLine, Guest, Round, Table, Tournament

ORDERS: list[Order[Guest]] = [
    Order(
        "ban",
        _("Ban"),
        _("Banned."),
        "ban_guest",
        lambda node, guest: changes.set_banned(node, guest, True),
        _("They lose their seats and their connections at once. A ban can be lifted."),
        applies=lambda guest: not guest.banned and not guest.erased,
    ),
    Order(
        "unban",
        _("Lift the ban"),
        _("Lifted the ban."),
        "ban_guest",
        lambda node, guest: changes.set_banned(node, guest, False),
        applies=lambda guest: guest.banned,
    ),
    Order(
        "erase",
        _("Erase"),
        _("Erased."),
        "erase_guest",
        changes.erase,
        _(
            "Their name leaves every round and banner, their chat and record go, "
            "and they are signed out for good. A ban stays."
        ),
        grave=True,
    ),
]


class KindFilter(ChoiceFilter):
    title = _("kind")
    parameter_name = "kind"
    cases = {
        "people": (_("People"), Q(bot=False, erased=False)),
        "bots": (_("Bots"), Q(bot=True)),
        "banned": (_("Banned"), Q(banned=True)),
        "erased": (_("Erased"), Q(erased=True)),
    }


class GuestAdmin(OrderAdmin[Guest]):
    orders = ORDERS
    form = GuestForm
    list_display = ("name", "id", "kind", "created", "last_seen")
    list_filter = (KindFilter,)
    lookups = ("entries__tournament__code",)
    ordering = ("-last_seen",)
    search_fields = ("name", "=id")
    readonly_fields = ("id", "kind", "created", "last_seen", "seated_at", "record")
    fields = ("name", *readonly_fields)

    @admin.display(description=_("kind"))
    def kind(self, guest: Guest) -> str:
        marks = {_("Bot"): guest.bot, _("Banned"): guest.banned, _("Erased"): guest.erased}
        return ", ".join(str(mark) for mark, has in marks.items() if has) or str(_("Person"))

    @admin.display(description=_("seated at"))
    def seated_at(self, guest: Guest) -> str:
        tables = Table.objects.filter(members__guest=guest, members__seat__isnull=False, closed=False)
        links = [(link(admin_url(Table, "change", table.pk), table.code),) for table in tables]
        return format_html_join(", ", "{}", links) or "-"

    @admin.display(description=_("see also"))
    def record(self, guest: Guest) -> str:
        pages = {
            _("Their rounds"): list_url(Round, plays__guest=guest.id),
            _("Their chat"): list_url(ChatLine, guest=guest.id),
            _("Their tournaments"): list_url(Tournament, entrants__guest=guest.id),
        }
        return format_html_join(", ", "{}", [(link(url, text),) for text, url in pages.items()])

    def called(self, row: Guest) -> str:
        return row.name

    def has_change_permission(self, request: HttpRequest, obj: Guest | None = None) -> bool:
        return request.user.has_perm("tables.change_guest") and not (obj and obj.erased)

    def make_change(self, node: Node, row: Guest, form: Any) -> None:
        changes.rename(node, row, row.name)
