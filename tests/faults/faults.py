"""The kinds of fault, and a seeded plan of them."""

import asyncio
import contextlib
import random
import time
from collections.abc import Callable
from typing import NamedTuple

from websockets.exceptions import WebSocketException

from tests.faults.client import PATIENCE, open_socket, until

LONG, SHORT = (6.5, 8), (0.2, 3)  # seconds: past the lease and the turn clock, and within both


async def _victim(run, fault):
    """Never the last server that is up."""
    up = run.cluster.up
    await until(lambda: len(up) > 1, "a server to come back")
    return up[fault.target % len(up)]


def _kill(down_for):
    async def kill(run, fault):
        server = await _victim(run, fault)
        run.start_timing(fault, server)
        run.cluster.kill(server)
        run.restart(server, down_for)

    return kill


async def terminate(run, fault):
    server = await _victim(run, fault)
    run.start_timing(fault, server)
    if status := await run.cluster.terminate(server):
        run.complain("exit", f"a server exited with {status} on SIGTERM")
    run.restart(server, 0)


async def freeze(run, fault):
    server = await _victim(run, fault)
    began = time.monotonic()
    stuck = [client for client in run.clients if client.server is server]
    if fault.seconds >= LONG[0]:
        run.start_timing(fault, server, leaving_out=stuck)
    async with run.cluster.frozen(server):
        await asyncio.sleep(fault.seconds)
    for client in stuck:
        client.journal.frozen.append((began, time.monotonic()))


def _outage(name):
    async def outage(run, fault):
        async with getattr(run.cluster, name)():
            await asyncio.sleep(fault.seconds)
        run.outage_ended = fault.kind.name, time.monotonic()

    return outage


async def flush_redis(run, fault):
    with contextlib.suppress(ConnectionError):  # it is down, and will come back as empty
        await asyncio.to_thread(run.cluster.redis.flush)


async def fail_an_actor(run, fault):
    (run.cluster.traps / run.parties[fault.target].code).touch()


async def fail_a_round(run, fault):
    """Every answer in the table's next round raises."""
    party = run.parties[fault.target]
    (run.cluster.traps / f"{party.code}-{party.clients[0].table['rounds'] + 1}").touch()


async def stop_reading(run, fault):
    """It asks for snapshots and reads none, until it is dropped."""
    server = await until(run.cluster.route, "a server")
    try:
        async with asyncio.timeout(PATIENCE), open_socket(server, run.parties[fault.target].code) as socket:
            await socket.recv()
            socket.transport.pause_reading()
            while True:
                for _ in range(50):
                    await socket.send('{"type":"sync"}')
                await asyncio.sleep(0.01)
    except TimeoutError:
        run.complain("reader", "a client that had stopped reading was never dropped")
    except (OSError, WebSocketException):
        pass


class Kind(NamedTuple):
    name: str
    strike: Callable
    hits: str  # a "server", "redis", the "database", or one "table"
    share: int


KINDS = [
    Kind("kill -9", _kill(down_for=5), "server", 3),  # its lease has to run out
    Kind("kill -9 and restart", _kill(down_for=0), "server", 3),
    Kind("SIGSTOP", freeze, "server", 5),
    Kind("SIGTERM", terminate, "server", 5),
    Kind("Redis restarted", _outage("redis_down"), "redis", 3),
    Kind("Redis stalled", _outage("redis_stalled"), "redis", 1),
    Kind("database restarted", _outage("database_down"), "database", 3),
    Kind("database read-only", _outage("database_read_only"), "database", 1),
    Kind("database full", _outage("database_full"), "database", 2),
    Kind("database stalled", _outage("database_stalled"), "database", 1),
    Kind("Redis flushed", flush_redis, "table", 3),
    Kind("actor fault", fail_an_actor, "table", 8),
    Kind("round keeps failing", fail_a_round, "table", 6),
    Kind("client stops reading", stop_reading, "table", 6),
]


class Fault(NamedTuple):
    kind: Kind
    target: int  # which server or table
    delay: float  # from the start of its wave
    seconds: float


def plan(seed, count, servers, tables):
    """Waves of faults that overlap. Each has one or two large ones, and any number of small ones."""
    luck = random.Random(seed)
    deck = [kind for kind in KINDS for _ in range(kind.share)]
    kinds = (KINDS + [kind for _ in range(count) for kind in luck.sample(deck, len(deck))])[:count]
    luck.shuffle(kinds)

    def fault(kind):
        target = luck.randrange({"server": servers, "table": tables}.get(kind.hits, 1))
        return Fault(kind, target, luck.uniform(0, 1), luck.uniform(*luck.choice([LONG, SHORT])))

    waves = []
    for large in [fault(kind) for kind in kinds if kind.hits != "table"]:
        last = waves[-1] if waves else []
        is_free = len(last) == 1 and (last[0].kind.hits, last[0].target) != (large.kind.hits, large.target)
        if is_free and luck.random() < 0.7:
            last.append(large)
        else:
            waves.append([large])
    for small in [fault(kind) for kind in kinds if kind.hits == "table"]:
        luck.choice(waves).append(small)
    return waves
