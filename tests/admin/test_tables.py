"""Each of the operator's orders, against a live table."""

import logging

import pytest

from tables.admin import table_orders
from tables.models import ChatLine, Play, Round, Table
from tables.protocol.frames import CloseCode
from tables.records import housekeeping
from tests.admin.operator import admin_log, logged_in, page_of, said
from tests.support.live import cards, new_guest, new_table, play_out

LIST = "/admin/tables/table/"


async def test_a_standing_table_is_opened_under_a_chosen_code(site, boss):
    await boss.order(f"{LIST}add/", code="fri day", game="blackjack", blackjack_decks=6, listed=None)
    table = (await site.sit("FRIDAY", "Ada")).table
    assert (table["game"], table["seats"], table["options"]["decks"]) == ("blackjack", 4, 6)
    assert (table["listed"], table["host"], table["turn_seconds"]) == (False, None, 30)
    assert (await Table.objects.aget()).standing
    assert await admin_log() == ["FRIDAY: Added."]


async def test_a_table_with_no_chosen_code_gets_a_random_one(boss):
    await boss.order(f"{LIST}add/", game="duel")
    table = await Table.objects.aget()
    assert (len(table.code), table.seats) == (9, 2)


async def test_a_table_that_cannot_be_is_refused_with_the_reason(boss):
    taken = await new_table()
    for fields, reason in [
        ({"code": taken.lower()}, "already exists"),
        ({"code": "a/b"}, "3 to 32 letters and digits"),
        ({"game": "duel", "seats": 5}, "exactly 2 seats"),
        ({"pace_ms": 5001}, "5000"),
        ({"turn_seconds": 0}, "greater than or equal to 1"),
        ({"blackjack_decks": 9}, "8"),
    ]:
        assert reason in said(await boss.submit(f"{LIST}add/", **fields), "form")
    assert await Table.objects.acount() == 1


async def test_settings_change_from_the_next_round(boss, live):
    told = await boss.order(f"{live.page}change/", game="duel", turn_seconds="")
    assert "when this one ends" in told
    await live.ada.until(lambda: live.ada.table["next_settings"])
    assert (live.ada.table["game"], live.ada.table["turn_seconds"]) == ("blackjack", 30)
    await play_out(live.ada)
    await live.ada.until(lambda: live.ada.table["game"] == "duel")
    assert (live.ada.table["seats"], live.ada.table["turn_seconds"]) == (2, None)
    assert await admin_log() == [f"{live.code}: Changed Game and Clock."]


async def test_saving_a_stale_page_keeps_what_the_host_has_changed_since(site, boss):
    guest = await new_guest()
    code = await new_table(guest, game="blackjack")
    host = await site.sit(code, guest)
    page = await boss.get(f"{await page_of(code)}change/")
    await host.do("configure", seats=6, locked=True, options={"decks": 4})
    assert said(await boss.send(page, chat=None, blackjack_chips="on"), "success")
    await host.until(lambda: not host.table["chat"])
    assert (host.table["seats"], host.table["locked"]) == (6, True)
    assert (host.table["options"]["decks"], host.table["options"]["chips"]) == (4, True)


async def test_the_cap_and_the_clock_do_as_their_boxes_say(site, boss):
    await boss.order(f"{LIST}add/", code="CAPPED", seats=2, fixed_seats="on", clock_chosen="on")
    ada = await site.sit("CAPPED", "Ada")
    assert (ada.table["free_seats"], ada.table["clock_chosen"]) == (0, True)
    page = f"{await page_of('CAPPED')}change/"
    await boss.order(page, fixed_seats=None, clock_chosen=None)
    await boss.order(page, turn_seconds=60)
    table = (await ada.sync())["table"]
    assert (table["free_seats"], table["turn_seconds"], table["clock_chosen"]) == (4, 60, False)


async def test_pause_is_stored_and_resume_lifts_it(boss, live, caplog):
    caplog.set_level(logging.INFO, "tables")
    await boss.order(f"{live.page}pause/")
    assert await live.ada.refused("move", round=1, turn=1, move="stand") == "paused"
    assert (await Table.objects.aget()).paused == "operator"
    assert f"table {live.code} round 1: Paused." in caplog.text
    await boss.order(f"{live.page}resume/")
    await live.ada.move("stand")
    assert [entry.split()[1] for entry in await admin_log()] == ["Paused.", "Resumed."]


async def test_looking_at_an_order_does_not_give_it(boss, live):
    for order in table_orders.ORDERS:
        await boss.get(f"{live.page}{order.name}/?post=yes&round=1&text=hello")
    assert await admin_log() == []
    await live.ada.move("stand")


async def test_void_ends_the_round(boss, live):
    await boss.order(f"{live.page}void/")
    assert "operator" in (await live.ada.sees("round_ended"))["void"]
    assert await admin_log() == [f"{live.code}: Voided round 1."]
    assert "No round is being played" in (await boss.get(f"{live.page}void/")).text


