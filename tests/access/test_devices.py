"""Personal links, and signing devices out."""

import re

from tables.lib.limits import Limits
from tables.models import Token
from tests.access.helpers import ask, personal_key, refusal, sign_in
from tests.admin.operator import admin_log, logged_in
from tests.support.live import new_guest, new_table

PHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Version/18.0 Safari/604.1"
)
GONE = (404, "no_such_key")


async def devices(site, guest):
    return (await ask(site, guest, "GET", "guests/me/devices")).json()


async def test_a_link_works_again_and_again_until_it_is_replaced(site):
    ada = await new_guest()
    key = await personal_key(site, ada)
    assert key not in str([row async for row in Token.objects.values()])
    assert (await ask(site, None, "POST", "guests/key-owner", key=key)).json()["name"] == "Ada"
    assert len((await devices(site, ada))["devices"]) == 1
    for _ in range(2):
        phone = site.browser()
        signed = (await phone.post("/api/guests/sign-in", json={"key": key})).json()
        assert (await phone.get("/api/guests/me")).json()["id"] == signed["id"] == ada["id"]
    # Neither kind of secret does the other's work.
    assert refusal(await ask(site, {"token": key}, "GET", "guests/me")) == (401, "bad_token")
    assert refusal(await sign_in(site, ada["token"])) == GONE
    assert refusal(await sign_in(site, key, Origin="https://elsewhere.test")) == (403, "cross_site")

    newer = await personal_key(site, signed)
    assert (refusal(await sign_in(site, key)), (await sign_in(site, newer)).status_code) == (GONE, 200)
    await ask(site, ada, "DELETE", "guests/me/key")
    assert (refusal(await sign_in(site, newer)), (await devices(site, ada))["link_made"]) == (GONE, None)
    last = await personal_key(site, ada)
    await ask(site, ada, "DELETE", "guests/me")
    assert (refusal(await sign_in(site, last)), await Token.objects.acount()) == (GONE, 0)


async def test_a_guesser_is_slowed_and_locks_nobody_out(open_site):
    site = open_site(limits=Limits(wrong_codes_per_10min=2))
    key = await personal_key(site, await new_guest())
    assert [(await sign_in(site, "A" * 32)).status_code for _ in range(3)] == [404, 404, 429]
    assert (await sign_in(site, key)).status_code == 200


async def test_signing_a_device_out_closes_its_sockets_in_every_process(two_sites):
    here, there = two_sites
    laptop, bo, code = await new_guest(), await new_guest("Bo"), await new_table()
    key = await personal_key(here, laptop)
    phone = (await sign_in(here, key, **{"User-Agent": PHONE})).json()
    stays = await there.connect(code, laptop)
    sockets = [await site.connect(code, phone) for site in two_sites]
    transfer = (await ask(here, phone, "POST", "guests/me/transfer")).json()["code"]
    own, other = (await devices(here, laptop))["devices"]
    assert (own["current"], other["current"], other["browser"], other["system"]) == (
        True,
        False,
        "Safari",
        "iPhone",
    )

    route = f"guests/me/devices/{other['id']}"
    assert refusal(await ask(here, bo, "DELETE", route)) == (404, "no_such_device")
    assert (await ask(here, laptop, "DELETE", route)).status_code == 204
    assert [await each.closed() for each in sockets] == [4000, 4000]
    assert await (await there.connect(code, phone)).closed() == 4401
    assert refusal(await ask(here, None, "POST", "guests/transfer", code=transfer)) == (404, "no_such_code")

    tablet = await there.connect(code, (await sign_in(here, key)).json())
    await ask(here, laptop, "DELETE", "guests/me/devices")
    assert await tablet.closed() == 4000
    await stays.do("sit")


async def test_a_token_from_version_1_is_described_when_it_is_next_used(site):
    ada = await new_guest()
    await Token.objects.aupdate(created=None, last_seen=None)
    headers = {"Cookie": f"simple_jack_guest={ada['token']}", "User-Agent": PHONE}
    await site.browser().get("/", headers=headers)
    [device] = (await devices(site, ada))["devices"]
    assert (device["system"], device["created"], bool(device["last_seen"])) == ("iPhone", None, True)


async def test_the_operator_issues_a_new_link_and_that_is_logged(site, closed, caplog):
    ada = await new_guest()
    old, stolen = await personal_key(site, ada), await site.connect(await new_table(), ada)
    order = f"/admin/tables/guest/{ada['id']}/link/"
    manager = await logged_in(site, "manager", group="Floor manager")
    assert (await manager.post(order, post="yes")).status_code == 403
    shown = await (await logged_in(site)).submit(order, sign_out="on")
    [key] = re.findall(r"http://testserver/me#(\w+)", shown.text)
    assert await stolen.closed() == 4000
    assert (refusal(await sign_in(site, old)), (await sign_in(site, key)).json()["id"]) == (GONE, ada["id"])
    entry = f"Guest {ada['id']}: Issued a new personal link. Signed out their devices."
    assert (await admin_log(), entry in caplog.text, key in caplog.text) == ([entry], True, False)
