"""Daphne's websocket, less the work and the memory that this app has no use for."""

import asyncio
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from simple_jack_site.server.daphne.connection import DaphneConnection
from simple_jack_site.server.daphne.frames import lone_text
from simple_jack_site.server.daphne.loop import loop

CHECK_SECONDS = 2  # between two calls of a socket's `check_timeouts`
MOST_UNREAD = 256  # messages that the consumer has not taken yet, as while it waits for the database
MOST_PINGS = 50  # between two checks

Message = dict[str, Any]

_OPEN = WebSocketProtocol.STATE_OPEN
_PING = b"\x89\x00"
_PONG_HEAD = b"\x8a\x80"  # of the answer to that, which is this and a mask
_HANDSHAKE = (
    *("http_request_data", "http_status_line", "http_headers", "http_response_data", "_wskey"),
    *("http_request_uri", "http_request_path", "http_request_params", "http_request_host"),
    *("websocket_extensions", "websocket_protocols", "websocket_origin"),
    *("clean_headers", "application_deferred"),
)


class Inbox:
    """The app's `receive`. An asyncio.Queue would take 3 kB a socket."""

    __slots__ = ("_reader", "unread")

    def __init__(self) -> None:
        self.unread: list[Message] = []
        self._reader: asyncio.Future[Message] | None = None

    def put_nowait(self, message: Message) -> None:
        if self._reader and not self._reader.done():
            self._reader.set_result(message)
        else:
            self.unread.append(message)

    def __call__(self) -> asyncio.Future[Message]:
        self._reader = loop.create_future()
        if self.unread:
            self._reader.set_result(self.unread.pop(0))
        return self._reader


class Socket(WebSocketProtocol):  # type: ignore[misc]
    CONFIG_ATTRS = ()  # see `configure`
    application_queue: Inbox
    _pings = 0
    _quiet_checks = 0
    _is_holding = False

    @classmethod
    def configure(cls, factory: Any) -> None:
        """Once for all. Autobahn would copy 30 options to each socket, and pretty-print them for no log."""
        for name in WebSocketProtocol.CONFIG_ATTRS:
            option = getattr(factory, name)
            setattr(cls, name, staticmethod(option) if callable(option) else option)
        factory.protocol = cls

    @property
    def is_connected(self) -> bool:
        return bool(self.state == _OPEN)

    def connectionMade(self) -> None:
        self.connection: DaphneConnection | None = DaphneConnection(
            self, self.factory.server_class.node.limits.unsent_bytes
        )
        super().connectionMade()
        self.send_queue = ()  # only autobahn's own `sendData` fills it

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        if self.connection:
            self.connection.write(data)

    def connectionLost(self, reason: Any) -> None:
        super().connectionLost(reason)
        self.connection = self.is_closed = None  # each refers back to this: see gc_tuning.py

    def onOpen(self) -> None:
        super().onOpen()
        self.request.headers = self.request.params = self.request.extensions = None  # its path is logged
        for name in _HANDSHAKE:
            delattr(self, name)
        self.__dict__ = dict(vars(self).items())  # a dict never shrinks by itself

    def onClose(self, *how: Any) -> None:
        if self in self.factory.server_class.connections:  # Daphne's fails if the handshake was unsound
            super().onClose(*how)

    def dataReceived(self, data: bytes) -> None:
        """What browsers nearly always send takes a short cut. Autobahn reads, and judges, all the rest."""
        self._quiet_checks = 0
        if self.state == _OPEN and not (self.data or self.current_frame or self.inside_message):
            if (text := lone_text(data)) is not None:
                self.application_queue.put_nowait({"type": "websocket.receive", "text": text})
                self._mind_backlog(len(data))
                return
            if len(data) == 6 and data.startswith(_PONG_HEAD):
                return
        self._dataReceived(data)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        self._mind_backlog(len(payload))

    def _mind_backlog(self, size: int) -> None:
        unread = len(self.application_queue.unread)
        is_too_much = unread >= MOST_UNREAD or (unread and size > self.server.node.limits.frame_bytes)
        if is_too_much and not self._is_holding:
            self._hold_input()

    def _hold_input(self) -> None:
        """The inbox has no bound, so we read no more until it is empty."""
        self._is_holding = self.is_connected and bool(self.application_queue.unread)
        if self._is_holding:
            self.transport.pauseProducing()
            loop.call_later(0.02, self._hold_input)
        elif self.is_connected:
            self.transport.resumeProducing()

    def onPing(self, payload: bytes) -> None:
        # The consumer never sees these, so its rate limit cannot.
        self._pings += 1
        if self._pings > MOST_PINGS:
            self.dropConnection(abort=True)
        else:
            super().onPing(payload)

    def check_timeouts(self) -> None:
        """Daphne's keep-alive, with no timer for each ping. Checks are counted, so a stall drops nobody."""
        server = self.server
        if self.state != _OPEN or self.duration() > server.websocket_timeout >= 0:
            super().check_timeouts()
            return
        self._pings = 0
        overdue = self._quiet_checks * CHECK_SECONDS - server.ping_interval
        self._quiet_checks += 1
        if overdue >= server.ping_timeout:
            self.dropConnection(abort=True)
        elif 0 <= overdue < CHECK_SECONDS:
            self.sendData(_PING)
