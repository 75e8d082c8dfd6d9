import itertools
import logging

import pytest
from asgiref.sync import sync_to_async
from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer
from django.db import connections

from tests.support.live import FakeClock, Site


@pytest.fixture(autouse=True)
def same_shuffles_every_run(monkeypatch):
    seeds = (f"{number:064x}" for number in itertools.count(1000))
    monkeypatch.setattr("tables.live.state.rounds.new_seed", lambda: next(seeds))


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
async def open_site(transactional_db, clock, caplog, request):
    """Any fault that the server logs fails the test, unless the test is marked `faulty`."""
    sites = []

    def open_one(**options):
        sites.append(Site(clock, **options))
        return sites[-1]

    yield open_one
    for each in sites:
        await each.close()
    await sync_to_async(connections.close_all)()
    if not request.node.get_closest_marker("faulty"):
        assert [
            each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR
        ] == []


@pytest.fixture
def site(open_site):
    return open_site()


@pytest.fixture(params=["memory", "redis"])
def make_layer(request):
    if request.param == "memory":
        layer = InMemoryChannelLayer(capacity=10_000)
        layer.flush = _leave_it_to_the_others
        return lambda: layer
    url = request.getfixturevalue("redis_server").url
    return lambda: RedisPubSubChannelLayer(hosts=[url])


async def _leave_it_to_the_others():
    pass


@pytest.fixture
def two_sites(open_site, make_layer):
    """Two hubs on one channel layer. Whichever is connected to first owns the table."""
    return open_site(make_layer=make_layer), open_site(make_layer=make_layer)
