"""Permissions, and throttled logins."""

from datetime import timedelta

from axes.models import AccessAttempt
from django.db.models import F

from tables.models import ChatLine, Table
from tests.admin.operator import Operator, admin_log, logged_in, new_staff, said

VIEWING = ["view_table", "view_guest", "view_round", "view_chatline"]


async def every_order(live):
    await live.ada.do("say", text="hello")
    guest = f"/admin/tables/guest/{live.ada.id}/"
    return {
        **{name: f"{live.page}{name}/" for name in ("change", "pause", "resume", "notice", "void", "remove")},
        **{name: f"{live.page}{name}/" for name in ("arrange", "shuffle", "close", "delete")},
        **{name: f"{guest}{name}/" for name in ("ban", "unban", "erase")},
        "rename": f"{guest}change/",
        "add": "/admin/tables/table/add/",
        "notice to all": "/admin/tables/table/notice/",
        "delete line": f"/admin/tables/chatline/{(await ChatLine.objects.aget()).pk}/delete/",
    }


async def test_someone_who_may_only_view_can_give_no_order(site, live):
    viewer = await logged_in(site, permissions=VIEWING)
    for url in (await every_order(live)).values():
        assert (await viewer.post(url, post="yes")).status_code == 403, url
    key = (await Table.objects.aget()).pk
    for action in ("pause", "close", "delete", "delete_selected"):
        await viewer.post("/admin/tables/table/", action=action, _selected_action=key, post="yes")
    page = (await viewer.get(f"{live.page}change/")).text
    assert "<iframe" in page
    assert f"{live.page}pause/" not in page
    assert await admin_log() == []
    await live.ada.move("stand")


async def test_a_floor_manager_moderates_but_cannot_delete(site, live):
    manager = await logged_in(site, group="Floor manager")
    orders = await every_order(live)
    refused = {name for name, url in orders.items() if (await manager.http.get(url)).status_code == 403}
    assert refused == {"delete", "erase", "add", "arrange", "shuffle"}
    key = (await Table.objects.aget()).pk
    response = await manager.post("/admin/tables/table/", action="delete", _selected_action=key, post="yes")
    assert not said(response, "success")
    assert (await manager.http.get("/admin/auth/user/")).status_code == 403
    await manager.order(orders["pause"])
    await live.ada.until(lambda: live.ada.table["paused"])


async def test_an_order_needs_a_login_and_a_csrf_token(site, boss, live):
    stranger = Operator(site.browser())
    await stranger.get("/admin/login/")
    for url in (await every_order(live)).values():
        assert (await stranger.post(url, post="yes")).url.path == "/admin/login/"
    assert (await boss.http.post(f"{live.page}pause/")).status_code == 403
    assert await admin_log() == []


async def test_five_failed_logins_lock_out_that_network_for_a_while(site):
    await new_staff("boss")

    async def log_in(address, *password):
        response = await Operator(site.browser(address)).log_in("boss", *password)
        return response.url.path == "/admin/" or response.status_code

    assert [await log_in(f"2001:db8::{n}", "wrong") for n in range(4)] == [200] * 4
    assert await log_in("2001:db8::5") is True
    assert await log_in("2001:db8::6", "wrong") == 429
    assert await log_in("2001:db8::7") == 429
    assert await log_in("192.0.2.1") is True
    await AccessAttempt.objects.aupdate(attempt_time=F("attempt_time") - timedelta(minutes=15))
    assert await log_in("2001:db8::7") is True
