"""A short fault run, and the checker held against doctored copies of it."""

import asyncio
import copy

import pytest

from tests.faults.checker import CHECKS, check
from tests.faults.faults import Fault, kinds_for, plan
from tests.faults.run import Run

TABLES = 5
KINDS = kinds_for(on_sqlite=False, with_tournaments=True)
# Together and brief. Each long fault has a test of its own.
WAVES = [
    ["kill -9 and restart", "Redis restarted", "actor fault", "round keeps failing"],
    ["SIGSTOP", "database restarted", "Redis flushed", "client stops reading"],
]


@pytest.fixture(scope="module")
def run(cluster):
    kinds = {kind.name: kind for kind in KINDS}
    waves = [
        [Fault(kinds[name], place % 2, place / 5, 0.5) for place, name in enumerate(wave)] for wave in WAVES
    ]
    run = Run(cluster, TABLES, tournaments=0, seed=1)
    asyncio.run(run.play(waves))
    return run


def test_nothing_is_lost_changed_or_doubled(run):
    assert run.breaches == []
    assert run.struck.total() == 8
    figures = run.figures()
    assert figures["rounds"] >= 2 * TABLES
    assert figures["moves acknowledged"] >= 2 * TABLES
    assert figures["sockets lost"] > 0


def test_a_seed_gives_one_plan_with_every_kind_of_fault():
    waves = plan(7, 200, 3, 50, KINDS)
    assert waves == plan(7, 200, 3, 50, KINDS) != plan(8, 200, 3, 50, KINDS)
    assert sum(map(len, waves)) == 200
    assert {fault.kind for wave in waves for fault in wave} == set(KINDS)


def stored_event(table, kind, **fields):
    events = (event for row in table["history"] for event in row["events"])
    return next(event for event in events if event["type"] == kind and fields.items() <= event.items())


def first_event(journal):
    frames = [frame for _, frame in journal.frames]
    return next(
        place for place, frame in enumerate(frames) if "round" in frame and "seq" in frames[place + 1]
    )


def skip_an_event(table, journal):
    del journal.frames[first_event(journal)]


def repeat_an_event(table, journal):
    place = first_event(journal)
    journal.frames.insert(place, journal.frames[place])


def show_another_card(table, journal):
    next(frame for _, frame in journal.frames if frame["type"] == "card")["card"] = "Joker"


def store_another_card(table, journal):
    stored_event(table, "card")["card"] = "Joker"


def lose_a_move(table, journal):
    journal.acknowledged.append({"type": "move", "round": 1, "turn": 99, "move": "hit"})


def lose_a_contribution(table, journal):
    published = stored_event(table, "round_started")["commitment"]
    journal.acknowledged.append({"type": "contribute", "commitment": published, "value": "00" * 32})


def change_a_commitment(table, journal):
    table["next_seed"] = "00" * 32


def count_a_win_twice(table, journal):
    table["members"][0]["wins"] += 1


def make_a_chip(table, journal):
    table["members"][0]["tab"]["balance"] += 1


def record_a_round_twice(table, journal):
    table["plays"].append(table["plays"][0])


def forget_a_computers_chips(table, journal):
    next(seat for seat in table["history"][0]["events"][0]["seats"] if seat["kind"] == "computer")[
        "balance"
    ] = 0


def lose_a_seat(table, journal):
    next(member for member in table["members"] if member["guest_id"] == journal.guest)["seat"] = None


def say_a_line_twice(table, journal):
    table["lines"] += [{"text": "Cheers"}] * 2


def time_someone_out(table, journal):
    journal.frozen.clear()
    stored_event(table, "moved", seat=1)["by"] = "clock"


def leave_a_round_unfinished(table, journal):
    table["history"][-1]["events"] = None


DOCTORED = {
    skip_an_event: "sequence",
    repeat_an_event: "sequence",
    show_another_card: "shown",
    store_another_card: "fair",
    lose_a_move: "moves",
    lose_a_contribution: "shuffles",
    change_a_commitment: "shuffles",
    count_a_win_twice: "scores",
    make_a_chip: "scores",
    record_a_round_twice: "scores",
    forget_a_computers_chips: "computers",
    lose_a_seat: "seats",
    say_a_line_twice: "chat",
    time_someone_out: "clocks",
    leave_a_round_unfinished: "finished",
}


@pytest.mark.parametrize("doctor", DOCTORED)
def test_the_checker_notices(run, doctor):
    with_chips = run.parties[0]
    journals = copy.deepcopy([client.journal for client in with_chips.clients])
    table = copy.deepcopy(run.stored[with_chips.code])
    doctor(table, journals[0])
    assert DOCTORED[doctor] in {breach.check for breach in check({with_chips.code: table}, journals)}


def test_every_check_is_seen_to_fail():
    assert {each.__name__ for each in CHECKS} <= set(DOCTORED.values())
