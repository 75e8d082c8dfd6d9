"""A tournament on SQLite that is killed between its stages, and the checker held against doctored copies."""

import asyncio
import copy
import shutil

import pytest

from tests.faults.cluster import LoneServer
from tests.faults.faults import TOURNAMENT_KINDS, Fault
from tests.faults.run import Run
from tests.faults.tournament_checker import TOURNAMENT_CHECKS, check_tournaments

pytestmark = pytest.mark.slow

KILLS = ["kill -9 in scoring", "kill -9 in seating"]


@pytest.fixture(scope="module")
def run(prepared_home, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lone")
    server = LoneServer(folder, SIMPLE_JACK_HOME=shutil.copytree(prepared_home, folder / "home"))
    kinds = {kind.name: kind for kind in TOURNAMENT_KINDS}
    run = Run(server, tables=0, tournaments=1, seed=1)
    try:
        asyncio.run(run.play([[Fault(kinds[name], 0, 0, 0)] for name in KILLS]))
    finally:
        server.close()
    return run


def test_no_stage_is_lost_doubled_or_left_hanging(run):
    assert run.breaches == []
    assert list(run.struck) == KILLS
    assert run.figures()["stages"] >= 3


class Copy:
    """Of the run's first tournament."""

    def __init__(self, run):
        self.night = copy.deepcopy(run.nights[0])
        self.row = copy.deepcopy(run.tournaments[self.night.code])
        self.tables = {code: copy.deepcopy(run.stored[code]) for code in self.row["tables"]}
        self.parts = self.row["parts"]
        self.leader = max(self.row["entrants"], key=lambda entrant: entrant["points"])

    def history(self, stage):
        part = next(part for part in self.parts if part["stage"] == stage)
        return self.tables[part["code"]]["history"]

    def shown(self, kind):
        return [frame[kind] for _, frame in self.night.journals[0].frames if frame["type"] == kind]

    def failed_checks(self):
        breaches = check_tournaments({self.night.code: self.row}, self.tables, [self.night])
        return {breach.check for breach in breaches}


def leave_the_final_unscored(it):
    it.row |= {"state": "playing", "scored": 2}


def leave_a_table_open(it):
    it.tables[it.parts[0]["code"]]["closed"] = False


def skip_a_stage(it):
    it.parts[:] = [part for part in it.parts if part["stage"] != 2]
    it.row["tables"] = [part["code"] for part in it.parts]


def leave_half_a_seating(it):
    it.row["tables"].append("stray")


def lose_an_entry(it):
    it.night.entries["lost"] = 1


def seat_a_stage_twice(it):
    it.parts += [part for part in it.parts if part["stage"] == 1]


def leave_a_table_out_of_a_heat(it):
    it.row["tables"].remove(it.parts.pop(0)["code"])


def seat_the_wrong_finalist(it):
    seats = it.history(3)[0]["events"][0]["seats"]
    seats[0]["id"] = next(guest for guest in it.night.entries if guest not in str(seats))


def play_a_round_too_many(it):
    it.history(1).append(it.history(1)[-1])


def count_a_void_round(it):
    it.history(1)[-1]["events"][-1]["void"] = "A fault"


def hand_in_a_chip_too_many(it):
    it.parts[0]["scores"][0]["score"] += 1


def take_a_player_for_away(it):
    it.parts[0]["scores"][0]["moved"] = False


def give_points_twice(it):
    it.leader["points"] *= 2


def place_a_heat_twice(it):
    it.row["entrants"][0]["places"].append(1)


def settle_a_round_otherwise(it):
    it.history(1)[-1]["events"][-1]["settlements"][0]["net"] += 10


def swap_two_places(it):
    first, second, *_ = it.row["entrants"]
    first["place"], second["place"] = second["place"], first["place"]


def crown_the_runner_up(it):
    it.row["champion_id"] = next(each["guest_id"] for each in it.row["entrants"] if each["place"] == 2)


def show_points_twice(it):
    it.shown("tournament")[-1]["leaders"][0]["points"] *= 2


def show_another_champion(it):
    it.shown("tournament")[-1]["champion"] = None


def take_a_stage_back(it):
    frames = it.night.journals[0].frames
    frames.append(next(each for each in frames if each[1]["type"] == "tournament"))


def send_a_phone_to_a_table_that_was_not_kept(it):
    it.shown("you")[-1]["table"] = "rolled-back"


DOCTORED = {
    leave_the_final_unscored: "hanging",
    leave_a_table_open: "hanging",
    skip_a_stage: "hanging",
    leave_half_a_seating: "hanging",
    lose_an_entry: "entries",
    seat_a_stage_twice: "seating",
    leave_a_table_out_of_a_heat: "seating",
    seat_the_wrong_finalist: "seating",
    play_a_round_too_many: "lengths",
    count_a_void_round: "lengths",
    hand_in_a_chip_too_many: "stage_scores",
    take_a_player_for_away: "stage_scores",
    give_points_twice: "standings",
    place_a_heat_twice: "standings",
    settle_a_round_otherwise: "standings",
    swap_two_places: "standings",
    crown_the_runner_up: "standings",
    show_points_twice: "told",
    show_another_champion: "told",
    take_a_stage_back: "told",
    send_a_phone_to_a_table_that_was_not_kept: "told",
}


@pytest.mark.parametrize("doctor", DOCTORED)
def test_the_checker_notices(run, doctor):
    doctored = Copy(run)
    assert doctored.failed_checks() == set()
    doctor(doctored)
    assert DOCTORED[doctor] in doctored.failed_checks()


def test_every_check_is_seen_to_fail():
    assert {each.__name__ for each in TOURNAMENT_CHECKS} <= set(DOCTORED.values())
