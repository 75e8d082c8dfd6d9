"""One process's source of values and charts: cached, bounded and metered.

Its methods wait for the answer, so call them from a view or a thread, and never on the event loop.
"""

import asyncio
import logging
import threading
from collections import OrderedDict
from collections.abc import Hashable
from concurrent.futures import Future
from typing import Any, cast

from django.db import connection

from engine.coach.chart import Chart, Counting
from engine.coach.position import Position, Values
from engine.games.blackjack.rules import Rules
from engine.phrases import RefusalError, phrase
from tables.coach.worker import Worker
from tables.lib.limits import RateLimiter
from tables.lib.metrics import Metrics
from tables.live.node import Node

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 20.0


class Lane:
    """A queue for one worker. Those who ask the same share one sum, whether or not it has finished."""

    def __init__(self, metrics: Metrics, limiter: RateLimiter, most_waiting: int, most_kept: int) -> None:
        self._asked, self._limiter = metrics.coach_questions, limiter
        self._most_waiting, self._most_kept = most_waiting, most_kept
        self._waiting: list[tuple[Future[Any], str | None]] = []  # each with who asked first
        self._sums: OrderedDict[Hashable, Future[Any]] = OrderedDict()
        self._lock = threading.Lock()
        self.worker = Worker(metrics.coach_seconds)

    def answer(self, name: str, subject: Hashable, asker: str | None) -> Any:
        try:
            with self._lock:
                future = self._find_or_start(name, subject, asker)
            if not future.done() and getattr(connection, "pool", None) and not connection.in_atomic_block:
                connection.close()  # or those who wait here could leave the pool empty
            return future.result(PATIENCE_SECONDS)
        except RefusalError:
            self._asked.labels(name, "refused").inc()
            raise
        except TimeoutError:
            raise _busy() from None
        except Exception as fault:
            logger.warning("The coach's process failed: %r", fault)
            raise _busy() from None

    def _find_or_start(self, name: str, subject: Hashable, asker: str | None) -> Future[Any]:
        key = name, subject
        future = self._sums.get(key)
        if future and not (future.done() and future.exception()):
            self._sums.move_to_end(key)
            self._asked.labels(name, "cached").inc()
            return future
        self._waiting = [(each, who) for each, who in self._waiting if not each.done()]
        askers = [who for _, who in self._waiting]
        # One address gets half of the places at most, and a refusal costs it nothing.
        if len(askers) >= self._most_waiting or askers.count(asker) >= self._most_waiting / 2:
            raise _busy()
        if asker is not None:
            self._limiter.take(asker)
        future = self._sums[key] = self.worker.submit(name, subject)
        self._waiting.append((future, asker))
        if len(self._sums) > self._most_kept:
            self._sums.popitem(last=False)
        self._asked.labels(name, "computed").inc()
        return future


def _busy() -> RefusalError:
    return RefusalError("coach_busy", phrase("The coach is busy. Try again in a moment."))


class Calculator:
    """`asker` is the address that a new sum counts against, or None for the server's own work."""

    def __init__(self, node: Node) -> None:
        # A position takes a millisecond, a chart a second and a count several, so each has its own queue.
        self._positions = Lane(node.metrics, node.rate_limits.positions, most_waiting=64, most_kept=10_000)
        self._charts = Lane(node.metrics, node.rate_limits.charts, most_waiting=8, most_kept=256)
        self._counts = Lane(node.metrics, node.rate_limits.charts, most_waiting=8, most_kept=256)
        node.jobs.append(self._close_with_the_node)

    def values(self, position: Position, asker: str | None) -> Values:
        return cast(Values, self._positions.answer("values", position, asker))

    def chart(self, rules: Rules, asker: str | None) -> Chart:
        return cast(Chart, self._charts.answer("chart", rules, asker))

    def counting(self, rules: Rules, asker: str | None) -> Counting:
        return cast(Counting, self._counts.answer("counting", rules, asker))

    async def _close_with_the_node(self) -> None:
        try:
            await asyncio.Event().wait()
        finally:
            for lane in (self._positions, self._charts, self._counts):
                lane.worker.close()
