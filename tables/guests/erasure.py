"""Takes a guest's name out of what is stored. Names are no part of a round's proof, so it still verifies."""

from django.db import transaction

from engine.round import banner
from tables.lib.text import ERASED_NAME
from tables.models import ChatLine, Member, Play, Round


def erase_from_history(guest: str) -> None:
    ChatLine.objects.filter(guest_id=guest).delete()
    Member.objects.filter(guest_id=guest).update(name=ERASED_NAME)
    # By id, one at a time: an open cursor would pin SQLite to a snapshot that it cannot write from.
    for key in list(Play.objects.filter(guest_id=guest).values_list("round_id", flat=True)):
        erase_from_round(guest, key)


@transaction.atomic
def erase_from_round(guest: str, key: int) -> None:
    # Locked, or two guests who erase themselves at once could write each other's name back.
    stored = Round.objects.select_for_update().filter(id=key).first()
    seats = stored.opening["seats"] if stored else []
    seat = next((each for each in seats if each.get("id") == guest and each["name"] != ERASED_NAME), None)
    if stored and seat:
        seat["name"] = ERASED_NAME
        if stored.events:
            stored.events[0], end = stored.opening, stored.events[-1]
            end["banner"] = banner(end["phrase"], end["winners"], seats)
        stored.save(update_fields=["opening", "events"])
