"""Takes a change to a guest to their tournaments. Those hold no names, so a rename need only be noticed."""

from django.db import transaction
from django.db.models import F, Q

from tables.models import Guest, Tournament


def tell_tournaments(guest: Guest) -> None:
    """Once this returns, any stage that was being seated has its tables, and a later one sees the change."""
    theirs = Tournament.objects.filter(Q(host=guest) | Q(id__in=guest.entries.values("tournament_id")))
    for key in list(theirs.values_list("pk", flat=True)):
        with transaction.atomic():
            one = Tournament.objects.filter(pk=key)
            if one.update(version=F("version") + 1) and (guest.banned or guest.erased):
                _leave(one.get(), guest)


def _leave(tournament: Tournament, guest: Guest) -> None:
    if not tournament.is_over:
        entry = tournament.entrants.filter(guest=guest)
        entry.update(**{"removed": "operator"} if guest.banned else {"resting": "withdrawn"})
    if tournament.host_id == guest.id:
        tournament.host_id = tournament.heir()
        tournament.save(update_fields=["host"])
