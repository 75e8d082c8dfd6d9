"""A full house plays for a long time, while other people come, load a page, play a little and vanish."""

import asyncio
from time import monotonic

from prometheus_client.parser import text_string_to_metric_families

from benchmarks.load.http import get
from benchmarks.load.tally import Tally
from benchmarks.processes import Processes, RunError
from benchmarks.runs.churn import keep_visiting, sample_memory
from benchmarks.runs.rounds import Venue, check_still_playing, playing, viewers_of
from benchmarks.runs.window import Figures, announce
from benchmarks.scenarios import Plan, Scenario
from benchmarks.servers import METRICS_TOKEN, start_product

TABLES_FOR_A_VISITOR = 20
_PAUSE = "simple_jack_longest_gc_pause_seconds"


async def _longest_gc_pause(port: int) -> float:
    for family in text_string_to_metric_families(await get(port, "/metrics", METRICS_TOKEN)):
        if family.name == _PAUSE:
            return max(sample.value for sample in family.samples)
    raise RunError(f"the server's metrics lack {_PAUSE}")


async def endurance(processes: Processes, scenario: Scenario, plan: Plan) -> Figures:
    furniture = start_product(processes, scenario)
    venue, seconds = Venue(scenario, plan, processes.ports, Tally()), plan.endurance_minutes * 60
    parties = [venue.party(code, token, seed) for seed, (code, token) in enumerate(furniture)]
    for viewer in viewers_of(parties):
        viewer.times_moves = False
    async with playing(parties, scenario.pace):
        announce(processes)
        until, seeds = monotonic() + seconds, range(max(1, scenario.tables // TABLES_FOR_A_VISITOR))
        visitors = asyncio.gather(*(keep_visiting(venue, seed, until) for seed in seeds))
        memory, visits = await asyncio.gather(sample_memory(processes, seconds), visitors)
        await check_still_playing(parties)
        pause = await _longest_gc_pause(processes.ports[0])
    return {
        **memory,
        "sockets": len(viewers_of(parties)),
        "rounds": sum(party.person.rounds_ended for party in parties),
        "tables": sum(visits),
        "gc_pause_ms": pause * 1000,
    }
