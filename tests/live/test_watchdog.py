"""How soon a table passes from a process that has died or frozen, and that it stays with any other."""

import asyncio
from datetime import UTC, datetime

import pytest
from django.db import OperationalError
from django.db.models import Value

from tables.live.cluster.watchdog import FROZEN_SECONDS, has_left_redis
from tables.models import Lease, Table
from tables.store import ownership
from tables.store.ownership import LEASE_SECONDS
from tests.support.live import LOW, new_table, play_out


@pytest.fixture
async def pair(open_site, make_layer, clock):
    """The owner, a player in another process, and the nodes that are taken to have left Redis."""
    hung_up = set()

    async def has_hung_up(node):
        return node in hung_up

    owner, other = (open_site(make_layer=make_layer, has_hung_up=has_hung_up) for _ in range(2))
    code = await new_table(deck=LOW)
    watcher = await owner.connect(code)
    ada = await other.sit(code, "Ada")
    await ada.do("start")
    await clock.run(FROZEN_SECONDS + 1)
    return owner.node, other.node, watcher, ada, hung_up


def stop_renewing(node):
    """Gives the event that lets it go on."""
    renew, allowed = node._lease.renew, asyncio.Event()

    async def held_up():
        await allowed.wait()
        await renew()

    node._lease.renew = held_up
    return allowed


async def seconds_until_taken_over(clock, ada):
    began = clock.now()
    await clock.run_until(ada.sees("snapshot", epoch=2))
    return clock.now() - began


@pytest.fixture(autouse=True)
def one_clock(monkeypatch, clock):
    """Leases go by the database's time, which here is the test's."""
    monkeypatch.setattr("tables.store.ownership.Now", lambda: Value(datetime.fromtimestamp(clock.now(), UTC)))


async def test_a_process_that_has_left_redis_is_not_waited_for(pair, clock):
    owner, _, _, ada, hung_up = pair
    stop_renewing(owner)
    hung_up.add(owner.id)
    assert await seconds_until_taken_over(clock, ada) < FROZEN_SECONDS
    await play_out(ada)


async def test_a_frozen_process_loses_its_tables_early_and_follows_when_it_wakes(pair, clock):
    owner, _, watcher, ada, _ = pair
    wake = stop_renewing(owner)
    assert FROZEN_SECONDS - 0.5 <= await seconds_until_taken_over(clock, ada) < LEASE_SECONDS - 1
    wake.set()
    await clock.run_until(watcher.sees("snapshot", epoch=2))
    assert not owner.supervisor.actors
    await play_out(ada)
    await watcher.sees("round_ended")


async def test_a_revoked_lease_is_noticed_though_the_reply_to_its_new_one_is_lost(pair, clock, monkeypatch):
    owner, *_ = pair
    begin = ownership.begin_lease

    def begin_and_lose_the_reply(node):
        begin(node)
        raise OperationalError

    monkeypatch.setattr(ownership, "begin_lease", begin_and_lose_the_reply)
    [actor] = owner.supervisor.actors.values()
    await Lease.objects.filter(id=owner.id).adelete()
    await owner._lease.renew()
    assert actor not in owner.supervisor.actors.values()


async def test_a_claim_that_outlasts_the_lease_starts_no_actor(pair, monkeypatch):
    node, *_ = pair
    code, claim = await new_table(), node.store.claim

    async def slow_claim(*asked):
        claimed = await claim(*asked)
        await Lease.objects.filter(id=node.id).adelete()
        await node._lease.renew()
        return claimed

    monkeypatch.setattr(node.store, "claim", slow_claim)
    assert await node.supervisor.find(code) == ""
    assert code not in node.supervisor.actors


async def test_a_process_that_renews_keeps_its_tables_whatever_redis_says(pair, clock):
    owner, *_, hung_up = pair
    hung_up.add(owner.id)
    await clock.run(2 * LEASE_SECONDS)
    assert (await Table.objects.aget()).epoch == 1


async def test_nobody_is_blamed_when_every_renewal_is_held_up(pair, clock):
    first, second = stop_renewing(pair[1]), stop_renewing(pair[0])
    await clock.run(FROZEN_SECONDS + 0.5)
    first.set()
    await clock.run(0.75)
    assert await Lease.objects.acount() == 2
    second.set()
    await clock.run(LEASE_SECONDS)
    assert (await Table.objects.aget()).epoch == 1


@pytest.mark.parametrize("make_layer", ["redis"], indirect=True)
async def test_redis_says_who_has_left(open_site, make_layer, redis_server):
    node = open_site(make_layer=make_layer).node
    await node.open()
    await node.clock.run_until(node.relay.listening.wait())
    assert not await has_left_redis(redis_server.url, node.id)
    assert await has_left_redis(redis_server.url, "2-nobody")
