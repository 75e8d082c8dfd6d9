"""The stretch of a run that is measured."""

import asyncio
import contextlib
import gc
import math
import sys
import time
from collections.abc import AsyncIterator, Sequence

from benchmarks.load.viewer import Viewer
from benchmarks.processes import Processes, RunError

Figures = dict[str, float]

SAMPLED_SOCKETS = 200
_TICK = 0.01


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]


def announce(processes: Processes) -> None:
    pids = " ".join(str(server.pid) for server in processes.servers)
    print(f"  measuring, server pid {pids}", file=sys.stderr, flush=True)


async def _watch_own_lag(lags: list[float]) -> None:
    while True:
        due = time.monotonic() + _TICK
        await asyncio.sleep(_TICK)
        lags.append(max(0, time.monotonic() - due))


@contextlib.asynccontextmanager
async def window(
    processes: Processes, viewers: Sequence[Viewer], empty_bytes: float
) -> AsyncIterator[Figures]:
    """Its figures are filled in as it closes. `empty_bytes` is the memory in use before anyone came."""
    tally = viewers[0].table.tally
    sample = viewers[-SAMPLED_SOCKETS:]
    figures: Figures = {}
    lags = [0.0]
    announce(processes)
    packets, events = sum(each.packets() for each in sample), sum(each.seq for each in sample)
    cpu, own_cpu, began = processes.cpu_seconds(), time.process_time(), time.monotonic()
    tally.frames, tally.bytes, tally.latencies = 0, 0, []
    watcher = asyncio.create_task(_watch_own_lag(lags))
    gc.disable()  # a pause of the client's would pass for the server's latency
    try:
        yield figures
    finally:
        gc.enable()
        watcher.cancel()
    seconds, own_cpu = time.monotonic() - began, time.process_time() - own_cpu
    cpu = processes.cpu_seconds() - cpu
    tally.check()
    events = sum(each.seq for each in sample) - events
    if not events:
        raise RunError("no event came while it was measured: give it more seconds")
    figures |= {
        "cpu_us": cpu / tally.frames * 1e6,
        "frames_per_s": tally.frames / seconds,
        "frame_bytes": tally.bytes / tally.frames,
        "writes_per_frame": (sum(each.packets() for each in sample) - packets) / events,
        "socket_kb": (processes.memory_bytes() - empty_bytes) / len(viewers) / 1000,
        "server_cores": cpu / seconds,
        "client_cores": own_cpu / seconds,
        "client_lag_ms": percentile(lags, 0.99) * 1000,
    }
    if tally.latencies:
        figures["p50_ms"] = percentile(tally.latencies, 0.5) * 1000
        figures["p99_ms"] = percentile(tally.latencies, 0.99) * 1000
