"""Finds a table or a tournament by a code that someone typed, and slows down anyone who is guessing."""

from tables.codes import tidy_code
from tables.lib.limits import RateLimiter
from tables.models import Guest, Table, Tournament
from tables.protocol.refusals import no_such_table, no_such_tournament


def table_by_code(typed: str, guest: Guest | None, wrong_codes: RateLimiter, asker: str) -> Table:
    table = Table.objects.filter(code=tidy_code(typed)).first()
    # A guesser is refused right codes too, or the refusals would tell which were wrong.
    if wrong_codes.is_spent(asker) and not (table and _is_known_to(table, guest)):
        raise wrong_codes.refusal()
    if table is None:
        wrong_codes.take(asker)
        raise no_such_table()
    return table


def tournament_by_code(typed: str, guest: Guest | None, wrong_codes: RateLimiter, asker: str) -> Tournament:
    found = Tournament.objects.filter(code=tidy_code(typed)).first()
    if wrong_codes.is_spent(asker) and not (found and _belongs_to(found, guest)):
        raise wrong_codes.refusal()
    if found is None:
        wrong_codes.take(asker)
        raise no_such_tournament()
    return found


def either_by_code(
    typed: str, guest: Guest | None, wrong_codes: RateLimiter, asker: str
) -> Table | Tournament:
    """A wrong code counts as one guess."""
    is_tournament = Tournament.objects.filter(code=tidy_code(typed)).exists()
    return (tournament_by_code if is_tournament else table_by_code)(typed, guest, wrong_codes, asker)


def _belongs_to(tournament: Tournament, guest: Guest | None) -> bool:
    return guest is not None and (
        tournament.host_id == guest.id or tournament.entrants.filter(guest=guest).exists()
    )


def _is_known_to(table: Table, guest: Guest | None) -> bool:
    if table.listed or (table.tournament and _belongs_to(table.tournament, guest)):
        return True
    return guest is not None and (table.host_id == guest.id or table.members.filter(guest=guest).exists())
