"""Of a crowd that comes or goes at once, a few do so in each turn of the loop, so tables keep their pace."""

import functools
import itertools
from collections.abc import Callable
from typing import Any

from simple_jack_site.server.daphne.loop import loop

ACCEPTS = 6
HANG_UPS = 25


def accept_in_turns(port: Any) -> None:
    port.doRead = functools.partial(_accept_a_few, port, port.doRead)


def _accept_a_few(port: Any, accept: Callable[[], Any]) -> Any:
    port.numberAccepts = ACCEPTS  # Twisted would raise it for as long as more are waiting
    return accept()


def hang_up_in_turns(reactor: Any) -> None:
    hang_up = reactor._disconnectSelectable
    waiting: dict[Any, tuple[Exception, bool]] = {}

    def note(connection: Any, why: Exception, was_reading: bool) -> None:
        reactor.removeReader(connection)
        reactor.removeWriter(connection)
        if not waiting:
            loop.call_soon(take_a_few)
        waiting.setdefault(connection, (why, was_reading))

    def take_a_few() -> None:
        if len(waiting) > HANG_UPS:
            loop.call_soon(take_a_few)
        for connection in list(itertools.islice(waiting, HANG_UPS)):
            loop.call_soon(take, connection, *waiting.pop(connection))

    def take(connection: Any, why: Exception, was_reading: bool) -> None:
        if not connection.disconnected:  # we may have dropped it ourselves meanwhile
            hang_up(connection, why, was_reading)

    reactor._disconnectSelectable = note
