"""Takes a guest's name out of what is stored. Names are no part of a round's proof, so it still verifies."""

import time
from collections.abc import Iterable

from django.db import transaction

from engine.round import banner
from tables.lib.text import ERASED_NAME
from tables.models import ChatLine, Member, Play, Practice, Round, Skill, Tally

ROUNDS_AT_ONCE = 40
REST_SECONDS = 0.025  # between batches: SQLite's waiting writers poll, and must find the lock free


def erase_from_history(guest: str, but_for: frozenset[int] = frozenset()) -> frozenset[int]:
    """Returns the rounds that are done, which a second pass can leave out."""
    ChatLine.objects.filter(guest_id=guest).delete()
    Practice.objects.filter(guest_id=guest).delete()
    Tally.objects.filter(guest_id=guest).delete()
    Skill.objects.filter(guest_id=guest).delete()
    Member.objects.filter(guest_id=guest).update(name=ERASED_NAME)
    played = frozenset(Play.objects.filter(guest_id=guest).values_list("round_id", flat=True))
    keys = sorted(played - but_for)
    for start in range(0, len(keys), ROUNDS_AT_ONCE):
        if start:
            time.sleep(REST_SECONDS)
        erase_from_rounds(guest, keys[start : start + ROUNDS_AT_ONCE])
    return played


@transaction.atomic
def erase_from_rounds(guest: str, keys: Iterable[int]) -> None:
    # Locked, and in order, or two guests who erase themselves at once could write each other's name back.
    rounds = Round.objects.select_for_update().filter(id__in=keys).order_by("id")
    for key, opening, events in list(rounds.values_list("id", "opening", "events")):
        seats = opening["seats"]
        seat = next((each for each in seats if each.get("id") == guest and each["name"] != ERASED_NAME), None)
        if seat:
            seat["name"] = ERASED_NAME
            if events:
                events[0], end = opening, events[-1]
                end["banner"] = banner(end["phrase"], end["winners"], seats)
            Round.objects.filter(id=key).update(opening=opening, events=events)
