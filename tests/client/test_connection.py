"""The client against scripted servers, for what a real one will not do on request."""

import json
import threading
from contextlib import closing, contextmanager, suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from engine.shuffle import commitment
from simple_jack_client import TableError, UnfairDealError, play
from simple_jack_client.address import Address
from simple_jack_client.connection import Connection
from tests.cli.commands import run
from tests.engine.rounds import SEED, deal


@contextmanager
def table_that(*scripts):
    """Gives a table's link. Each connection gets the next script."""
    waiting = list(scripts)

    def handle(socket):
        with suppress(ConnectionClosed):
            waiting.pop(0)(socket)
            for text in socket:
                send(socket, type="ack", id=json.loads(text).get("id"))

    with serve(handle, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.socket.getsockname()[1]}/t/CODE"


def send(socket, **frame):
    socket.send(json.dumps(frame))


def snapshot(socket, seq=0, events=(), **table):
    table = {"state": "idle", "rounds": 0, "commitment": commitment(SEED), "players": [{"id": "ada"}]} | table
    send(socket, type="snapshot", seq=seq, you={"id": "ada"}, table=table, events=list(events))


def until(connection, kind):
    frames = []
    while not frames or frames[-1]["type"] != kind:
        frames += filter(None, [connection.receive(5)])
    return frames


def test_a_repeat_is_dropped_and_a_gap_is_mended_by_a_snapshot():
    def skips(socket):
        snapshot(socket)
        for seq in (1, 1, 3, 4):
            send(socket, type="viewers", seq=seq)
        if json.loads(socket.recv())["type"] == "sync":
            snapshot(socket, seq=4)
        send(socket, type="notice", seq=5)

    with table_that(skips) as link, closing(Connection(Address.of(link), None)) as connection:
        seen = [(frame["type"], frame["seq"]) for frame in until(connection, "notice")]
    assert seen == [("snapshot", 0), ("viewers", 1), ("snapshot", 4), ("notice", 5)]


def test_an_unanswered_command_is_sent_again_after_reconnecting():
    def hangs_up(socket):
        socket.recv()
        socket.close(4000)

    with table_that(hangs_up, snapshot) as link, closing(Connection(Address.of(link), None)) as connection:
        connection.send("move", round=1, turn=1, move="hit")
        frames = until(connection, "ack")
    assert [frame["type"] for frame in frames] == ["offline", "snapshot", "ack"]
    assert frames[-1]["command"]["move"] == "hit"


def test_a_dropped_contribution_stops_a_bot():
    def drops_it(socket):
        snapshot(socket)
        while (command := json.loads(socket.recv()))["type"] != "start":
            send(socket, type="ack", id=command["id"])
        for seq, event in enumerate(deal("duel").events, 1):
            send(socket, seq=seq, **event)

    with table_that(drops_it) as link, pytest.raises(UnfairDealError, match="left it out"):
        play(link, lambda view: "stand", token="token")


@pytest.mark.parametrize(("code", "close_code"), [("banned", 4403), ("too_large", 4413)])
def test_a_refusal_that_would_only_be_repeated_is_final(code, close_code):
    def refuses(socket):
        snapshot(socket)
        send(socket, type="error", code=code, message="Not here.")
        socket.close(close_code)

    with table_that(refuses) as link, pytest.raises(TableError, match="Not here"):
        play(link, lambda view: "stand", token="token")


def test_a_seat_that_was_lost_while_offline_stops_a_bot():
    def hangs_up(socket):
        snapshot(socket)
        socket.close(4000)

    with (
        table_that(hangs_up, lambda socket: snapshot(socket, players=[])) as link,
        pytest.raises(TableError, match="lost your seat"),
    ):
        play(link, lambda view: "stand", token="token")


def test_join_shows_each_event_once_and_others_text_as_text():
    events = deal("duel").events
    events[0]["seats"][0]["name"] = "A\x1b[2Jda\u202e"

    def first(socket):
        snapshot(socket, events=events[:3], state="playing", rounds=1, players=[])
        send(socket, type="said", seq=1, line={"name": "Bo", "text": "hi\r\x9b0m"})
        socket.close(4000)

    def second(socket):
        snapshot(socket, events=events, state="closed", rounds=1, players=[])

    with table_that(first, second) as link:
        done = run("join", link, "--watch")
    assert done.status == 0
    assert done.out.replace("\n", "").isprintable()
    assert "[chat] Bo: hi??0m" in done.out
    assert done.out.count(" gets ") == sum(event["type"] == "card" for event in events)
    assert "Connected again" in done.err


@pytest.mark.parametrize("stray", ["/", ".", ").", "/,"])
def test_punctuation_after_a_link_is_dropped(stray):
    assert Address.of(f"http://cards.test/t/ABC/watch{stray}") == (
        "http://cards.test",
        "ABC",
        True,
        False,
        "",
    )
