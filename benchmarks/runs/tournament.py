"""A large field and a small one each play two heats and begin their final, while ordinary tables play on."""

import asyncio
import contextlib
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from time import monotonic

from benchmarks.load.audience import catch_up, furthest, let_in
from benchmarks.load.http import post
from benchmarks.load.phones import Field, Phone
from benchmarks.load.tally import Tally
from benchmarks.processes import Processes, RunError
from benchmarks.runs.rounds import Venue, check_still_playing, playing, viewers_of
from benchmarks.runs.window import Figures, percentile, window
from benchmarks.scenarios import Plan, Scenario
from benchmarks.servers import start_product

HEATS = 2
ROUNDS = 2
SMALL_SHARE = 0.1  # of the tables: for the small field, and again for the ordinary ones
BREAK_PACES = 7
ORDINARY_PACE_MS = 200  # brisk, so that many of their moves fall in each rush
PATIENCE_SECONDS = 180.0


class Night:
    """One tournament and its phones. The first of them is the host's."""

    def __init__(self, field: Field, tokens: Sequence[str]) -> None:
        self.field = field
        self.phones = [Phone(field, token) for token in tokens]
        self.figures: Figures = {}
        self._host = tokens[0]

    async def play(self) -> None:
        """Until everyone has seen a move in the final, or the end of it."""
        field, everyone, final = self.field, len(self.phones), HEATS + 1
        start = {"in_seconds": _break_seconds(field.pace)}
        await post(field.port, f"/api/tournaments/{field.code}/start", start, self._host)
        await self.until(lambda: field.view["stage"], "the start")
        began, field.own_bytes, field.table_bytes = monotonic(), 0, 0
        await self.until(lambda: field.view["stage"] == final, "the final")
        phone_seconds = everyone * (monotonic() - began)
        self.figures = {
            "own_bytes": field.own_bytes / phone_seconds,
            "phone_bytes": (field.own_bytes + field.table_bytes) / phone_seconds,
            "largest_frame": field.largest_frame,
        }
        await self.until(lambda: self.is_seated(final), "everyone to reach the final")
        timed = len(field.tally.latencies) + everyone
        await self.until(lambda: len(field.tally.latencies) >= timed or self._is_over, "a move in the final")
        visits = [phone.visit for phone in self.phones if phone.visit]
        await catch_up(visits, furthest(visits))

    @property
    def _is_over(self) -> bool:
        return bool(self.field.view["state"] == "finished")

    def is_seated(self, stage: int) -> bool:
        return len(self.field.arrivals[stage]) == len(self.phones)

    async def until(self, condition: Callable[[], object], what: str) -> None:
        deadline = monotonic() + PATIENCE_SECONDS
        while not condition():
            self.field.tally.check()
            if monotonic() > deadline:
                raise RunError(f"gave up waiting for {what}")
            await asyncio.sleep(0.02)


def _break_seconds(pace: float) -> int:
    return max(2, math.ceil(BREAK_PACES * pace))


async def _gather(port: int, scenario: Scenario, plan: Plan, tokens: Sequence[str]) -> Night:
    settings = {
        "game": "simple-jack",
        "heats": HEATS,
        "rounds": ROUNDS,
        "seats": scenario.sockets + 1,
        "pace_ms": scenario.pace_ms,
        "break_seconds": _break_seconds(scenario.pace),
    }
    code = (await post(port, "/api/tournaments", settings, tokens[0]))["code"]
    for token in tokens:
        await post(port, f"/api/tournaments/{code}/entrants", {}, token)
    return Night(Field(code, port, scenario.pace, plan.heartbeat), tokens)


async def _time_rushes(processes: Processes, night: Night, others: Tally) -> Figures:
    """A rush lasts from the end of a wait until the last phone has its new table's snapshot."""
    field, seconds, cpu, latencies = night.field, [], [], []
    for stage in range(1, HEATS + 2):
        await night.until(lambda: stage in field.due, "a countdown")  # noqa: B023
        await asyncio.sleep(field.due[stage] - monotonic())
        cpu_before, timed = processes.cpu_seconds(), len(others.latencies)
        await night.until(lambda: night.is_seated(stage), "everyone to be seated")  # noqa: B023
        seconds.append(max(field.arrivals[stage]) - field.due[stage])
        cpu.append(processes.cpu_seconds() - cpu_before)
        await asyncio.sleep(field.pace)  # a move that the rush held up may land after it
        latencies += others.latencies[timed:]
    figures = {"seated_s": max(seconds), "rush_cpu_s": max(cpu)}
    return figures | ({"rush_p99_ms": percentile(latencies, 0.99) * 1000} if latencies else {})


async def tournament(processes: Processes, scenario: Scenario, plan: Plan) -> Figures:
    few = math.ceil(scenario.tables * SMALL_SHARE)
    small, large = few * scenario.sockets, scenario.tables * scenario.sockets
    # The entrants are the hosts of tables that stay asleep.
    ordinary = replace(scenario, tables=few + small + large, pace_ms=min(scenario.pace_ms, ORDINARY_PACE_MS))
    furniture = start_product(processes, ordinary)
    empty_bytes, [port] = processes.memory_bytes(), processes.ports
    tokens = [token for _, token in furniture[few:]]
    nights = [await _gather(port, scenario, plan, some) for some in (tokens[:small], tokens[small:])]
    venue = Venue(ordinary, plan, processes.ports, Tally())
    parties = [venue.party(code, token, seed) for seed, (code, token) in enumerate(furniture[:few])]
    async with playing(parties, ordinary.pace), contextlib.AsyncExitStack() as stack:
        for night in nights:
            for phone in night.phones:
                stack.callback(phone.drop)
            await let_in(night.phones)
        async with window(processes, viewers_of(parties), empty_bytes) as whole:
            timing = _time_rushes(processes, nights[1], venue.tally)
            rushes, _, _ = await asyncio.gather(timing, nights[0].play(), nights[1].play())
        await check_still_playing(parties)
    latencies = nights[1].field.tally.latencies
    return {
        "entrants": large,
        **rushes,
        "p50_ms": percentile(latencies, 0.5) * 1000,
        "p99_ms": percentile(latencies, 0.99) * 1000,
        **nights[1].figures,
        "small_entrants": small,
        **{f"small_{name}": value for name, value in nights[0].figures.items()},
        **{name: whole[name] for name in ("server_cores", "client_cores", "client_lag_ms")},
    }
