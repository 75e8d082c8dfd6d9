"""Daphne's server, with start-up and shut-down hooks, and with our own requests and sockets."""

import asyncio
import functools
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any

from daphne import server as daphne
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError
from twisted.internet import defer

from simple_jack_site.server.daphne import internals
from simple_jack_site.server.daphne.channel import Channel
from simple_jack_site.server.daphne.inbox import Inbox
from simple_jack_site.server.daphne.request import Request
from simple_jack_site.server.daphne.turns import accept_in_turns, hang_up_in_turns
from simple_jack_site.server.daphne.websocket import CHECK_SECONDS, Socket
from simple_jack_site.server.gc_tuning import note_a_new_socket
from simple_jack_site.web.app import App
from tables.live.hub.connection import CONNECTION_EXTENSION

logger = logging.getLogger(__name__)

CHECKS = 100  # in one turn of the loop
GOODBYE_SECONDS = 0.5
# For a client to answer our close, before a reset that can cost it the frame which says why. Autobahn rounds
# the deadline down to a whole second, so its default of one can be no time at all.
CLOSING_SECONDS = 2
_ASGI = {"version": "3.0"}


class Server(daphne.Server):  # type: ignore[misc]
    def __init__(self, application: App, on_ready: Callable[[], None] = lambda: None, **options: Any) -> None:
        super().__init__(
            application, **options | {"ready_callable": self._before_the_loop, "server_name": "simple-jack"}
        )
        self.node = application.node
        self.failure: str | None = None
        self._on_ready = on_ready
        self._ports: list[Any] = []
        self._runs_the_apps = internals.APPLICATIONS.is_usable()

    def _before_the_loop(self) -> None:
        self.ws_factory.setProtocolOptions(closeHandshakeTimeout=CLOSING_SECONDS)
        if not self._runs_the_apps:
            daphne.reactor.addSystemEventTrigger("before", "shutdown", lambda: _deferred(self.node.close()))
        if self._runs_the_apps and internals.HTTP.is_usable():
            self.http_factory.buildProtocol = functools.partial(_build_http, self.http_factory)
        if self._runs_the_apps and internals.WEBSOCKETS.is_usable():
            self.ws_factory.protocol = Socket
            if internals.SHARED_OPTIONS.is_usable():
                Socket.share_options(self.ws_factory)
        if internals.HANG_UPS.is_usable():
            hang_up_in_turns(daphne.reactor)
        daphne.reactor.callLater(0, lambda: self.node.spawn(self._open()))

    async def _open(self) -> None:
        try:
            await self.node.open()
        except (ImproperlyConfigured, DatabaseError) as error:
            cause = "the database cannot be used: " if isinstance(error, DatabaseError) else ""
            self.failure = cause + str(error).strip().partition("\n")[0]
            self.stop()
        else:
            self._on_ready()

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._ports.append(port)
        if internals.ACCEPTS.is_usable():
            accept_in_turns(port)

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.getErrorMessage()
        super().listen_error(failure)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, Socket):
            note_a_new_socket()
            scope["extensions"] = {CONNECTION_EXTENSION: protocol.connection}
            send: Any = functools.partial(self.handle_reply, protocol)
        elif isinstance(protocol, Request):
            send = protocol.send
        else:
            return super().create_application(protocol, scope)
        inbox, scope["asgi"] = Inbox(), _ASGI
        running = asyncio.create_task(self.application(scope, inbox, send))
        self.connections[protocol]["application_instance"] = running
        return inbox

    def timeout_checker(self) -> None:
        """A few at a time: to ping a whole crowd at once would hold up every table."""
        if not self._runs_the_apps:
            super().timeout_checker()
            return
        loop = asyncio.get_running_loop()
        loop.call_later(CHECK_SECONDS, self.timeout_checker)
        everyone = list(self.connections)
        for first in range(0, len(everyone), CHECKS):
            delay = CHECK_SECONDS * first / len(everyone)
            loop.call_later(delay, self._check, everyone[first : first + CHECKS])

    def application_checker(self) -> None:
        """Daphne's goes through every connection at once, each second: 30 ms in `big-house`. See `_check`."""
        if not self._runs_the_apps:
            super().application_checker()

    def _check(self, protocols: list[Any]) -> None:
        for protocol in protocols:
            if details := self.connections.get(protocol):
                self._clear_up(protocol, details)
                if protocol in self.connections:
                    protocol.check_timeouts()

    def _clear_up(self, protocol: Any, details: dict[str, Any]) -> None:
        """Reports an app that has failed, ends one that outstays its client, and forgets what is over."""
        running, left_at = details.get("application_instance"), details.get("disconnected")
        if running and running.done():
            running = None
            task = details.pop("application_instance")
            if not task.cancelled() and (error := task.exception()):
                logger.error("Exception inside application: %s", error, exc_info=error)
                if not left_at:
                    protocol.handle_exception(error)
        if left_at and not running:
            del self.connections[protocol]
        elif left_at and running and time.time() - left_at > self.application_close_timeout:
            logger.warning("A request was still being served long after its client had left, and was ended.")
            running.cancel()

    def kill_all_applications(self) -> Any:
        """Daphne's own fails if a socket opened in the last second, and tells clients nothing."""
        return _deferred(self._shut_down()) if self._runs_the_apps else super().kill_all_applications()

    async def _shut_down(self) -> None:
        for port in self._ports:
            port.stopReading()
        await self.node.close()
        running = [
            each["application_instance"]
            for each in self.connections.values()
            if "application_instance" in each
        ]
        if running:
            _, unfinished = await asyncio.wait(running, timeout=GOODBYE_SECONDS)
            for task in unfinished:
                task.cancel()
            await asyncio.gather(*unfinished, return_exceptions=True)


def _deferred(work: Awaitable[None]) -> defer.Deferred[None]:
    return defer.Deferred.fromFuture(asyncio.ensure_future(work))


def _build_http(factory: Any, address: Any) -> Any:
    channel: Any = Channel()  # type: ignore[no-untyped-call]
    channel.factory, channel.requestFactory = factory, Request
    return channel