async def test_a_slow_void_spares_the_next_round(boss, live):
    page = await boss.get(f"{live.page}void/")
    await play_out(live.ada)
    await boss.order(f"{live.page}arrange/", deck="S2 H2 C2 D2 S3 H3 C3 D3 S4")
    await live.ada.do("start")
    await live.ada.sees("turn", round=2)
    assert "That round is not being played" in (await boss.send(page)).text
    assert not await Round.objects.filter(void=True).aexists()


async def test_a_removed_player_is_told_and_cannot_sit_again(boss, live):
    assert await boss.order(f"{live.page}remove/", guest=live.ada.id) == f"Table {live.code}: Removed Ada."
    for log in (f"{live.page}history/", "/admin/admin/logentry/"):
        assert "Removed Ada." in (await boss.get(log)).text
    assert "operator removed you" in (await live.ada.sees("unseated"))["message"]
    assert await live.ada.refused("sit") == "removed"
    assert await admin_log() == [f"{live.code}: Removed guest {live.ada.id}."]


async def test_closing_ends_play_and_later_orders_are_reported_as_not_done(boss, live):
    settings = await boss.get(f"{live.page}change/")
    await boss.order(f"{live.page}close/")
    await live.ada.until(lambda: live.ada.table["state"] == "closed")
    response = await boss.post(f"{live.page}pause/")
    assert "Not done. This table has been closed." in said(response, "error")
    assert not said(response, "success")
    assert (await admin_log())[-1] == f"{live.code}: Pause: Not done. This table has been closed."
    assert (await boss.send(settings, seats=5)).status_code == 403


async def _add_history(code, count):
    table = await Table.objects.aget(code=code)
    fields = {"table": table, "game": table.game, "with_people": True, "opening": {"seats": []}}
    await Round.objects.abulk_create(Round(number=number, **fields) for number in range(1, count + 1))
    await Table.objects.filter(code=code).aupdate(rounds=count + 1)


async def test_deleting_sends_everyone_away_and_leaves_nothing(boss, live, clock):
    await live.ada.do("say", text="hello")
    await boss.order(f"{live.page}delete/")
    assert await clock.run_until(live.ada.closed()) == CloseCode.NO_SUCH_TABLE
    assert [await model.objects.acount() for model in (Table, Round, Play, ChatLine)] == [0] * 4
    assert await admin_log() == [f"{live.code}: Deleted."]


async def test_a_long_history_is_deleted_in_batches_and_an_unfinished_job_says_so(boss, monkeypatch):
    code = await new_table()
    await _add_history(code, housekeeping.BATCH + 7)
    page = await page_of(code)
    with monkeypatch.context() as patch:
        patch.setattr(table_orders, "DELETING_SECONDS", -1)
        assert "7 of its rounds are left" in said(await boss.submit(f"{page}delete/"), "error")
    await boss.order(f"{page}delete/")
    assert not await Round.objects.aexists()


async def test_a_notice_goes_to_one_table_or_to_all(site, boss, live):
    other = await site.connect(await new_table())
    asleep = await new_table()
    await boss.order(f"{live.page}notice/", text="Just <b>you</b>\u202e")
    assert "to 2 tables" in await boss.order(f"{LIST}notice/", text="Everyone")
    for viewer in (live.ada, other):
        await viewer.sees("notice", text="Everyone")
    assert [each["text"] for each in live.ada.seen("notice")] == ["Just <b>you</b>", "Everyone"]
    assert len(other.seen("notice")) == 1
    assert asleep not in site.node.supervisor.actors
    assert await admin_log() == [f"{live.code}: Sent a notice.", "All tables: Sent a notice to 2 tables."]
    assert "nothing to say" in said(await boss.submit(f"{LIST}notice/", text="\u200b"), "form")


@pytest.mark.parametrize(
    "pasted", ["SK, H5, SA\r\nD9", "K♠ 5♥ A♠ 9♦", '["Spades-King", "Hearts-5", "Spades-Ace", "Diamonds-9"]']
)
async def test_an_arranged_deck_is_dealt_openly_and_counts_for_nothing(site, boss, pasted):
    code = await new_table(game="blackjack", seats=2)
    ada = await site.sit(code, "Ada")
    await boss.order(f"{await page_of(code)}arrange/", deck=pasted)
    await ada.until(lambda: ada.table["arranged"])
    await ada.do("start")
    end = await ada.sees("round_ended")
    assert ada.seen("round_started")[0]["arranged"]
    assert (end["hands"][0]["cards"], end["winners"]) == (cards("SK SA"), [1])
    assert (await ada.sync())["table"]["players"][0]["wins"] == 0
    assert not (await Play.objects.aget()).counted


