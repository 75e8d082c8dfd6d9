import asyncio
import contextlib
from types import SimpleNamespace

from simple_jack_site.server import gc_tuning


async def test_everything_is_collected_only_once_memory_has_grown_past_its_least(monkeypatch):
    readings, collected_at = [100, 120, 80, 99, 101, 90, 110], []
    left = iter(readings)

    def read():
        if (blocks := next(left, None)) is None:
            raise asyncio.CancelledError
        read.last = blocks
        return blocks

    monkeypatch.setattr(gc_tuning, "LOOK_SECONDS", 0)
    monkeypatch.setattr(gc_tuning, "sys", SimpleNamespace(getallocatedblocks=read))
    monkeypatch.setattr(gc_tuning, "gc", SimpleNamespace(collect=lambda: collected_at.append(read.last)))
    with contextlib.suppress(asyncio.CancelledError):
        await gc_tuning.collect_all_after_growth()
    assert collected_at == [101]
