"""What has been said at the tables."""

from django.contrib import admin
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from tables.admin.lists import admin_url, link
from tables.admin.orders import Order, OrderAdmin
from tables.admin.table_orders import tell
from tables.models import ChatLine, Guest, Table
from tables.protocol.commands import DeleteLine

DELETE: Order[ChatLine] = Order(
    "delete",
    _("Delete the line"),
    _("Deleted the line."),
    "moderate_chatline",
    lambda node, line: tell(node, line.table, DeleteLine(line=line.key)),
    _("It leaves every screen at once, and is gone for good."),
    grave=True,
    deletes=True,
)


class ChatLineAdmin(OrderAdmin[ChatLine]):
    orders = [DELETE]
    list_display = fields = readonly_fields = ("text", "speaker", "at_table", "said")
    list_select_related = ("table",)
    lookups = ("table__code", "guest")
    ordering = ("-id",)
    sortable_by = ()
    search_fields = ("text", "name")

    @admin.display(description=_("guest"))
    def speaker(self, line: ChatLine) -> str:
        return link(admin_url(Guest, "change", line.guest_id), line.name)

    @admin.display(description=_("table"))
    def at_table(self, line: ChatLine) -> str:
        return link(admin_url(Table, "change", line.table_id), line.table.code)

    def called(self, row: ChatLine) -> str:
        return f"“{Truncator(row.text).chars(60)}”"

    def logged_as(self, row: ChatLine) -> str:
        return f"table {row.table.code} round {row.table.rounds}"
