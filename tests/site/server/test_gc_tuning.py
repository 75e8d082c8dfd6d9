import asyncio
import contextlib
from types import SimpleNamespace

import pytest

from simple_jack_site.server import gc_tuning


@pytest.mark.parametrize(
    ("sockets", "readings", "collections"),
    [
        (0, [100, 120, 80, 99, 101, 90, 110], [101]),
        (1000, [10**6, 1_300_000, 10**6], [1_300_000]),
        (8000, [10**6, 3 * 10**6, 9 * 10**6, 10**7, 3 * 10**6], [10**7]),
    ],
    ids=["growth past its least", "a few sockets", "a crowd explains its own growth"],
)
async def test_when_everything_is_collected(monkeypatch, sockets, readings, collections):
    collected_at, left = [], iter(readings)

    def read():
        if (blocks := next(left, None)) is None:
            raise asyncio.CancelledError
        read.last = blocks
        return blocks

    monkeypatch.setattr(gc_tuning, "LOOK_SECONDS", 0)
    monkeypatch.setattr(gc_tuning, "sys", SimpleNamespace(getallocatedblocks=read))
    monkeypatch.setattr(gc_tuning, "gc", SimpleNamespace(collect=lambda: collected_at.append(read.last)))
    with contextlib.suppress(asyncio.CancelledError):
        await gc_tuning.collect_all_after_growth(lambda: sockets)
    assert collected_at == collections


async def test_the_young_are_collected_by_the_clock_only_in_a_crowd(monkeypatch):
    counts, generations = [10, 8000, 8000, 10], []
    monkeypatch.setattr(gc_tuning, "YOUNG_SECONDS", 0)
    monkeypatch.setattr(gc_tuning, "gc", SimpleNamespace(collect=generations.append, isenabled=lambda: True))
    with contextlib.suppress(IndexError):
        await gc_tuning.collect_the_young_in_a_crowd(counts.pop)
    assert generations == [1, 1]
