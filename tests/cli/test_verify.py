import json

import pytest

from tests.cli.commands import assert_refused, run
from tests.engine.rounds import deal, over_the_wire


@pytest.fixture
def reply():
    return {"round": 1, "game": "blackjack", "events": over_the_wire(deal("blackjack", None, "cc").events)}


def test_a_stored_round_passes(reply):
    done = run("verify", "-", typed=json.dumps(reply, indent=2))
    assert (done.status, done.out.splitlines()[-1]) == (0, "OK")


def test_what_play_prints_passes():
    assert run("verify", "-", typed=run("play", "duel", "--json").out).status == 0


def test_a_changed_card_is_named(reply):
    reply["events"][2]["card"] = "\x1b[2J"
    done = run("verify", "-", typed=json.dumps(reply))
    assert (done.status, done.out[:29]) == (1, "FAILED: Card 2 was '\\x1b[2J',")


def test_the_reply_must_agree_with_its_events(reply):
    assert run("verify", "-", typed=json.dumps(reply | {"round": 2})).status == 1


def test_it_says_when_the_rules_were_not_replayed(reply):
    reply["events"][0]["rules_version"] += 1
    done = run("verify", "-", typed=json.dumps(reply))
    assert done.status == 0
    assert "not replayed" in done.out


@pytest.mark.parametrize("data", [b"", b"<html>", b"\xff\xfe\0", b"{}", b"[1]", b"[" * 5000], ids=range(6))
def test_what_is_no_round(data):
    assert_refused(run("verify", "-", typed=data), "not a finished round")
