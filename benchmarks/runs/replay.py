"""A peer broadcasts what Simple Jack sent: the same frame sizes, in the same bursts, at the same times."""

import asyncio
import json
from collections import Counter
from time import monotonic

from benchmarks.load.audience import catch_up, let_in
from benchmarks.load.dialects import DIALECTS
from benchmarks.load.tally import Burst, Table, Tally
from benchmarks.load.viewer import Viewer
from benchmarks.processes import Processes
from benchmarks.runs.window import Figures, window
from benchmarks.scenarios import Plan, Scenario
from benchmarks.servers import start_peer

WARM_UP_SHARE = 0.25  # of the script, played first and not measured, for Node's compiler
TEXTBOOK_SHARE = 0.4  # it falls far behind, and would take minutes over the whole


class Stage:
    def __init__(self, processes: Processes, peer: str, scenario: Scenario, script: list[Burst]) -> None:
        self._processes = processes
        self._script = script
        self._due: Counter[str] = Counter()
        tally, ports = Tally(), processes.ports
        # A table that was silent in the script still has its sockets.
        codes = [*dict.fromkeys(burst.table for burst in script)]
        codes += [f"silent{number}" for number in range(scenario.tables - len(codes))]
        tables = [Table(code, tally) for code in codes]
        # The mover is on the worker that plays the script, so one process numbers a table's events.
        self.viewers = [
            DIALECTS[peer](table, ports[index % len(ports)])
            for table in tables
            for index in range(scenario.sockets)
        ]
        self._movers = {viewer.table.code: viewer for viewer in self.viewers[:: scenario.sockets]}

    def prepare(self, seconds: float) -> list[Burst]:
        """Writes out the server's part of the script's first seconds, and returns all their bursts."""
        bursts = [burst for burst in self._script if burst.at <= self._script[0].at + seconds]
        for burst in bursts:
            self._due[burst.table] += len(burst.sizes)
        cues = [burst[:3] for burst in bursts if not burst.is_echo]
        (self._processes.folder / "script.json").write_text(json.dumps(cues))
        return bursts

    async def play(self, bursts: list[Burst], seconds: float) -> float:
        """How long after the script's end the last frame came."""
        director = self._processes.servers[0].stdin
        assert director
        director.write(bytes(self._processes.folder / "script.json") + b"\n")
        director.flush()
        began = monotonic()
        for burst in bursts:
            if burst.is_echo:
                await asyncio.sleep(began + burst.at - monotonic())
                _move(self._movers[burst.table], burst.sizes)
        end = began + max(seconds, bursts[-1].at)
        await asyncio.sleep(end - monotonic())
        await catch_up(self.viewers, self._due)
        return monotonic() - end


def _move(mover: Viewer, sizes: list[int]) -> None:
    mover.table.moves_sent_at.append(monotonic())
    mover.move(json.dumps(sizes, separators=(",", ":")))


async def replay(
    processes: Processes, peer: str, scenario: Scenario, plan: Plan, script: list[Burst]
) -> Figures:
    start_peer(processes, peer, scenario)
    empty_bytes = processes.memory_bytes()
    seconds = plan.seconds * (TEXTBOOK_SHARE if peer == "textbook" else 1)
    stage = Stage(processes, peer, scenario, script)
    try:
        await let_in(stage.viewers)
        await stage.play(stage.prepare(seconds * WARM_UP_SHARE), 0)
        bursts = stage.prepare(seconds)
        # The window stays open until the last frame is in, so a backlog is paid for and counted.
        async with window(processes, stage.viewers, empty_bytes) as figures:
            figures["behind_s"] = await stage.play(bursts, seconds)
    finally:
        for viewer in stage.viewers:
            viewer.drop()
    return figures
