"""Leases, and claiming a table. Times here are the database's, so machines need not agree on one."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now

from tables.codes import new_key
from tables.models import ChatLine, Lease, Member, Round, StageTable, Table, Tournament

LEASE_SECONDS = 5
CHAT_LINES_SHOWN = 30
REMOVALS_SHOWN = 50


class StoredTable(NamedTuple):
    """All that an actor needs in order to carry on."""

    row: Table
    members: list[Member]  # each with its guest, as the lines are
    last_round: Round | None
    chat: list[ChatLine]
    was_asleep: bool  # as opposed to taken over from an owner that had people there
    stage: tuple[StageTable, Tournament] | None = None


def live_leases() -> QuerySet[Lease]:
    return Lease.objects.filter(expires__gt=Now())


def live_nodes() -> list[str]:
    return list(live_leases().values_list("id", flat=True))


class Renewal(NamedTuple):
    expires: datetime
    age: float  # in seconds


def last_renewals() -> dict[str, Renewal]:
    return {
        node: Renewal(expires, LEASE_SECONDS - (expires - now).total_seconds())
        for node, expires, now in live_leases().values_list("id", "expires", Now())
    }


def renew_lease(node: str) -> bool:
    """Whether it was still there. If not, any of the node's tables may have been claimed."""
    expires = Now() + timedelta(seconds=LEASE_SECONDS)
    if Lease.objects.filter(id=node).update(expires=expires):
        return True
    Lease.objects.create(id=node, expires=expires)
    return False


def revoke_lease(node: str, last: Renewal) -> None:
    """Unless it has been renewed since."""
    Lease.objects.filter(id=node, expires__lte=last.expires).delete()


def end_lease(node: str) -> None:
    """Frees all of a process's tables at once."""
    Lease.objects.filter(id=node).delete()


@transaction.atomic
def try_a_write() -> None:
    """It reaches the disk, and leaves nothing."""
    Lease.objects.create(id=new_key(), expires=Now()).delete()


def claim(code: str, node: str) -> StoredTable | str | None:
    """The table, now this node's; or else the node that has it; or None if there is no such table."""
    table = Table.objects.filter(code=code)
    while seen := table.values_list("owner", "epoch").first():
        owner, epoch = seen
        if owner not in ("", node) and live_leases().filter(id=owner).exists():
            return owner
        with transaction.atomic():
            # Of several claimants one raises the epoch, and from then on the old owner's writes miss.
            if table.filter(epoch=epoch).update(owner=node, epoch=F("epoch") + 1):
                return _load(table.get(), was_asleep=not owner)
    return None


@transaction.atomic
def claim_new(asked: list[tuple[str, str]]) -> list[StoredTable | None]:
    """Each stage's table that nobody has run yet, and so has only its seats. The codes come with one node."""
    new = Table.objects.filter(code__in=dict(asked), epoch=0, stage__isnull=False, tournament__isnull=False)
    locked = new.select_for_update(of=["self"], skip_locked=True).select_related("stage")
    found = {row.code: row for row in locked.prefetch_related("tournament")}
    members = defaultdict(list)
    for member in Member.objects.filter(table__in=found.values()).select_related("guest"):
        members[member.table_id].append(member)
    [node] = {node for _, node in asked}
    Table.objects.filter(code__in=found).update(owner=node, epoch=1)
    claimed = {}
    for code, row in found.items():
        assert row.tournament
        row.owner, row.epoch = node, 1
        claimed[code] = StoredTable(row, members[row.pk], None, [], True, (row.stage, row.tournament))
    return [claimed.pop(code, None) for code, _ in asked]


def _load(row: Table, was_asleep: bool) -> StoredTable:
    last = row.history.filter(number=row.rounds).first() if row.rounds else None
    dealt_in = [seat["id"] for seat in last.opening["seats"] if "id" in seat] if last else []
    removed = row.members.filter(removed=True).order_by(F("removed_at").desc(nulls_last=True), "-id")
    lately_removed = Q(id__in=removed.values("id")[:REMOVALS_SHOWN])
    members = row.members.select_related("guest").filter(
        Q(seat__isnull=False) | Q(muted=True) | Q(guest_id__in=dealt_in + row.line) | lately_removed
    )
    chat = row.lines.select_related("guest").order_by("-id")[:CHAT_LINES_SHOWN]
    stage = (row.stage, row.tournament) if row.tournament else None
    return StoredTable(row, list(members), last, list(chat)[::-1], was_asleep, stage)
