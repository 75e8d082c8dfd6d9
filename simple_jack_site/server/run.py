"""Runs the server on a listening socket, in this process."""

import contextlib
import socket
import sys
from collections.abc import Callable

from simple_jack_site.server import gc_tuning
from simple_jack_site.server.listen import BACKLOG


def serve(listener: socket.socket, on_ready: Callable[[], None]) -> None:
    from simple_jack_site.asgi import application
    from simple_jack_site.server.daphne import Server

    def begin() -> None:
        application.node.spawn(gc_tuning.collect_all_after_growth())
        on_ready()

    _allow_many_sockets()
    server = Server(application, begin, endpoints=[_endpoint(listener)])
    gc_tuning.collect_only_the_young()
    server.run()
    if server.failure:
        sys.exit(f"Error: {server.failure}")


def _endpoint(listener: socket.socket) -> str:
    if sys.platform != "win32" and listener.family == socket.AF_INET:
        listener.setblocking(False)
        return f"fd:fileno={listener.detach()}"
    # Daphne cannot adopt this one, so it opens its own in the same place.
    host, port, *_ = listener.getsockname()
    listener.close()
    interface = host.replace(":", r"\:")
    return f"tcp:port={port}:interface={interface}:backlog={BACKLOG}"


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, hard if hard > 0 else 10_240), hard))
