"""Of a crowd that comes or goes at once, a few do so in each turn of the loop, so tables keep their pace.

`reconnect` allows a card to be 100 ms late. Its longest turn takes 30 ms of CPU. With every accept at once
it takes over 180 ms, and with every hang-up at once over 100 ms, half of that in Twisted itself.
"""

import asyncio
import functools
import itertools
from collections.abc import Callable
from typing import Any

ACCEPTS = 6
HANG_UPS = 25


def accept_in_turns(port: Any) -> None:
    port.doRead = functools.partial(_accept_a_few, port, port.doRead)


def _accept_a_few(port: Any, accept: Callable[[], Any]) -> Any:
    port.numberAccepts = ACCEPTS  # Twisted would raise it for as long as more are waiting
    return accept()


def hang_up_in_turns(reactor: Any) -> None:
    hang_up = reactor._disconnectSelectable
    waiting: dict[Any, Callable[[], None]] = {}

    def note(connection: Any, *how: Any, **named: Any) -> None:
        reactor.removeReader(connection)
        reactor.removeWriter(connection)
        if not waiting:
            asyncio.get_running_loop().call_soon(take_a_few)
        waiting.setdefault(connection, functools.partial(hang_up, connection, *how, **named))

    def take_a_few() -> None:
        loop = asyncio.get_running_loop()
        if len(waiting) > HANG_UPS:
            loop.call_soon(take_a_few)
        for connection in list(itertools.islice(waiting, HANG_UPS)):
            loop.call_soon(take, connection, waiting.pop(connection))

    def take(connection: Any, finish: Callable[[], None]) -> None:
        if not connection.disconnected:  # we may have dropped it ourselves meanwhile
            finish()

    reactor._disconnectSelectable = note
