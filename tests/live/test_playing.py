"""A round at a live table, with a player on each of two hubs."""

import csv

import pytest

from engine.verify import verify
from tables.models import Member, Table
from tests.support.live import LOW, cards, new_guest, new_table, play_out

EVERY_GAME = [
    {"game": "simple-jack"},
    {"game": "blackjack", "seats": 5},
    {"game": "blackjack", "options": {"chips": True}},
]


@pytest.fixture
async def company(two_sites):
    """Ada on the owner's hub and Bo on the other, dealt in, with Ada to move."""
    here, there = two_sites
    code = await new_table(deck=LOW)
    ada, bo = await here.sit(code, "Ada"), await there.sit(code, "Bo")
    await ada.do("start")
    await bo.sees("turn", turn=1)
    return code, ada, bo


@pytest.mark.parametrize("settings", EVERY_GAME)
async def test_players_and_spectators_get_identical_streams(two_sites, settings):
    here, there = two_sites
    code = await new_table(**settings)
    ada, bo = await here.sit(code, "Ada"), await there.sit(code, "Bo")
    viewers = [ada, bo, await here.connect(code), await there.connect(code)]
    for number in (1, 2, 3):
        await bo.do("start", round=number)
        await ada.sees("round_started", round=number)
        await play_out(ada, bo)
    streams = []
    for viewer in viewers:
        last = await viewer.sees("round_ended", round=3)
        first = viewer.seen("round_started", round=1)[0]
        numbers = [frame["seq"] for frame in viewer.frames if "seq" in frame]
        assert numbers == list(range(numbers[0], numbers[0] + len(numbers)))
        streams.append(
            [
                t
                for t, f in zip(viewer.texts, viewer.frames, strict=True)
                if first["seq"] <= f.get("seq", 0) <= last["seq"]
            ]
        )
    assert streams == [streams[0]] * 4
    stored = (await there.http.get(f"/api/tables/{code}/rounds/3")).json()
    assert stored["events"] == ada.round_events
    verify(stored["events"])


async def test_a_duel_needs_no_moves(site):
    ada = await site.sit(await new_table(game="duel", seats=2, deck=cards("D2 H2 S7 S10 C6 H9 CJ")), "Ada")
    await ada.do("start")
    end = await ada.sees("round_ended")
    assert (end["banner"], [hand["total"] for hand in end["hands"]]) == ("Winner: Ada", [19, 27])
    assert not ada.seen("turn")


async def test_a_late_snapshot_and_what_follows_equal_the_whole(two_sites, company):
    code, ada, bo = company
    await ada.move("hit")
    await bo.sees("turn", turn=2)
    latecomers = [await site.connect(code) for site in two_sites]
    await play_out(ada, bo)
    for late in latecomers:
        await late.sees("round_ended")
        assert late.frames[0]["events"][-1]["type"] == "turn"
        assert late.round_events == ada.round_events


async def test_between_rounds_a_snapshot_holds_the_last_one(two_sites, company):
    code, ada, bo = company
    await play_out(bo, ada)
    assert (await two_sites[1].connect(code)).round_events == bo.round_events


async def test_a_double_click_from_two_tabs_takes_one_card(two_sites):
    code, guest = await new_table(deck=LOW), await new_guest()
    tabs = [await site.sit(code, guest) for site in two_sites]
    await tabs[0].do("start")
    await tabs[1].sees("turn", turn=1)
    clicks = [(tab, await tab.send("move", round=1, turn=1, move="hit")) for tab in tabs * 2]
    assert [(await tab.answer_to(ref))["type"] for tab, ref in clicks] == ["ack"] * 4
    await tabs[0].settle()
    assert len(tabs[0].seen("card", seat=1)) == 3
    assert await tabs[1].refused("move", round=1, turn=1, move="stand") == "turn_over"


async def test_a_move_sent_again_in_a_later_round_is_acknowledged_only_if_it_matches(company):
    _, ada, bo = company
    await ada.move("stand")
    await play_out(ada, bo)
    await ada.do("start")
    await ada.sees("round_started", round=2)
    await ada.do("move", round=1, turn=1, move="stand")
    assert await ada.refused("move", round=1, turn=1, move="hit") == "turn_over"
    assert await bo.refused("move", round=1, turn=1, move="stand") == "turn_over"


