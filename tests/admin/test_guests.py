import pytest
from asgiref.sync import sync_to_async
from django.apps import apps
from django.core import serializers

from tables.models import ChatLine, Guest
from tables.protocol.frames import CloseCode
from tests.admin.operator import admin_log, page_of, said
from tests.support.live import cards, new_guest, new_table


def guest_page(guest_id):
    return f"/admin/tables/guest/{guest_id}/"


async def test_a_new_name_reaches_the_table(boss, live):
    url = f"{guest_page(live.ada.id)}change/"
    assert "belongs to the Dealer" in said(await boss.submit(url, name="dealer"), "form")
    assert await boss.order(url, name="Grace") == "Grace: Saved."
    for page in (url, f"{guest_page(live.ada.id)}history/", "/admin/admin/logentry/"):
        assert f"Guest {live.ada.id[:8]}" not in (await boss.get(page)).text
    await live.ada.until(lambda: live.ada.player["name"] == "Grace")
    assert await admin_log() == [f"Guest {live.ada.id}: Changed Name."]


async def test_a_ban_closes_their_sockets_until_it_is_lifted(site, boss, live):
    guest = await new_guest("Mallory")
    sockets = [await site.sit(live.code, guest), await site.connect(await new_table(), guest)]
    await boss.order(f"{guest_page(guest['id'])}ban/")
    assert [await each.closed() for each in sockets] == [CloseCode.BANNED] * 2
    await live.ada.until(lambda: all(each.get("id") != guest["id"] for each in live.ada.table["players"]))
    assert await (await site.connect(live.code, guest)).closed() == CloseCode.BANNED
    await boss.order(f"{guest_page(guest['id'])}unban/")
    assert (await site.sit(live.code, guest)).player


@sync_to_async
def whole_database():
    return serializers.serialize("json", [row for model in apps.get_models() for row in model.objects.all()])


async def test_an_erased_name_is_nowhere_not_even_in_the_admins_log(site, boss):
    code = await new_table(game="blackjack", seats=2, deck=cards("SK H5 SA D9"))
    player = await site.sit(code, "Zebedee")
    await player.do("start")
    assert "Zebedee" in (await player.sees("round_ended"))["banner"]
    for text in ("I am Zebedee", "Zebedee is my name"):
        await player.do("say", text=text)
    await boss.order(f"/admin/tables/chatline/{(await ChatLine.objects.afirst()).pk}/delete/")
    await boss.order(f"{await page_of(code)}notice/", text="Behave, Zebedee")
    await boss.order(f"{guest_page(player.id)}change/", name="Zebedee II")
    await boss.order(f"{await page_of(code)}remove/", guest=player.id)
    await boss.order(f"{guest_page(player.id)}ban/")
    assert "Zebedee" in await whole_database()
    await boss.order(f"{guest_page(player.id)}erase/")
    assert len(await admin_log()) == 6
    assert "Zebedee" not in await whole_database()
    assert (await boss.post(f"{guest_page(player.id)}change/", name="Back")).status_code == 403
    assert (await Guest.objects.aget()).erased


async def test_a_deleted_line_leaves_every_screen(site, boss, live):
    for text in ("rude", "polite"):
        await live.ada.do("say", text=text)
    line = await ChatLine.objects.aget(text="rude")
    asking = await boss.post("/admin/tables/chatline/", action="delete", _selected_action=line.pk, index=0)
    assert "Deleted the line" in said(await boss.send(asking), "success")
    await live.ada.sees("line_deleted", line=line.key)
    latecomer = await site.connect(live.code)
    assert [each["text"] for each in latecomer.frames[0]["chat"]] == ["polite"]
    assert await ChatLine.objects.acount() == 1


@pytest.mark.parametrize("by", ["themselves", "the operator"])
async def test_a_ban_outlasts_an_erase_and_lifting_it_then_signs_them_out(site, boss, by):
    code, browser = await new_table(), site.browser()
    browser.headers["Origin"] = str(browser.base_url).rstrip("/")
    guest = (await browser.post("/api/guests", json={"name": "Mallory"})).json()
    transfer = (await browser.post("/api/guests/me/transfer")).json()["code"]
    await boss.order(f"{guest_page(guest['id'])}ban/")
    if by == "themselves":
        assert (await browser.delete("/api/guests/me")).status_code == 204
    else:
        await boss.order(f"{guest_page(guest['id'])}erase/")
    assert "Mallory" not in await whole_database()
    assert (await browser.post("/api/guests", json={"name": "Again"})).json()["code"] == "banned"
    assert await (await site.connect(code, guest)).closed() == CloseCode.BANNED
    assert (await browser.post("/api/guests/transfer", json={"code": transfer})).is_client_error

    await boss.order(f"{guest_page(guest['id'])}unban/")
    assert (await browser.get("/api/visitor")).json() == {"guest": None}
    assert (await browser.post("/api/guests", json={"name": "Again"})).status_code == 201
