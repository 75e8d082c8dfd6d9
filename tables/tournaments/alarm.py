"""A wait on the node's clock that can be cut short."""

import asyncio

from tables.live.clock import Clock


class Alarm:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._rung = asyncio.Event()

    def ring(self) -> None:
        """Ends the wait, or else the next one."""
        self._rung.set()

    async def wait_until(self, when: float) -> None:
        cancel = self._clock.call_at(when, self.ring)
        try:
            await self._rung.wait()
        finally:
            cancel()
            self._rung.clear()
