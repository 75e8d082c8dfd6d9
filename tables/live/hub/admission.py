"""Who a new socket belongs to, and which table it is for."""

from typing import NamedTuple

from tables.codes import tidy_code
from tables.guests import tokens
from tables.lib.limits import RateLimiter
from tables.models import Guest, Table
from tables.protocol.refusals import banned, unknown_token
from tables.records.lookup import table_by_code
from tables.store.batches import Batcher
from tables.store.threads import DatabaseThread


class Arrival(NamedTuple):
    guest: str | None
    code: str


def _find(asked: list[tuple[str, str]]) -> list[tuple[Guest | None, bool]]:
    guests = tokens.guests_with([token for token, _ in asked])
    codes = set(Table.objects.filter(code__in={code for _, code in asked}).values_list("code", flat=True))
    return [(guests.get(token), code in codes) for token, code in asked]


class Admission:
    """A crowd that arrives together shares two queries."""

    def __init__(self, thread: DatabaseThread, wrong_codes: RateLimiter) -> None:
        self._thread = thread
        self._wrong_codes = wrong_codes
        self._batcher: Batcher[tuple[str, str], tuple[Guest | None, bool]]
        self._batcher = Batcher(lambda asked: thread.run_with_retry(_find, asked))

    async def look_up(self, credential: tokens.Credential, typed: str, address: str) -> Arrival:
        code = tidy_code(typed)
        guest, exists = await self._batcher.submit((credential.token, code))
        if guest is None and credential.is_bearer:
            raise unknown_token()
        if guest and guest.banned:
            raise banned()
        if not exists or self._wrong_codes.is_spent(address):  # the rules for guessers decide
            await self._thread.run_with_retry(table_by_code, code, guest, self._wrong_codes, address)
        return Arrival(guest.id if guest else None, code)
