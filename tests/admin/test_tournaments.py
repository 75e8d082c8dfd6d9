"""Tournaments in the admin, and what their tables, guests and rounds refuse there."""

import html
import re

import pytest
from django.utils.html import strip_tags

from tables.models import Round, Table, Tournament
from tests.admin.operator import admin_log, logged_in, page_of, said
from tests.support.tournaments import DatedClock, Night

LIST = "/admin/tables/tournament/"
ORDERS = ("pause", "resume", "remove", "cancel")


@pytest.fixture
def clock():
    return DatedClock()


@pytest.fixture
async def night(site):
    """In its first heat, with two entrants at one table and one at another."""
    night = await Night.open(site, entrants=3, game="blackjack", heats=1, turn_seconds=300)
    await night.do("POST", "/start")
    night.page = f"{LIST}{(await Tournament.objects.aget()).pk}/"
    return night


def text_of(response):
    return " ".join(html.unescape(strip_tags(response.text.replace("><", "> <"))).split())


def links(response, text):
    return [html.unescape(url) for url in re.findall(f'<a href="([^"]*)">{text}</a>', response.text)]


def offered(response):
    return re.findall(r'class="button[^>]*>([^<]*)<', response.text)


async def finish(night):
    await night.play_stage(*night.guests)
    await night.until(phase="break")
    await night.do("POST", "/end-break")
    finalists = {each["id"] for each in (await night.until(phase="final"))["finalists"]}
    await night.play_stage(*(each for each in night.guests if each["id"] in finalists))
    return await night.until(state="finished")


async def test_the_list_and_the_page_follow_a_tournament_and_lead_to_its_parts(site, boss, night):
    other = await Night.open(site)
    for url in (LIST, f"{LIST}now/"):
        listed = text_of(await boss.get(url))
        assert f"{night.code} Playing Heat 1 of 1 3 2 Blackjack" in listed
        assert f"{other.code} Not started - 0 0 Simple Jack" in listed
    for query in (
        "state=playing",
        "q=guest+2",
        f"q={night.code}",
        f"entrants__guest={night.guests[0]['id']}",
    ):
        found = text_of(await boss.get(f"{LIST}now/?{query}"))
        assert (night.code in found, other.code in found) == (True, False), query
    info = await finish(night)
    page = await boss.get(f"{night.page}now/")
    assert f"Champion {info['standings'][0]['name']}" in text_of(page)
    assert offered(page) == []
    for stage, tables, rounds in zip(
        info["stages"], links(page, "Its tables"), links(page, "Its rounds"), strict=True
    ):
        for url in (tables, rounds):
            shown = (await boss.get(url)).text
            codes = {code async for code in Table.objects.values_list("code", flat=True) if code in shown}
            assert codes == {each["code"] for each in stage["tables"]}
    everyone = text_of(await boss.get(links(page, "Everyone who entered")[0]))
    assert "3 guests" in everyone


async def test_each_order_reaches_the_tables_and_the_log(boss, night):
    guest = night.guests[0]
    [client] = await night.go_to_tables(guest)
    assert offered(await boss.get(f"{night.page}now/")) == [
        "Pause",
        "Remove an entrant",
        "Cancel the tournament",
    ]
    await boss.order(f"{night.page}pause/")
    await night.clock.run_until(client.until(lambda: client.table["paused"] == "operator"))
    assert await night.refused("POST", "/pause", paused=False) == "paused"
    await boss.order(f"{night.page}resume/")
    await night.clock.run_until(client.until(lambda: not client.table["paused"]))
    assert "Removed Guest 1." in await boss.order(f"{night.page}remove/", guest=guest["id"])
    assert await night.refused("POST", "/readmit", guest=guest["id"]) == "removed_for_good"
    late = await boss.get(f"{night.page}cancel/")
    await boss.order(f"{night.page}cancel/")
    await night.clock.run_until(client.until(lambda: client.table["state"] == "closed"))
    assert "This tournament is over." in said(await boss.send(late), "error")
    assert [line.removeprefix(f"{night.code}: ").partition(".")[0] for line in await admin_log()] == [
        "Paused",
        "Resumed",
        f"Removed guest {guest['id']}",
        "Cancelled",
        "Cancel the tournament: Not done",
    ]


