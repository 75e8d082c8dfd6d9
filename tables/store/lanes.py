"""Threads for database work. Channels' own is shared by every socket, so one slow query would stall all."""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import InterfaceError, InternalError, OperationalError, connection

T = TypeVar("T")
Args = TypeVarTuple("Args")

# The database is down, full or busy: worth waiting out, unlike a bug. InternalError is how PostgreSQL
# says that it is read-only, or that it ended a transaction which we had left open too long.
OUTAGE = (OperationalError, InterfaceError, InternalError)
STALL_SECONDS = 2.0


class Lane:
    """One thread, which keeps one connection."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._busy_since = math.inf
        self._failed_at = -math.inf

    @property
    def is_stalled(self) -> bool:
        """Its work is taking too long, or its last piece has only just failed."""
        now = time.monotonic()
        return now - self._busy_since > STALL_SECONDS or now - self._failed_at < STALL_SECONDS

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._run, work, args)

    async def run_patiently(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """For work that is safe to repeat: the first try may only have found its connection stale."""
        try:
            return await self.run(work, *args)
        except OUTAGE:
            return await self.run(work, *args)

    async def close(self) -> None:
        await self.run(lambda: connection.close())
        self._thread.shutdown(wait=False)

    def _run(self, work: Callable[[*Args], T], args: tuple[*Args]) -> T:
        self._busy_since = time.monotonic()
        try:
            result = work(*args)
        except OUTAGE:
            self._failed_at = time.monotonic()
            connection.close()
            if pool := getattr(connection, "pool", None):
                pool.check()  # or it finds its dead connections one by one, with a longer sleep after each
            raise
        finally:
            self._busy_since = math.inf
        self._failed_at = -math.inf
        return result
