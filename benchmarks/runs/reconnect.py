"""Four tables in five lose every socket, and all come straight back, while the rest play on."""

import asyncio
from time import monotonic

from benchmarks.load.audience import join
from benchmarks.load.tally import Tally
from benchmarks.processes import Processes
from benchmarks.runs.rounds import Party, Venue, check_still_playing, playing, viewers_of
from benchmarks.runs.window import Figures, announce, percentile
from benchmarks.scenarios import Plan, Scenario
from benchmarks.servers import start_product

STEADY_SHARE = 0.2
AFTERMATH_PACES = 5  # a card that the rush held up may land after it


async def reconnect(processes: Processes, scenario: Scenario, plan: Plan) -> Figures:
    furniture = start_product(processes, scenario)
    venue = Venue(scenario, plan, processes.ports, Tally())

    def party(index: int) -> Party:
        # Every spectator is a guest too, the next table's host, so each return costs a look-up.
        made = venue.party(*furniture[index], index, furniture[(index + 1) % len(furniture)][1])
        for viewer in made.viewers:
            viewer.times_moves = False
        return made

    parties = [party(index) for index in range(scenario.tables)]
    steady = parties[: max(1, round(len(parties) * STEADY_SHARE))]
    returning = [party(index) for index in range(len(steady), len(parties))]
    async with playing(parties, scenario.pace):
        announce(processes)
        for each in steady:
            each.person.card_delays.clear()
        began = monotonic()
        for each in parties[len(steady) :]:
            for viewer in each.viewers:
                viewer.drop()
            await asyncio.sleep(0)  # or the client's own pause would pass for a late card
        parties[len(steady) :] = returning
        returns = []
        for each in returning:
            returns.append(asyncio.create_task(_come_back(each)))
            await asyncio.sleep(0)
        await asyncio.gather(*returns)
        back_s = monotonic() - began
        await asyncio.sleep(AFTERMATH_PACES * scenario.pace)
        await check_still_playing(parties)
        while not (delays := [delay for each in steady for delay in each.person.card_delays]):
            await check_still_playing(steady)
    return {
        "clients": len(viewers_of(returning)),
        "back_s": back_s,
        "card_delay_p50_ms": percentile(delays, 0.5) * 1000,
        "card_delay_most_ms": max(delays) * 1000,
    }


async def _come_back(party: Party) -> None:
    await asyncio.gather(*map(join, party.viewers))
    party.person.play()
