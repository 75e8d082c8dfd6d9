"""Finds a table by a code that someone typed, and slows down anyone who is guessing."""

from tables.codes import tidy_code
from tables.lib.limits import RateLimiter
from tables.models import Guest, Table
from tables.protocol.refusals import no_such_table


def table_by_code(typed: str, guest: Guest | None, wrong_codes: RateLimiter, asker: str) -> Table:
    table = Table.objects.filter(code=tidy_code(typed)).first()
    # A guesser is refused right codes too, or the refusals would tell which were wrong.
    if wrong_codes.is_spent(asker) and not (table and _is_known_to(table, guest)):
        raise wrong_codes.refusal()
    if table is None:
        wrong_codes.take(asker)
        raise no_such_table()
    return table


def _is_known_to(table: Table, guest: Guest | None) -> bool:
    if table.listed:
        return True
    return guest is not None and (table.host_id == guest.id or table.members.filter(guest=guest).exists())
