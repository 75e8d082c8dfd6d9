"""Importing this puts Twisted on the cheapest event loop that the system has. Daphne takes what it finds.

On asyncio's own loop in place of uvloop, `house` costs 7% more CPU.
"""

import sys

from twisted.internet import asyncioreactor

from simple_jack_site.server.event_loop import new_event_loop

if "twisted.internet.reactor" not in sys.modules:  # under runserver, Daphne has chosen already
    asyncioreactor.install(new_event_loop())  # type: ignore[no-untyped-call]