async def test_a_bad_deck_is_refused_and_a_good_one_can_be_dropped(boss, live):
    url = f"{live.page}arrange/"
    assert "Entry 2 repeats" in said(await boss.submit(url, deck="SK SK"), "form")
    assert "Entry 2" in said(await boss.submit(url, deck="SK, S1X"), "form")
    assert "too short to deal to 3 seats" in said(await boss.submit(url, deck="S2 H2 C2 D2 S3"), "form")
    assert not (await live.ada.sync())["table"]["arranged"]
    assert "may run out" in (await boss.submit(url, deck="S2 H2 C2 D2 S3 H3 C3 D3")).text
    await live.ada.until(lambda: live.ada.table["arranged"])
    await boss.order(f"{live.page}shuffle/")
    await live.ada.until(lambda: not live.ada.table["arranged"])


async def test_save_says_what_it_did_to_an_arranged_deck(boss):
    code = await new_table(game="blackjack", seats=2, deck=cards("SK H5 SA D9"))
    url = f"{await page_of(code)}change/"
    for fields, warning, is_kept in [
        ({"pace_ms": 5}, "", True),
        ({"seats": 3}, "too short to deal", True),
        ({"blackjack_decks": 2}, "deck was dropped", False),
        ({"blackjack_decks": 3}, "", False),
    ]:
        told = said(await boss.submit(url, **fields), "warning")
        assert (warning in told, bool(told)) == (True, bool(warning))
        assert ((await Table.objects.aget()).next_deck is not None) == is_kept
    assert sum("deck was dropped" in entry for entry in await admin_log()) == 1


async def test_only_those_who_may_see_a_table_can_follow_it(site, boss, live):
    assert "Ada" in (await boss.get(f"{live.page}now/")).text
    assert (await site.http.get(f"{live.page}now/")).status_code == 302
    clerk = await logged_in(site, "clerk", permissions=["view_round"])
    assert (await clerk.http.get(f"{live.page}now/")).status_code == 403


async def test_a_deck_arranged_for_a_coming_game_outlasts_the_change_to_it(boss, live):
    await boss.order(f"{live.page}change/", game="duel")
    await boss.order(f"{live.page}arrange/", deck="SK SA H2 H3")
    await play_out(live.ada)
    table = (await live.ada.sync())["table"]
    assert (table["game"], table["arranged"]) == ("duel", True)


async def test_an_action_on_the_list_reports_each_table(site, boss, live):
    closed = await new_table()
    await boss.order(f"{await page_of(closed)}close/")
    keys = [key async for key in Table.objects.values_list("pk", flat=True)]
    asking = await boss.post(LIST, action="notice", _selected_action=keys, index=0)
    response = await boss.send(asking, text="Last orders")
    await live.ada.sees("notice", text="Last orders")
    assert said(response, "success") == f"Table {live.code}: Sent a notice."
    assert said(response, "error") == f"Table {closed}: Not done. This table has been closed."


async def test_a_table_that_does_not_answer_is_not_reported_as_done(site, boss, live, clock, monkeypatch):
    monkeypatch.setattr(site.node.supervisor.actors[live.code], "post", lambda envelope: None)
    for response in (
        await clock.run_until(boss.post(f"{live.page}pause/")),
        await clock.run_until(boss.submit(f"{live.page}change/", seats=5)),
    ):
        assert "may not have taken effect" in said(response, "error")
        assert not said(response, "success")
    assert live.code in said(await clock.run_until(boss.submit(f"{LIST}notice/", text="Hello")), "warning")
    assert ["did not answer" in entry for entry in await admin_log()] == [True] * 3


async def test_the_list_shows_searches_and_filters(site, boss, live):
    duel = await new_table(game="duel", seats=2, listed=False)
    await Table.objects.filter(code=duel).aupdate(owner="a dead process", spectators=9)
    await Table.objects.filter(code=live.code).aupdate(spectators=3)
    page = (await boss.get(f"{LIST}?o=-5")).text
    assert page.index('"field-watching">3<') < page.index('"field-watching">0<')
    assert f'href="/t/{live.code}/watch"' in page
    for query, wanted in [
        ("q=ada", live.code),
        (f"q={duel[:4].lower()} {duel[4:]}", duel),
        ("state=playing", live.code),
        ("game=duel", duel),
        ("kind=unlisted", duel),
    ]:
        page = (await boss.get(f"{LIST}?{query}")).text
        assert [code for code in (live.code, duel) if f"/t/{code}/watch" in page] == [wanted]


async def test_orders_reach_a_table_that_another_node_owns(two_sites):
    owner, other = two_sites
    code = await new_table()
    ada = await owner.sit(code, "Ada")
    boss = await logged_in(other)
    await boss.order(f"{await page_of(code)}pause/")
    await ada.until(lambda: ada.table["paused"] == "operator")
    await boss.order(f"{LIST}notice/", text="Hello")
    await ada.sees("notice", text="Hello")
    assert not other.node.supervisor.actors
