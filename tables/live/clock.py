"""Time as a table sees it. Tests pass in one that they move by hand."""

import asyncio
import math
import time
from collections.abc import Callable
from typing import Protocol

NEVER = math.inf
LONG_AGO = -math.inf
# Timers fire on a shared beat, because waking the process costs more than dealing a card does.
BEAT_SECONDS = 0.01


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def now(self) -> float:
        return time.monotonic()

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer:
        on_the_beat = math.ceil(when / BEAT_SECONDS) * BEAT_SECONDS
        # uvloop keeps time in whole milliseconds, and without the slack would often wake us just too soon.
        return asyncio.get_running_loop().call_later(on_the_beat - self.now() + 0.0015, callback)
