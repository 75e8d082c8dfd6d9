"""Runs the server on a listening socket: in this process, or in workers that this process keeps alive."""

import contextlib
import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from simple_jack_site import collector
from simple_jack_site.listening import BACKLOG
from simple_jack_site.manage import plain_errors, start_django

logger = logging.getLogger(__name__)

RESTART_SECONDS = 1.0  # between two starts, so that a worker that cannot start does not spin
STOP_SECONDS = 10.0


def serve(listener: socket.socket, on_ready: Callable[[], None]) -> None:
    from simple_jack_site.asgi import application
    from simple_jack_site.daphne_server import Server

    def begin() -> None:
        application.house.spawn(collector.collect_all_after_growth())
        on_ready()

    _allow_many_sockets()
    server = Server(application, begin, endpoints=[_endpoint(listener)])
    collector.collect_only_the_young()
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


def _work(listener: socket.socket, ready: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches us all, and the supervisor answers it
    threading.Thread(target=_follow_the_supervisor, daemon=True).start()
    start_django()
    with plain_errors():
        serve(listener, lambda: ready.send(True))


def _follow_the_supervisor() -> None:
    """If it is killed outright, its workers must not live on and hold the port."""
    supervisor = multiprocessing.parent_process()
    assert supervisor
    supervisor.join()
    os.kill(os.getpid(), signal.SIGTERM)


def supervise(listener: socket.socket, count: int, on_ready: Callable[[], None]) -> None:
    context = multiprocessing.get_context("spawn")
    reports, ready = context.Pipe(duplex=False)

    def start() -> BaseProcess:
        worker = context.Process(target=_work, args=(listener, ready), daemon=True)
        worker.start()
        return worker

    def hear_of_a_start() -> bool:
        """False if a worker has ended instead."""
        return reports in wait([reports, *(worker.sentinel for worker in workers)]) and bool(reports.recv())

    workers: list[BaseProcess] = []
    try:
        workers.extend(start() for _ in range(count))
        if not all(hear_of_a_start() for _ in workers):
            sys.exit("Error: a worker could not start.")
        on_ready()
        while True:
            started_at = time.monotonic()
            if hear_of_a_start():
                continue
            time.sleep(max(0, started_at + RESTART_SECONDS - time.monotonic()))
            for index, worker in enumerate(workers):
                if not worker.is_alive():
                    logger.warning(
                        "Worker %s ended with status %s. Starting another.", worker.pid, worker.exitcode
                    )
                    workers[index] = start()
    except KeyboardInterrupt:
        pass
    finally:
        _stop(workers)


def _stop(workers: list[BaseProcess]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    for worker in workers:
        worker.terminate()
    give_up_at = time.monotonic() + STOP_SECONDS
    for worker in workers:
        worker.join(max(0, give_up_at - time.monotonic()))
        worker.kill()