async def test_moves_that_are_not_yours_to_make_change_nothing(two_sites, company):
    code, ada, bo = company
    named, nameless = (
        await two_sites[1].connect(code, await new_guest("Cy")),
        await two_sites[0].connect(code),
    )
    before = ada.round_events
    assert await bo.refused("move", round=1, turn=1, move="hit") == "not_your_turn"
    assert await bo.refused("move", round=1, turn=2, move="hit") == "not_your_turn"
    assert await named.refused("move", round=1, turn=1, move="hit") == "not_your_turn"
    assert await nameless.refused("move", round=1, turn=1, move="hit") == "no_guest"
    assert await ada.refused("move", round=2, turn=1, move="hit") == "not_your_turn"
    assert await ada.refused("move", round=1, turn=1, move="double") == "illegal_move"
    await ada.settle()
    assert ada.round_events == before
    await ada.move("hit")


async def test_starting(two_sites, company):
    code, ada, bo = company
    assert await ada.refused("start") == "round_running"
    assert await ada.refused("start", round=3) == "no_such_round"
    assert await (await two_sites[0].connect(code, await new_guest("Cy"))).refused("start") == "not_seated"
    await bo.do("start", round=1)
    for _ in range(2):
        await ada.do("start", round=2)
    assert ada.table["start_queued"]
    await ada.move("stand")
    await bo.move("stand")
    await bo.sees("round_started", round=2)
    await bo.settle()
    assert (bo.table["rounds"], bo.table["start_queued"]) == (2, False)


async def test_the_lead_passes_from_person_to_person(site):
    code = await new_table(seats=5)
    ada, bo = await site.sit(code, "Ada"), await site.sit(code, "Bo")
    for _ in range(3):
        await ada.do("start")
        await play_out(ada, bo)
    assert [start["lead"] for start in ada.seen("round_started")] == [1, 2, 1]


async def test_cards_come_at_the_pace_and_commands_are_answered_meanwhile(site, clock):
    ada = await site.sit(await new_table(pace_ms=700, deck=LOW), "Ada")
    await ada.do("start")
    for dealt in range(1, 7):
        clock.advance(0.69)
        await ada.settle()
        assert len(ada.seen("card")) == dealt
        # The engine has run ahead to this turn, but nobody has been shown it.
        if dealt < 6:
            assert await ada.refused("move", round=1, turn=1, move="hit") == "not_your_turn"
        clock.advance(0.02)
        await ada.settle()
    await ada.move("hit")


async def test_an_early_start_waits_until_the_others_have_seen_the_banner(site, clock):
    code = await new_table(game="duel", seats=2, pace_ms=500, deck=cards("SA SK H2 H3"))
    ada, _ = await site.sit(code, "Ada"), await site.connect(code)
    await ada.do("start")
    while not ada.is_over:
        clock.advance(0.5)
        await ada.settle()
    await ada.do("start")
    clock.advance(1.9)
    await ada.settle()
    assert not ada.seen("round_started", round=2)
    clock.advance(0.2)
    await ada.sees("round_started", round=2)


async def test_rounds_that_differ_only_in_unseen_cards_look_the_same(site):
    guest, looks = await new_guest(), []
    for unseen in ("D9 C2 C3", "C6 DK DQ"):
        code = await new_table(game="blackjack", seats=2, deck=cards(f"S10 H8 S7 {unseen}"), seed=1)
        ada = await site.sit(code, guest)
        await ada.do("start")
        await ada.sees("turn")
        late = await site.connect(code)
        routes = [
            f"/t/{code}/watch",
            f"/api/tables/{code}",
            f"/api/tables/{code}/rounds",
            f"/api/tables/{code}/rounds/1",
        ]
        routes += [f"/api/tables/{code}/rounds.csv", f"/api/tables/{code}/rounds.json"]
        pages = [(await site.http.get(route)).text for route in routes]
        look = "\n".join([*ada.texts, *late.texts, *pages])
        spaced = " ".join(code[at : at + 3] for at in (0, 3, 6))
        looks.append(look.replace(code, "").replace(spaced, "").replace(ada.table["commitment"], ""))
        await ada.move("stand")
        assert (await ada.sees("reveal"))["card"] == cards(unseen)[0]
    assert looks[0] == looks[1]


