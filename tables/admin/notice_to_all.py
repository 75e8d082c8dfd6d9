"""One notice for every table that anyone could be at."""

import asyncio
import logging
from collections.abc import Sequence

from asgiref.sync import async_to_sync
from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.phrases import RefusalError
from tables.admin.lists import admin_url
from tables.admin.orders import some_of
from tables.admin.table_orders import NoticeForm
from tables.live.node import Node
from tables.models import Table
from tables.protocol.commands import Notify
from tables.records.housekeeping import awake
from tables.web.scope import node_of

logger = logging.getLogger(__name__)


def notice_to_all(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("tables.moderate_table"):
        raise PermissionDenied
    form = NoticeForm([], request.POST if request.method == "POST" else None)
    back = admin_url(Table, "changelist")
    if form.is_valid():
        _send(request, Notify(**form.cleaned_data))
        return HttpResponseRedirect(back)
    context = {
        **admin.site.each_context(request),
        "title": _("Send a notice to all tables"),
        "opts": Table._meta,
        "order": {"label": _("Send"), "explanation": _("Everyone who is at any table now sees it.")},
        "form": form,
        "back": back,
    }
    return TemplateResponse(request, "admin/tables/order.html", context)


def _send(request: HttpRequest, notice: Notify) -> None:
    node = node_of(request)
    codes = list(Table.objects.filter(awake(node.id), closed=False).values_list("code", flat=True))
    outcomes = _ask_each(node, codes, notice)
    told = outcomes.count("")
    said = ngettext("Sent a notice to %(count)s table.", "Sent a notice to %(count)s tables.", told)
    said %= {"count": told}
    # Any other refusal is from a table that has closed or gone meanwhile.
    if silent := [code for code, outcome in zip(codes, outcomes, strict=True) if outcome == "no_answer"]:
        said += " " + _("These did not answer, and may not have it: %(codes)s.") % {"codes": some_of(silent)}
    messages.add_message(request, messages.SUCCESS if told and not silent else messages.WARNING, said)
    LogEntry.objects.create(
        user_id=request.user.pk,  # type: ignore[misc]
        content_type=ContentType.objects.get_for_model(Table),
        object_repr=_("All tables"),
        action_flag=CHANGE,
        change_message=said,
    )
    logger.info("all tables: %s (admin %s)", said, request.user.get_username())


@async_to_sync
async def _ask_each(node: Node, codes: Sequence[str], notice: Notify) -> list[str]:
    """Each table's refusal code, or nothing. All at once, so that a silent table holds up no other."""

    async def ask(code: str) -> str:
        try:
            await node.ask(code, notice)
        except RefusalError as refusal:
            return refusal.code
        return ""

    return await asyncio.gather(*map(ask, codes))
