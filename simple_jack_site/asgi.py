"""The ASGI app, with this process's one node. Nothing is locked or written until the node opens."""

import functools

from simple_jack_site.startup import load_django, prepare_home

load_django()

from channels.layers import DEFAULT_CHANNEL_LAYER, channel_layers  # noqa: E402
from django.conf import settings  # noqa: E402

from frontend.build import build  # noqa: E402
from simple_jack_site.data.access import register_node  # noqa: E402
from simple_jack_site.web.app import App  # noqa: E402
from tables.live.cluster.watchdog import has_left_redis  # noqa: E402
from tables.live.node import Node  # noqa: E402


def _register(node: str) -> None:
    prepare_home()
    register_node(node)


# One process alone has nobody to send to, so it leaves the in-memory layer unused.
_make_layer = (
    functools.partial(channel_layers.make_backend, DEFAULT_CHANNEL_LAYER) if settings.REDIS_URL else None
)
_has_hung_up = functools.partial(has_left_redis, settings.REDIS_URL)
application = App(
    Node(settings.LIMITS, _make_layer, build=build(), register=_register, has_hung_up=_has_hung_up)
)
