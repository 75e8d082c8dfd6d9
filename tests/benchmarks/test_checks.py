"""The load client must fail a run in which any viewer missed anything."""

import contextlib

import pytest
from websockets.asyncio.server import serve

from benchmarks.load import audience
from benchmarks.load.guests import Spectator
from benchmarks.load.tally import Table, Tally
from benchmarks.load.viewer import Viewer
from benchmarks.processes import RunError


def event(seq, pad=0):
    return f'{{"type":"card","pad":"{"x" * pad}","seq":{seq}}}'


def snapshot(seq):
    return f'{{"type":"snapshot","epoch":1,"seq":{seq},"table":{{}},"events":[{event(seq)}]}}'


async def watch(frames, last, hang_up=False):
    """Two spectators, of whom the first is sent every event up to `last`, and the second `frames`."""
    feeds = iter([[event(seq) for seq in range(1, last + 1)], frames])

    async def deal(socket):
        feed = next(feeds)
        await socket.send(snapshot(0))
        await (await socket.ping())
        for frame in feed:
            await socket.send(frame)
        if not (hang_up and feed is frames):
            await socket.wait_closed()

    async with serve(deal, "127.0.0.1", 0) as server:
        table = Table("T", Tally())
        viewers = [Spectator(table, server.sockets[0].getsockname()[1], heartbeat=0) for _ in range(2)]
        with contextlib.ExitStack() as stack:
            for viewer in viewers:
                stack.callback(viewer.drop)
                await audience.join(viewer)
            await audience.catch_up(viewers, {"T": last})
    return table.tally


async def test_every_event_in_order_passes():
    tally = await watch([event(1), '{"type":"pong"}', event(2, pad=200), event(3, pad=70_000)], last=3)
    assert tally.frames == 6


@pytest.mark.parametrize(
    ("frames", "fault"),
    [
        ([event(1), event(3)], "got event 3 after event 1"),
        ([event(2), event(1), event(3)], "got event 2 after event 0"),
        ([event(1), event(1), event(2), event(3)], "got event 1 after event 1"),
        ([event(1), snapshot(2), event(3)], "got a snapshot at event 2 after event 1"),
        (['{"type":"error","code":"paused"}'], "paused"),
    ],
    ids=["lost", "reordered", "repeated", "skipped by a snapshot", "refused"],
)
async def test_a_broken_stream_fails(frames, fault):
    with pytest.raises(RunError, match=fault):
        await watch(frames, last=3)


async def test_a_lost_last_event_fails(monkeypatch):
    monkeypatch.setattr(audience, "PATIENCE_SECONDS", 0.1)
    with pytest.raises(RunError, match="events that never came"):
        await watch([event(1), event(2)], last=3)


async def test_a_closed_socket_fails():
    with pytest.raises(RunError, match="was closed with code 1000"):
        await watch([event(1)], last=3, hang_up=True)


def test_frames_may_be_cut_anywhere():
    short, long = event(1).encode(), event(2, pad=300).encode()
    stream = b"HTTP/1.1 101 OK\r\n\r\n\x81%c%s\x81\x7e%s%s" % (len(short), short, len(long).to_bytes(2), long)
    tally = Tally()
    viewer = Viewer(Table("T", tally), port=0)
    for byte in stream:
        viewer.data_received(bytes([byte]))
    assert (viewer.seq, tally.bytes, tally.faults) == (2, len(short) + len(long), [])
