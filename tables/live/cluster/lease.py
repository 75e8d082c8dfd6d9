"""This process's right to run tables, kept alive in the database."""

from collections.abc import Callable

from django.db import Error

from tables.live.clock import LONG_AGO, NEVER, Clock
from tables.live.cluster.health import Health
from tables.store import ownership
from tables.store.threads import DatabaseThread

RENEW_SECONDS = 0.5
HELD_UP_SECONDS = 1.25  # between two renewals
# We give up this much sooner than the database lets anyone else claim.
MARGIN_SECONDS = 0.5


class LeaseKeeper:
    """With `needed` false the process has the database to itself, and its lease is for ever."""

    def __init__(
        self,
        node: str,
        thread: DatabaseThread,
        health: Health,
        clock: Clock,
        on_lapse: Callable[[], None],
        needed: bool,
    ) -> None:
        self.node = node
        self.losses = 0  # how often it has lapsed or been revoked
        self._thread = thread
        self._health = health
        self._clock = clock
        self._on_lapse = on_lapse
        self._needed = needed
        self._good_until = LONG_AGO if needed else NEVER
        self._renewed_at = self._steady_since = LONG_AGO

    @property
    def held(self) -> bool:
        return self._clock.now() < self._good_until

    @property
    def steady_for(self) -> float:
        """For how many seconds the database has been taking our renewals on time."""
        now = self._clock.now()
        return now - self._steady_since if now - self._renewed_at <= HELD_UP_SECONDS else 0

    def tick(self) -> None:
        if not self.held:
            self._let_go("this process's lease has lapsed")

    def _let_go(self, cause: str) -> None:
        if self._good_until != LONG_AGO:
            self._good_until = LONG_AGO
            self.losses += 1
            self._health.report_fault(cause)
            self._on_lapse()

    async def renew(self) -> None:
        if not self._needed:
            return
        asked_at = self._clock.now()
        try:
            if not await self._thread.run_with_retry(ownership.renew_lease, self.node):
                self._let_go("another process took this one for dead")
                if not self._needed:  # we ended it ourselves meanwhile
                    return
                await self._thread.run_with_retry(ownership.begin_lease, self.node)
        except Error as error:  # of any kind: a process that stopped trying would never serve again
            self._health.report_fault(f"the database is not taking writes ({error})")
            return
        self.tick()  # if it lapsed meanwhile, another process may have claimed any of our tables
        self._good_until = asked_at + ownership.LEASE_SECONDS - MARGIN_SECONDS
        now = self._clock.now()
        if now - self._renewed_at > HELD_UP_SECONDS:
            self._steady_since = now
        self._renewed_at = now

    async def run(self) -> None:
        while self._needed:
            await self._clock.sleep(RENEW_SECONDS)
            await self.renew()

    async def end(self) -> None:
        self._good_until = LONG_AGO
        if self._needed:
            self._needed = False
            await self._thread.run_with_retry(ownership.end_lease, self.node)
