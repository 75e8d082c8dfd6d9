"""What the Python peers broadcast. script.js is the same for the Node peers.

A script is a list of bursts in order of time, each `[seconds, table, sizes]`. A line on standard input
names the file of one, and starts it. A move from a client is the `sizes` of the burst that echoes it.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

Cue = tuple[float, str, list[int]]

_sent: Counter[str] = Counter()


def read_script() -> list[Cue]:
    cues: list[Cue] = json.loads(Path(sys.stdin.readline().strip()).read_text())
    return cues


def events(table: str, sizes: list[int], is_echo: bool = False) -> Iterator[str]:
    for index, size in enumerate(sizes):
        _sent[table] += 1
        head = '{"type":"moved","turn":1,"pad":"' if is_echo and not index else '{"pad":"'
        tail = f'","seq":{_sent[table]}}}'
        yield head.ljust(size - len(tail), "x") + tail
