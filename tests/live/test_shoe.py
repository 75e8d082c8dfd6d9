"""A shoe at a live table, through all that can happen between two cards."""

from itertools import pairwise

from engine.shoe import cards_left
from engine.verify import verify
from tables.models import Table
from tables.protocol.commands import Arrange, Void
from tests.engine.shoes import face_up
from tests.support.live import cards, new_guest, new_table, play_out

SHOE = {"game": "blackjack", "seats": 2, "options": {"decks": 2, "penetration": 75}}


async def begin(client):
    number = client.table["rounds"] + 1
    await client.do("start", round=number)
    return await client.sees("round_started", round=number)


async def play(client):
    start = await begin(client)
    await play_out(client)
    return start


async def proved(site, code):
    """Every stored round's events, once each has been held to the one before."""
    stored = [each["events"] for each in (await site.http.get(f"/api/tables/{code}/rounds.json")).json()]
    links = [verify(events, before).shoe for before, events in pairwise([None, *stored])]
    assert "unseen" not in links
    return stored


async def test_it_outlives_its_server_between_rounds_and_in_one(open_site):
    guest, code, site = await new_guest(), await new_table(**SHOE), open_site()
    await play(await site.sit(code, guest))
    await site.close()
    site = open_site()
    ada = await site.connect(code, guest)
    await begin(ada)
    await ada.sees("turn", round=2)
    await site.close()
    site = open_site()
    ada = await site.connect(code, guest)
    await play_out(ada)
    third = await play(ada)
    first, second, _ = await proved(site, code)
    assert cards_left(third) == 104 - len(face_up(first + second))


async def test_a_void_round_an_arranged_one_and_a_change_of_rules(site):
    host = await new_guest()
    code = await new_table(host, **SHOE, seed=1)
    ada = await site.sit(code, host)
    await begin(ada)
    await ada.sees("turn")
    await site.node.ask(code, Void(round=1))
    await ada.sees("round_ended")
    await site.node.ask(code, Arrange(deck=cards("SK S9 SQ S8")))
    arranged, after = await play(ada), await play(ada)
    assert (arranged["arranged"], cards_left(arranged), cards_left(after)) == (True, 101, 101)

    await ada.do("configure", seats=3)
    assert "shuffled" not in (await play(ada))["shoe"]
    await ada.do("configure", options={"hit_soft_17": True})
    assert (await play(ada))["shoe"]["shuffled"] == "changed"
    await ada.do("configure", options={"penetration": 0})
    assert "shoe" not in await play(ada)
    await ada.do("configure", options={"penetration": 75})
    assert cards_left(await play(ada)) == 104
    assert len(await proved(site, code)) == 7


async def test_a_restored_table_says_why_it_shuffles(open_site):
    guest, code, site = await new_guest(), await new_table(**SHOE), open_site()
    await play(await site.sit(code, guest))
    await site.close()
    await Table.objects.filter(code=code).aupdate(spoiled_rounds=[2])
    site = open_site()
    ada = await site.connect(code, guest)
    assert (await begin(ada))["shoe"]["shuffled"] == "restored"
    assert cards_left(await ada.sees("round_started", round=3)) == 104
    await play_out(ada)
    assert ["void" in events[-1] for events in await proved(site, code)] == [False, True, False]
