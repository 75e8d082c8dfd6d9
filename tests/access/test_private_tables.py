"""A table that shuts out spectators, or keeps its chat to the seated."""

from tests.access.helpers import ask, cookies_of, refusal
from tests.admin.operator import logged_in
from tests.support.live import new_guest, new_table

SHUT_OUT = (403, "no_spectators")


async def test_only_the_host_the_seated_and_the_operator_see_the_table(two_sites):
    here, there = two_sites
    hal, ada, bo = [await new_guest(name) for name in ("Hal", "Ada", "Bo")]
    code = await new_table(hal, game="duel", seats=2)
    host, player = await here.connect(code, hal), await there.sit(code, ada)
    operator = await there.connect(code, cookie=cookies_of((await logged_in(here)).http))
    watchers = [await site.connect(code, guest) for site in two_sites for guest in (bo, None)]
    await host.do("configure", allow_spectators=False)
    watchers += [await there.connect(code, guest) for guest in (bo, None)]
    for each in watchers:
        assert (await each.closed(), each.frames[-1]["code"]) == (4403, "no_spectators")
    assert [len(each.frames) for each in watchers[-2:]] == [1, 1]

    await player.do("start")
    for each in (host, player, operator):
        await each.sees("round_ended", round=1)
    for route in ("rounds", "rounds/1", "rounds.csv", "rounds.json", "scoreboard", "scoreboard.csv"):
        assert refusal(await ask(there, bo, "GET", f"tables/{code}/{route}")) == SHUT_OUT
        assert (await ask(there, ada, "GET", f"tables/{code}/{route}")).status_code == 200
    for page in ("", "/watch", "/rounds/1", "/rounds/9"):
        reply = await here.browser().get(f"/t/{code}{page}")
        assert (reply.status_code, "Only those who sit down" in reply.text) == (403, True)

    full = await ask(here, bo, "POST", f"tables/{code}/seat")
    assert (full.json()["code"], full.json()["message"]) == ("table_full", "This table is full.")
    await player.send("leave")
    assert await player.closed() == 4403
    assert (await ask(there, bo, "POST", f"tables/{code}/seat")).json()["people"] == 1
    newcomer = await there.connect(code, bo)
    await newcomer.do("start")
    await newcomer.sees("round_ended", round=2)
    own, later = [await ask(here, ada, "GET", f"tables/{code}/rounds/{number}") for number in (1, 2)]
    assert (own.status_code, refusal(later)) == (200, SHUT_OUT)


async def test_chat_can_be_kept_to_the_seated_and_the_host(site):
    hal = await new_guest("Hal")
    code = await new_table(hal, spectator_chat=False)
    host, ada, bo = (
        await site.connect(code, hal),
        await site.sit(code, "Ada"),
        await site.connect(code, await new_guest("Bo")),
    )
    assert await bo.refused("say", text="psst") == await bo.refused("react", reaction="clap") == "not_seated"
    await ada.do("say", text="one")
    await host.do("say", text="two")
    await host.do("configure", spectator_chat=True)
    await bo.do("say", text="three")
    assert [frame["line"]["text"] for frame in bo.seen("said")] == ["one", "two", "three"]
