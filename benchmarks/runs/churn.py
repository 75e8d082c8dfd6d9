"""New guests open tables, play a while and vanish, often in mid-round. Then nobody comes at all."""

import asyncio
import random
from statistics import median
from time import monotonic

from benchmarks.load.audience import join
from benchmarks.load.http import get, post
from benchmarks.load.tally import Tally
from benchmarks.processes import Processes
from benchmarks.runs.rounds import Venue, check_still_playing
from benchmarks.runs.window import Figures, announce
from benchmarks.scenarios import Plan, Scenario
from benchmarks.servers import start_product

STAY_PACES = (25, 150)
SAMPLES = 40
# As shares of the run. Of 20 minutes, they are 20 and 80 seconds.
IDLE_SHARE = 1 / 60
WIND_DOWN_SHARE = 1 / 15  # for abandoned rounds to end, and their tables to fall asleep


async def _visit(venue: Venue, seed: int, stay: float) -> None:
    port = venue.ports[0]
    token = (await post(port, "/api/guests", {"name": f"Player {seed}"}))["token"]
    settings = {"game": "simple-jack", "pace_ms": venue.scenario.pace_ms}
    code = (await post(port, "/api/tables", settings, token))["code"]
    await get(port, f"/t/{code}")
    party = venue.party(code, token, seed)
    try:
        for viewer in party.viewers:
            viewer.times_moves = False
            await join(viewer)
        party.person.play()
        await asyncio.sleep(stay)
        await check_still_playing([party])
    finally:
        for viewer in party.viewers:
            viewer.drop()


async def keep_visiting(venue: Venue, seed: int, until: float) -> int:
    luck, visits, pace = random.Random(seed), 0, venue.scenario.pace
    await asyncio.sleep(luck.uniform(0, STAY_PACES[0] * pace))
    while (left := until - monotonic()) > 0:
        await _visit(venue, luck.getrandbits(32), min(left, luck.uniform(*STAY_PACES) * pace))
        visits += 1
    return visits


async def sample_memory(processes: Processes, seconds: float) -> Figures:
    samples = []
    for _ in range(SAMPLES):
        await asyncio.sleep(seconds / SAMPLES)
        samples.append(processes.memory_bytes() / 1e6)
    quarter = SAMPLES // 4
    return {
        "second_quarter_mb": median(samples[quarter : 2 * quarter]),
        "last_quarter_mb": median(samples[-quarter:]),
    }


async def _idle_percent(processes: Processes, seconds: float) -> float:
    before = processes.cpu_seconds()
    await asyncio.sleep(seconds)
    return (processes.cpu_seconds() - before) / seconds * 100


async def churn(processes: Processes, scenario: Scenario, plan: Plan) -> Figures:
    start_product(processes, scenario)
    venue, seconds = Venue(scenario, plan, processes.ports, Tally()), plan.churn_minutes * 60
    announce(processes)
    idle_before = await _idle_percent(processes, seconds * IDLE_SHARE)
    until = monotonic() + seconds
    visitors = asyncio.gather(*(keep_visiting(venue, seed, until) for seed in range(scenario.tables)))
    memory, visits = await asyncio.gather(sample_memory(processes, seconds), visitors)
    await asyncio.sleep(seconds * WIND_DOWN_SHARE)
    return {
        **memory,
        "tables": sum(visits),
        "idle_before_percent": idle_before,
        "idle_after_percent": await _idle_percent(processes, seconds * IDLE_SHARE),
    }
