import asyncio
import contextlib
from types import SimpleNamespace

from simple_jack_site import collector


async def test_everything_is_collected_only_once_memory_has_grown_past_its_least(monkeypatch):
    readings, collected_at = [100, 120, 80, 99, 101, 90, 110], []
    left = iter(readings)

    def read():
        if (blocks := next(left, None)) is None:
            raise asyncio.CancelledError
        read.last = blocks
        return blocks

    monkeypatch.setattr(collector, "LOOK_SECONDS", 0)
    monkeypatch.setattr(collector, "sys", SimpleNamespace(getallocatedblocks=read))
    monkeypatch.setattr(collector, "gc", SimpleNamespace(collect=lambda: collected_at.append(read.last)))
    with contextlib.suppress(asyncio.CancelledError):
        await collector.collect_all_after_growth()
    assert collected_at == [101]