async def test_randomness_goes_into_the_round_that_it_names(two_sites):
    here, there = two_sites
    code = await new_table()
    ada, bo = await here.sit(code, "Ada"), await there.sit(code, "Bo")
    cy = await there.connect(code, await new_guest("Cy"))
    promised, mine, other = ada.table["commitment"], "a" * 64, "b" * 64
    for _ in range(2):
        await ada.do("contribute", commitment=promised, value=mine)
    assert await ada.refused("contribute", commitment=promised, value=other) == "already_contributed"
    assert await cy.refused("contribute", commitment=promised, value=other) == "not_seated"
    await ada.do("start")
    assert await bo.refused("contribute", commitment=promised, value=other) == "too_late"
    await ada.do("contribute", commitment=promised, value=mine)
    start = await ada.sees("round_started")
    assert (start["commitment"], start["contributions"]) == (promised, [{"id": ada.id, "value": mine}])
    assert ada.table["commitment"] != promised
    seed = (await play_out(ada, bo))["seed"]
    assert sum(seed in text for text in ada.texts) == 1


async def test_everyone_bets_at_once_and_chips_follow_the_guest(site, clock):
    code = await new_table(game="blackjack", options={"chips": True}, turn_seconds=10, seed=3)
    ada, bo = await site.sit(code, "Ada"), await site.sit(code, "Bo")
    await ada.do("start")
    assert [turn["seat"] for turn in ada.open_turns] == [1, 2]
    for amount in (11, -10, 8, 502, None):
        assert await bo.refused("move", round=1, turn=2, move="bet", amount=amount) == "bad_amount"
    assert await bo.refused("move", round=1, turn=2, move="bet", amount=10.5) == "bad_field"
    clock.advance(6)
    await bo.move("bet", amount=500)
    clock.advance(4)  # one clock for all: Bo's bet did not restart it
    await bo.sees("moved", seat=1, move="sit_out", by="clock")
    [settled] = (await play_out(bo))["settlements"]
    assert settled["net"] != 0
    await bo.do("leave")
    await bo.do("sit")
    assert (bo.player["balance"], ada.player["balance"]) == (1000 + settled["net"], 1000)


@pytest.mark.parametrize(("company", "brisk", "seconds"), [(0, False, 5), (0, True, 1.25), (1, True, 5)])
async def test_a_brisk_table_deals_faster_only_to_someone_alone(site, clock, company, brisk, seconds):
    code = await new_table(deck=LOW, game="blackjack", pace_ms=1000, brisk=brisk)
    ada, *_ = [await site.sit(code, f"P{number}") for number in range(1 + company)]
    await ada.do("start")
    began = clock.now()
    while await ada.settle() or not ada.open_turns:
        await clock.run(0.25)
    assert clock.now() - began == seconds


async def test_net_winnings_leave_refills_out(site):
    code = await new_table(game="blackjack", options={"chips": True})
    guest = await new_guest()
    table = await Table.objects.aget(code=code)
    await Member.objects.acreate(table=table, guest_id=guest["id"], tab={"balance": 4}, net=-996)
    ada = await site.sit(code, guest)
    assert [each.get("dealt_in") for each in ada.table["players"]] == [None, False, None]
    await ada.do("start")
    mine, computer = (await play_out(ada))["settlements"]
    await ada.settle()
    assert mine["refill"] == 996
    nets = [mine["net"] - 996, computer["net"], None]
    assert [each.get("net") for each in ada.table["players"]] == nets
    assert ada.table["players"][1]["dealt_in"]
    text = (await site.http.get(f"/api/tables/{code}/scoreboard.csv")).content.decode("utf-8-sig")
    heading, *rows = csv.reader(text.splitlines())
    assert heading == ["name", "kind", "id", "wins", "balance", "net"]
    assert [row[-1] for row in rows if row[0] == "Ada"] == [str(nets[0])]
