"""Takes a guest's name out of what is stored. Names are no part of a round's proof, so it still verifies."""

from django.db.models import Q, QuerySet

from engine.round import banner
from tables.models import ChatLine, Member, Play, Round
from tables.names import ERASED_NAME


def erase_from_history(guest: str) -> None:
    ChatLine.objects.filter(guest_id=guest).delete()
    Member.objects.filter(guest_id=guest).update(name=ERASED_NAME)
    _erase_from(Round.objects.filter(plays__guest_id=guest), guest)


def erase_from_table(guest: str, table: int) -> None:
    """For the table's actor: it covers the live round, and whatever was written since the pass above."""
    ChatLine.objects.filter(guest_id=guest, table_id=table).delete()
    Member.objects.filter(guest_id=guest, table_id=table).update(name=ERASED_NAME)
    played = Play.objects.filter(guest_id=guest).values("round_id")
    _erase_from(Round.objects.filter(Q(finished=None) | Q(id__in=played), table_id=table), guest)


def _erase_from(rounds: QuerySet[Round], guest: str) -> None:
    # By id, one at a time: an open cursor would pin SQLite to a snapshot that it cannot write from.
    for key, opening in list(rounds.values_list("id", "opening")):
        named = [seat for seat in opening["seats"] if seat.get("id") == guest and seat["name"] != ERASED_NAME]
        if not named:
            continue
        named[0]["name"] = ERASED_NAME
        row = Round.objects.filter(id=key)
        if events := row.values_list("events", flat=True).first():
            events[0], end = opening, events[-1]
            end["banner"] = banner(end["phrase"], end["winners"], opening["seats"])
        row.update(opening=opening, **({"events": events} if events else {}))
