"""Importing this puts Twisted on the cheapest event loop that the system has."""

import asyncio
import importlib
from collections.abc import Callable
from typing import Any

from simple_jack_site.server.event_loop import new_event_loop

# Daphne makes its loop as it is imported, and offers no way to choose the kind.
_usual_loop = asyncio.new_event_loop
asyncio.new_event_loop = new_event_loop
try:
    _daphne = importlib.import_module("daphne.server")
finally:
    asyncio.new_event_loop = _usual_loop

loop: asyncio.AbstractEventLoop = _daphne.twisted_loop


def _call(_logger: object, work: Callable[..., None], *args: Any) -> None:
    work(*args)


# Twisted builds a context for its own log round every read. Daphne discards that log.
_daphne.asyncioreactor.callWithLogger = _call