async def test_seeing_and_ordering_each_need_their_permission(site, night):
    pages = (LIST, f"{LIST}now/", f"{night.page}change/", f"{night.page}now/")
    outsider = await logged_in(site, "outsider", permissions=["view_table", "moderate_table"])
    viewer = await logged_in(site, "viewer", permissions=["view_tournament"])
    assert [(await outsider.http.get(url)).status_code for url in pages] == [403] * 4
    assert [offered(await viewer.get(url)) for url in pages] == [[]] * 4
    for staff in (outsider, viewer):
        for order in (*ORDERS, "change", "delete"):
            assert (await staff.post(f"{night.page}{order}/", post="yes")).status_code == 403
    assert await admin_log() == []
    await (await logged_in(site, "manager", group="Floor manager")).order(f"{night.page}pause/")


async def test_a_tournaments_table_offers_only_what_it_takes(boss, night):
    clients = await night.go_to_tables(*night.guests)
    await night.clock.run_until(clients[0].sees("turn"))
    page = await page_of(clients[0].table["code"])
    shown = await boss.get(f"{page}change/")
    assert offered(shown) == ["Send a notice", "Void the round"]
    assert links(shown, night.code) == [f"{night.page}change/"]
    assert "Heat 1 of 1, table" in text_of(shown)
    assert 'name="_save"' not in shown.text
    for order in ("pause", "remove", "arrange", "close", "delete"):
        asked = await boss.get(f"{page}{order}/")
        assert ("run by its tournament" in asked.text, offered(asked)) == (True, []), order
    await boss.order(f"{page}notice/", text="Last orders")
    await boss.order(f"{page}void/")
    await clients[0].sees("round_ended")


async def test_nothing_that_deletes_can_wreck_a_tournament_or_its_results(boss, night):
    async def try_to_delete_everything():
        keys = [key async for key in Table.objects.values_list("pk", flat=True)]
        for action in ("delete", "close"):
            answer = await boss.post("/admin/tables/table/", action=action, _selected_action=keys, post="yes")
            assert said(answer, "error").count("run by its tournament") == len(keys)
        rounds = [f"round/{key}" async for key in Round.objects.values_list("pk", flat=True)]
        for row in (*rounds, f"guest/{night.guests[0]['id']}"):
            assert (await boss.post(f"/admin/tables/{row}/delete/", post="yes")).status_code == 403

    await try_to_delete_everything()
    champion = (await finish(night))["champion"]
    results, rounds = await night.read(route="/results.json"), await Round.objects.acount()
    await try_to_delete_everything()
    await boss.order(f"/admin/tables/guest/{champion}/erase/")
    results[0]["name"] = "Someone"
    assert (await night.read(route="/results.json"), await Round.objects.acount()) == (results, rounds)
    assert "Champion Someone" in text_of(await boss.get(f"{night.page}change/"))


@pytest.mark.parametrize("order", ["erase", "ban"])
async def test_a_tournament_ends_though_a_guest_goes_in_the_middle_of_a_round(boss, night, order):
    [client] = await night.go_to_tables(gone := night.guests.pop())
    await night.clock.run_until(client.sees("turn"))
    await boss.order(f"/admin/tables/guest/{gone['id']}/{order}/")
    await night.play_stage(*night.guests)
    await night.until(phase="break")
    await night.do("POST", "/end-break")
    await night.play_stage(*night.guests)
    assert (await night.until(state="finished"))["champion"] in {each["id"] for each in night.guests}
    assert gone["name"] not in (await boss.get(f"{night.page}change/")).text


@pytest.mark.faulty  # Django logs a forbidden lookup
async def test_no_page_gives_away_a_hidden_bet_or_the_lot(boss, night):
    clients = await night.go_to_tables(*night.guests)
    client = next(each for each in clients if sum("id" in one for one in each.table["players"]) == 2)
    await night.clock.run_until(client.sees("turn"))
    stored = await Round.objects.aget(table__code=client.table["code"])
    table = await page_of(client.table["code"])
    urls = (f"{night.page}change/", f"{table}change/", f"/admin/tables/round/{stored.pk}/change/")
    before = [text_of(await boss.get(url)) for url in urls]
    await client.move("bet", amount=346)
    assert client.seen("moved", hidden=True)
    assert [text_of(await boss.get(url)) for url in urls] == before
    lot = (await Tournament.objects.aget()).lot
    assert lot not in (await boss.get(urls[0])).text
    for url in (
        f"{LIST}?lot__startswith=a",
        f"{LIST}now/?lot__startswith=a",
        "/admin/tables/table/?tournament__lot=a",
    ):
        assert (await boss.http.get(url)).status_code == 400
