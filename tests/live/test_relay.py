"""The relay's way back to Redis, which must not depend on the client library ending when it is told to."""

import asyncio
import contextlib

import pytest
from channels.layers import InMemoryChannelLayer

from tables.live.clock import Clock
from tables.live.cluster import relay
from tables.live.cluster.health import Health


async def lose_a_cancellation():
    with contextlib.suppress(asyncio.CancelledError):
        await asyncio.Event().wait()
    await asyncio.Event().wait()


class HangsInWriting(InMemoryChannelLayer):
    async def group_send(self, group, message):
        await lose_a_cancellation()


class HangsInClosing(HangsInWriting):
    async def flush(self):
        await lose_a_cancellation()


@pytest.mark.parametrize("broken", [HangsInWriting, HangsInClosing])
async def test_it_reconnects_though_the_old_connection_ignores_being_cancelled(broken, monkeypatch):
    monkeypatch.setattr(relay, "CLOSING_SECONDS", 0.001)
    clock, layers = Clock(), iter([broken()])
    subject = relay.Relay(
        "a", lambda: next(layers, InMemoryChannelLayer()), Health(clock, lambda: None), clock
    )
    running = asyncio.create_task(subject.run())
    async with asyncio.timeout(10):
        while not subject.listening.is_set():
            subject.tick()
            await asyncio.sleep(0.002)
    running.cancel()
    await asyncio.wait([running])
