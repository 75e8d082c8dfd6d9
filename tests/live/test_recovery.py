"""What the store holds is enough to carry on, and nothing is shown that it does not hold."""

import pytest
from django.db import OperationalError

from engine.games.simple_jack import SimpleJack
from engine.verify import verify
from tables.live.actor.supervisor import REPORT_LAPSES_AFTER
from tables.live.actor.timers import Timers
from tables.live.cluster.messages import Answered, Ask, Events, Watch
from tables.live.hub.room import GIVE_UP_SECONDS, PATIENCE_SECONDS, SILENCE_SECONDS
from tables.models import Member, Play, Round, Table
from tables.protocol.commands import Void
from tests.support.live import LOW, new_guest, new_table, play_out


def lose_messages(site, kind, count):
    """The next messages of one kind from this site to another never arrive."""
    relay, lost = site.node.relay, []
    send = relay.send

    def lossy(node, message):
        is_heartbeat = isinstance(message, Events) and not message.entries
        if node != relay.node and isinstance(message, kind) and len(lost) < count and not is_heartbeat:
            lost.append(message)
        else:
            send(node, message)

    relay.send = lossy
    return lost


async def test_a_restart_in_mid_deal_runs_on_to_the_question_with_a_fresh_clock(open_site, clock):
    before, guest = open_site(), await new_guest()
    code = await new_table(pace_ms=700, turn_seconds=30, deck=LOW)
    ada = await before.sit(code, guest)
    await ada.do("start")
    seen, promised = ada.round_events, ada.table["commitment"]
    await before.node.close()
    assert await ada.closed() == 4000
    clock.advance(1000)
    back = await open_site().connect(code, guest)
    snapshot = back.frames[0]
    assert back.round_events[: len(seen)] == seen
    assert (snapshot["epoch"], snapshot["you"]["seat"], snapshot["clock"]["left_ms"]) == (2, 1, 30_000)
    assert (back.open_turns[0]["turn"], back.table["commitment"]) == (1, promised)


async def test_viewers_elsewhere_play_on_after_a_hand_over(two_sites, clock):
    here, there = two_sites
    code = await new_table(deck=LOW)
    await here.connect(code)
    ada = await there.sit(code, "Ada")
    await ada.do("start")
    await ada.move("hit")
    await here.node.close()
    await clock.run_until(ada.sees("snapshot", epoch=2))
    assert len([event for event in ada.round_events if event["type"] == "moved"]) == 1
    await play_out(ada)


@pytest.mark.parametrize("lands", [False, True])
@pytest.mark.parametrize("failing_write", [1, 2, 3])  # the start, the answer, the result
async def test_a_write_with_an_unknown_outcome_loses_and_doubles_nothing(site, clock, failing_write, lands):
    code = await new_table(game="blackjack", seats=2, options={"chips": True}, turn_seconds=None, seed=3)
    ada = await site.sit(code, "Ada")
    save, writes = site.node.store.save, []

    async def flaky(write):
        writes.append(write)
        if len(writes) != failing_write or lands:
            await save(write)
        if len(writes) == failing_write:
            raise OperationalError("the connection was lost")

    site.node.store.save = flaky
    await clock.run_until(ada.do("start"))
    [settled] = (await clock.run_until(play_out(ada)))["settlements"]
    assert ada.seen("snapshot", epoch=2)
    assert (await Round.objects.aget()).events == ada.round_events
    assert (await Member.objects.aget()).tab == {"balance": 1000 + settled["net"]}
    assert await Play.objects.acount() == 1


async def test_a_chat_line_whose_write_landed_unseen_is_not_said_twice(site, clock):
    ada = await site.sit(await new_table(), "Ada")
    save = site.node.store.save

    async def lands_and_fails(write):
        site.node.store.save = save
        await save(write)
        raise OperationalError("the connection was lost")

    site.node.store.save = lands_and_fails
    await clock.run_until(ada.do("say", text="once"))
    assert [line["text"] for line in (await ada.sync())["chat"]] == ["once"]


async def test_nothing_is_shown_or_acknowledged_until_it_is_stored(site, clock):
    code = await new_table(deck=LOW)
    ada = await site.sit(code, "Ada")
    await ada.do("start")
    asked, allowed = site.hold_writes()
    before = len(ada.frames)
    ref = await ada.send("move", round=1, turn=1, move="hit")
    await asked.wait()
    await clock.run(SILENCE_SECONDS + PATIENCE_SECONDS)
    assert not ada.seen("waiting")
    await clock.run(0.25)
    await ada.sees("waiting")
    await ada.ask("ping")
    assert [frame["type"] for frame in ada.frames[before:]] == ["waiting", "pong"]
    assert (await site.connect(code)).round_events == ada.round_events
    allowed.set()
    assert (await ada.answer_to(ref))["type"] == "ack"
    await clock.run_until(ada.until(lambda: len(ada.seen("snapshot")) == 2))  # which ends the wait


async def test_a_command_with_no_answer_closes_the_socket_with_reconnect(site, clock):
    ada = await site.sit(await new_table(), "Ada")
    asked, _ = site.hold_writes()
    ref = await ada.send("start")
    await asked.wait()
    await clock.run(GIVE_UP_SECONDS)
    assert ada.close_code is None
    await clock.run(0.25)
    assert await ada.closed() == 4000
    assert ref not in [frame.get("id") for frame in ada.frames]


