"""Ends the lease of a process that has died or frozen, so that its tables need not wait for it to run out.

A wrong guess is safe: the next owner's claim makes the old one's writes miss, and the old one lets go of
its tables when it finds its lease gone.
"""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from django.db import Error
from redis.asyncio import Redis
from redis.exceptions import RedisError

from tables.live.clock import Clock
from tables.live.cluster.health import Health
from tables.live.cluster.lease import RENEW_SECONDS, LeaseKeeper
from tables.live.cluster.relay import group_of
from tables.store import ownership
from tables.store.threads import DatabaseThread

LOOK_SECONDS = 0.2
LATE_SECONDS = RENEW_SECONDS + 0.15
FROZEN_SECONDS = 2.0

HasHungUp = Callable[[str], Awaitable[bool]]


async def has_left_redis(url: str, node: str) -> bool:
    """A dead process's connections close at once. The channel layer has no way to ask about that."""
    with contextlib.suppress(RedisError, OSError):
        async with Redis.from_url(url, socket_timeout=0.5, socket_connect_timeout=0.5) as redis:
            return not await redis.pubsub_channels(f"*{group_of(node)}")
    return False


class Watchdog:
    def __init__(
        self,
        lease: LeaseKeeper,
        thread: DatabaseThread,
        health: Health,
        clock: Clock,
        has_hung_up: HasHungUp | None,
    ) -> None:
        self.alive: set[str] = set()  # the processes that had a lease at the last look
        self._lease = lease
        self._thread = thread
        self._health = health
        self._clock = clock
        self._has_hung_up = has_hung_up

    async def run(self, on_loss: Callable[[], None]) -> None:
        while True:
            oldest = LATE_SECONDS
            with contextlib.suppress(Error):  # the lease keeper reports that
                ages = await self._look()
                before, self.alive = self.alive, set(ages)
                if before - self.alive:
                    asyncio.get_running_loop().call_soon(on_loss)  # where a bug in it cannot end this task
                oldest = max((age for node, age in ages.items() if node != self._lease.node), default=0)
            await self._clock.sleep(max(LOOK_SECONDS, LATE_SECONDS - oldest))  # nobody can be late sooner

    async def _look(self) -> dict[str, float]:
        """How long ago each process that is left renewed its lease."""
        ages = {}
        for node, renewal in (await self._thread.run(ownership.last_renewals)).items():
            if await self._seems_lost(node, renewal.age):
                await self._thread.run(ownership.revoke_lease, node, renewal)
            else:
                ages[node] = renewal.age
        return ages

    async def _seems_lost(self, node: str, age: float) -> bool:
        if age < LATE_SECONDS or node == self._lease.node or not self._health.healthy:
            return False
        # If our own renewals were held up too, the trouble may be the database's or the machine's.
        if min(age, self._lease.steady_for) >= FROZEN_SECONDS:
            return True
        return self._has_hung_up is not None and await self._has_hung_up(node)
