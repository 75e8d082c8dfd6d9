"""Keeps Python's garbage collector from freezing the tables.

A full collection stops the process for about 60 ms for each thousand sockets, and Python would start one
whenever a crowd arrives. Sockets and tables hold no cycles once they have ended, so they need none.
This saves only 1% of CPU, but without it one turn of the loop in `reconnect` takes over 250 ms.
"""

import asyncio
import gc
import itertools
import sys

LOOK_SECONDS = 300
GROWTH = 1.25
MOST_YOUNG_SOCKETS = 100

_sockets = itertools.count(1)


def collect_only_the_young() -> None:
    gc.freeze()  # what exists now lives for ever
    gc.set_threshold(2000, 2, 2**31 - 1)


def note_a_new_socket() -> None:
    """Python waits for more objects to be made than freed, so a returning crowd would make one long pause.

    In `reconnect` that is 65 to 85 ms, of the 100 that a card may be late.
    """
    if next(_sockets) % MOST_YOUNG_SOCKETS == 0 and gc.isenabled():
        gc.collect(1)


async def collect_all_after_growth() -> None:
    """For the few cycles that grow old, such as those of a slow request."""
    least = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        blocks = sys.getallocatedblocks()
        if blocks > least * GROWTH:
            gc.collect()
            least = sys.getallocatedblocks()
        else:
            least = min(least, blocks)