async def test_an_actor_that_was_replaced_writes_nothing(site, clock):
    code = await new_table(deck=LOW)
    ada = await site.sit(code, "Ada")
    await ada.do("start")
    # As if another process had claimed the table, taken a stand for her, and let it go again.
    await Table.objects.aupdate(epoch=7, owner="")
    await Round.objects.aupdate(answers=[[1, "stand", None, "clock"]])
    assert await clock.run_until(ada.refused("move", round=1, turn=1, move="hit")) == "turn_over"
    assert not ada.seen("moved", move="hit")
    await ada.sees("snapshot", epoch=8)


@pytest.mark.parametrize("kind", [Events, Answered])
async def test_a_lost_last_message_is_mended(two_sites, clock, kind):
    here, there = two_sites
    code = await new_table(deck=LOW)
    watcher, ada = await here.connect(code), await there.sit(code, "Ada")
    await ada.do("start")
    await ada.sees("turn")
    lost = lose_messages(here, kind, 1)
    await clock.run_until(ada.move("hit"))
    await clock.run_until(ada.sees("turn", turn=2))
    assert lost
    assert ada.round_events == watcher.round_events
    assert len(watcher.seen("moved")) == 1


async def test_a_lost_command_is_sent_again_and_keeps_its_place(two_sites, clock):
    here, there = two_sites
    code = await new_table()
    await here.connect(code)
    ada = await there.connect(code, await new_guest())
    lost = lose_messages(there, Ask, 2)
    await ada.send("sit")
    await clock.run_until(ada.do("leave"))
    assert len(lost) == 2
    assert (await ada.sync())["you"]["seat"] is None
    assert await Member.objects.filter(seat=None).aexists()


async def test_a_process_that_stops_reporting_leaves_no_ghosts(two_sites, clock):
    here, there = two_sites
    code = await new_table()
    watcher, _ = await here.connect(code), await there.sit(code, "Ada")
    await watcher.until(lambda: watcher.table["players"][0].get("connected"))
    lose_messages(there, Watch, 10**6)
    await clock.run(REPORT_LAPSES_AFTER - 0.25)
    assert watcher.table["players"][0]["connected"]
    await clock.run(1)
    await watcher.until(lambda: not watcher.table["players"][0]["connected"])


@pytest.mark.faulty
async def test_a_fault_is_logged_and_the_table_recovers_alone(site, clock, monkeypatch, caplog):
    code = await new_table(deck=LOW)
    ada, elsewhere = await site.sit(code, "Ada"), await site.sit(await new_table(), "Bo")
    await ada.do("start")

    def fails_once(*_):
        monkeypatch.setattr(Timers, "_mind_turns", mind_turns)
        raise ZeroDivisionError

    mind_turns = Timers._mind_turns
    monkeypatch.setattr(Timers, "_mind_turns", fails_once)
    await clock.run_until(ada.move("hit"))
    assert "void" not in await clock.run_until(play_out(ada))
    assert f"table {code} round 1" in caplog.text
    assert len(elsewhere.seen("snapshot")) == 1


@pytest.mark.faulty
@pytest.mark.parametrize("when", ["dealing", "answering"])
async def test_a_round_that_keeps_failing_is_voided(site, clock, monkeypatch, when):
    ada = await site.sit(await new_table(deck=LOW), "Ada")
    play = SimpleJack.play

    def broken(game, felt):
        if when == "answering":
            yield next(play(game, felt))
        raise ZeroDivisionError

    monkeypatch.setattr(SimpleJack, "play", broken)
    await ada.do("start")
    if when == "answering":
        await ada.send("move", round=1, turn=1, move="hit")
    end = await clock.run_until(ada.sees("round_ended"))
    assert (end["winners"], end["void"]) == ([], "a fault in the server stopped the round")
    assert len([event for event in ada.round_events if event["type"] == "card"]) == (
        6 if when == "answering" else 0
    )
    monkeypatch.setattr(SimpleJack, "play", play)
    await ada.do("start")
    assert "void" not in await play_out(ada)


async def test_an_unfinished_round_of_other_rules_is_voided(open_site, monkeypatch):
    before, code = open_site(), await new_table(deck=LOW)
    await (await before.sit(code, "Ada")).do("start")
    await before.close()
    monkeypatch.setattr("engine.games.simple_jack.SimpleJack.rules_version", 2)
    end = (await open_site().connect(code)).round_events[-1]
    assert end["banner"] == "No winner: the server's rules changed during the round"


async def test_a_voided_round_returns_the_stakes_shows_its_seed_and_verifies(site, clock):
    code = await new_table(game="blackjack", pace_ms=500, options={"chips": True})
    ada = await site.sit(code, "Ada")
    await ada.do("start")
    await ada.move("bet", amount=200)
    await site.node.ask(code, Void(round=1))
    await ada.sees("round_ended", void="the operator voided the round")
    assert len(ada.seen("card")) == 1  # the engine had dealt more, but they were never shown
    assert (await ada.sync())["table"]["players"][0]["balance"] == 1000
    verify((await site.http.get(f"/api/tables/{code}/rounds/1")).json()["events"])
