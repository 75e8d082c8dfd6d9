"""Our Server class with options that `serve` does not offer, and with the garbage collector off.

On SIGUSR1 it writes how many objects of each class it holds to census.json. With KERNEL_IS_FULL set, every
write has to go through Twisted's buffer. With COLLECT_ON_REQUEST set, the collector is on, but never
starts by itself.
"""

import collections
import gc
import json
import os
import signal
import sys
from pathlib import Path

from simple_jack_site.asgi import application
from simple_jack_site.server.daphne import Server
from simple_jack_site.server.daphne.connection import DaphneConnection
from tables.live.actor import actor


def take_census(*_):
    counts = collections.Counter(type(each).__name__ for each in gc.get_objects())
    counts["young collections"] = gc.get_stats()[1]["collections"]
    draft = Path(os.environ["SIMPLE_JACK_HOME"], "census.draft")
    draft.write_text(json.dumps(counts))
    draft.replace(draft.with_suffix(".json"))


if __name__ == "__main__":
    gc.freeze()
    if os.environ.get("COLLECT_ON_REQUEST"):
        gc.set_threshold(0)
    else:
        gc.disable()
    actor.LINGER_SECONDS = 0
    if os.environ.get("KERNEL_IS_FULL"):
        DaphneConnection._find_way_round_twisted = lambda wire: None
    signal.signal(signal.SIGUSR1, take_census)
    Server(application, **json.loads(sys.argv[1])).run()
