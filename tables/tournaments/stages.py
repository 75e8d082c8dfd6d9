"""Makes a stage's tables, with everyone seated, in a few statements however large the field is."""

from collections.abc import Sequence

from tables.live.clock import Clock
from tables.live.state.seating import Seating
from tables.live.state.stage import opening_scores
from tables.models import Guest, Member, StageTable, Table, Tournament
from tables.store.write import Write

_FROM_THE_TOURNAMENT = ("game", "seats", "options", "pace_ms", "turn_seconds", "chat")


def make_tables(tournament: Tournament, stage: int, groups: Sequence[Sequence[Guest]], clock: Clock) -> None:
    now = clock.date()
    tables, members, parts = [], [], []
    for number, guests in enumerate(groups, 1):
        table = Table(
            tournament=tournament,
            created=now,
            active_at=now,
            fixed_seats=True,
            clock_chosen=True,
            listed=False,
            locked=True,
            auto_deal=True,
            **{name: getattr(tournament, name) for name in _FROM_THE_TOURNAMENT},
        )
        # As an actor would seat them. The rows are all new, so they are stored whole instead of by the Write.
        seating, write = Seating(table, [], clock), Write(table)
        for seat, guest in enumerate(guests, 1):
            member = Member(table=table, guest=guest, name=seating.shown_name(guest), bot=guest.bot)
            seating.sit(write, member, seat)
            members.append(member)
        tables.append(table)
        parts.append(StageTable(table=table, stage=stage, number=number, scores=opening_scores(seating)))
    Table.objects.bulk_create(tables)
    Member.objects.bulk_create(members)
    StageTable.objects.bulk_create(parts)
