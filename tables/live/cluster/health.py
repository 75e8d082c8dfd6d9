"""Whether this process can trust what it does not hear. While it cannot, nobody is timed out."""

import logging
from collections.abc import Callable

from tables.live.clock import LONG_AGO, NEVER, Clock

logger = logging.getLogger(__name__)

# After trouble, other processes need a moment to reconnect too, and to send again what was lost.
SETTLING_SECONDS = 2.0


class Health:
    def __init__(self, clock: Clock, on_change: Callable[[], None]) -> None:
        self.healthy = True
        # Whatever another process sent us before this time has arrived. With no others, that is everything.
        self.heard_until = NEVER
        self._clock = clock
        self._on_change = on_change
        self._fault_at = LONG_AGO

    def report_fault(self, cause: str) -> None:
        self._fault_at = self._clock.now()
        if self.healthy:
            logger.warning("Tables are waiting: %s", cause)
            self.healthy = False
            self._on_change()

    def tick(self) -> None:
        if not self.healthy and self._clock.now() - self._fault_at > SETTLING_SECONDS:
            logger.info("Tables are playing again")
            self.healthy = True
            self._on_change()
