"""Of a crowd that comes or goes at once, a few do so in each turn of the loop, so tables keep their pace.

`reconnect` allows a card 100 ms. Its longest turn takes 30 ms of CPU; with every accept at once it takes
over 180 ms, and with every hang-up at once over 100 ms.
"""

import asyncio
import functools
from collections import deque
from collections.abc import Callable
from typing import Any

ACCEPTS = 6
HANG_UPS = 25

_hang_ups: deque[Callable[[], None]] = deque()


def accept_in_turns(port: Any) -> None:
    port.doRead = functools.partial(_accept_a_few, port, port.doRead)


def _accept_a_few(port: Any, accept: Callable[[], Any]) -> Any:
    port.numberAccepts = ACCEPTS  # Twisted would raise it for as long as more are waiting
    return accept()


def hang_up_in_turn(hang_up: Callable[[], None]) -> None:
    if not _hang_ups:
        asyncio.get_running_loop().call_soon(_hang_up_a_few)
    _hang_ups.append(hang_up)


def _hang_up_a_few() -> None:
    loop = asyncio.get_running_loop()
    for _ in range(min(len(_hang_ups), HANG_UPS)):
        loop.call_soon(_hang_ups.popleft())
    if _hang_ups:
        loop.call_soon(_hang_up_a_few)
