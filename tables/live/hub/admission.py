"""Who a new socket belongs to, and which table or tournament it is for."""

from collections.abc import Callable
from typing import NamedTuple

from tables.codes import tidy_code
from tables.guests.tokens import Credentials, guests_with
from tables.lib.limits import RateLimiter
from tables.models import Guest, Table, Tournament
from tables.protocol.refusals import banned, unknown_token
from tables.store.batches import Batcher
from tables.store.threads import DatabaseThread


class Arrival(NamedTuple):
    guest: str | None
    code: str


def _find(
    model: type[Table | Tournament], asked: list[tuple[Credentials, str]]
) -> list[tuple[Guest | None, bool]]:
    guests = guests_with(token for credentials, _ in asked for token in credentials.tokens)
    codes = set(model.objects.filter(code__in={code for _, code in asked}).values_list("code", flat=True))
    return [(guests.get(credentials.first_known(guests)), code in codes) for credentials, code in asked]


class Admission:
    """A crowd that arrives together shares two queries."""

    def __init__(
        self,
        thread: DatabaseThread,
        wrong_codes: RateLimiter,
        model: type[Table | Tournament],
        by_code: Callable[[str, Guest | None, RateLimiter, str], object],
    ) -> None:
        self._by_code = by_code
        self._thread = thread
        self._wrong_codes = wrong_codes
        self._batcher: Batcher[tuple[Credentials, str], tuple[Guest | None, bool]]
        self._batcher = Batcher(lambda asked: thread.run_with_retry(_find, model, asked))

    async def look_up(self, credentials: Credentials, typed: str, address: str) -> Arrival:
        code = tidy_code(typed)
        guest, exists = await self._batcher.submit((credentials, code))
        if guest is None and credentials.insists:
            raise unknown_token()
        if guest and guest.banned:
            raise banned()
        if not exists or self._wrong_codes.is_spent(address):  # the rules for guessers decide
            await self._thread.run_with_retry(self._by_code, code, guest, self._wrong_codes, address)
        return Arrival(guest.id if guest else None, code)
