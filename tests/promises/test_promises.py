"""What a released version stored still opens whole, and a client written for it is still served."""

import contextlib
import json
import shutil
import sqlite3
from pathlib import Path

import pytest

import simple_jack_client
from engine.verify import verify
from tests.promises.exchange import Exchange

RELEASES = sorted(Path(__file__).parent.glob("v[0-9]*"))
NEW_EVERY_RUN = {"build", "url", "commitment", "seq", "viewers", "message", "phrase"}


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "release")


def rows(folder):
    with contextlib.closing(sqlite3.connect(folder / "simple-jack.sqlite3")) as database:
        database.row_factory = sqlite3.Row
        names = database.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name LIKE 'tables_%'"
        )
        found = {
            name: list(map(dict, database.execute(f"SELECT * FROM {name}"))) for (name,) in names.fetchall()
        }
    for table in found["tables_table"]:
        table["computers"] = json.loads(table["computers"])  # each may gain fields, as a row may
    return found


def as_known_to(old, new, varying=frozenset()):
    """`new` without what an old client ignores: added fields, and the values that differ from run to run."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {
            name: old[name]
            if name in varying and type(old[name]) is type(value)
            else as_known_to(old[name], value, varying)
            for name, value in new.items()
            if name in old
        }
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [as_known_to(*pair, varying) for pair in zip(old, new, strict=True)]
    return new


@pytest.mark.every_python
def test_the_database_opens_whole(release, start_server):
    before = rows(release)
    start_server(SIMPLE_JACK_HOME=release).stop()
    assert as_known_to(before, rows(release)) == before
    rounds = before["tables_round"]
    assert {each["game"] for each in rounds if each["finished"]} == {"simple-jack", "duel", "blackjack"}
    assert sum(not each["finished"] for each in rounds) == 3
    for each in rounds:
        if each["finished"]:
            assert verify(json.loads(each["events"])).replayed


@pytest.mark.every_python
def test_the_recorded_client_is_still_served(release, start_server):
    steps = [
        json.loads(line) for line in (release / "exchange.jsonl").read_text(encoding="utf-8").splitlines()
    ]
    kinds = {frame["type"] for step in steps if "send" in step for frame in step["heard"]}
    with Exchange(start_server(SIMPLE_JACK_HOME=release)) as exchange:
        for step in steps:
            heard, varying = exchange.perform(step), NEW_EVERY_RUN
            if "send" in step:
                heard = [frame for frame in heard if frame["type"] in kinds]
            elif step["method"] == "POST":
                varying = varying | {"id", "token", "code"}
            assert as_known_to(step["heard"], heard, varying) == step["heard"], (
                step.get("send") or step["route"]
            )


def test_only_additions_are_forgiven():
    old = {"seat": 1, "cards": ["Spades-Ace"], "build": "a"}
    assert as_known_to(old, old | {"more": 1, "build": "b"}, {"build"}) == old
    for broken in (
        old | {"seat": 2},
        old | {"cards": []},
        old | {"build": 1},
        {"seat": 1, "cards": ["Spades-Ace"]},
    ):
        assert as_known_to(old, broken, {"build"}) != old


def test_the_client_s_names_are_still_there():
    assert {"play", "View", "TableError", "UnfairDealError"} <= set(simple_jack_client.__all__)


def test_net_winnings_are_worked_out_for_those_who_had_played(release, start_server):
    """The release dealt these rounds. One player is given a refill, which it would have written just so."""
    with contextlib.closing(sqlite3.connect(release / "simple-jack.sqlite3")) as database, database:
        key, guest, table, events = database.execute(
            "SELECT r.id, guest_id, table_id, events FROM tables_play JOIN tables_round r ON r.id = round_id"
            " WHERE net IS NOT NULL"
        ).fetchone()
        events = json.loads(events)
        seat = next(each["seat"] for each in events[0]["seats"] if each.get("id") == guest)
        next(each for each in events[-1]["settlements"] if each["seat"] == seat)["refill"] = 994
        database.execute("UPDATE tables_round SET events = ? WHERE id = ?", [json.dumps(events), key])
    start_server(SIMPLE_JACK_HOME=release).stop()
    with_chips = [each for each in rows(release)["tables_member"] if "balance" in each["tab"]]
    assert with_chips
    for member in with_chips:
        refill = 994 * ((member["guest_id"], member["table_id"]) == (guest, table))
        assert member["net"] == json.loads(member["tab"])["balance"] - 1000 - refill
