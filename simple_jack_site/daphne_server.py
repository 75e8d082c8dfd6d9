"""The one module that knows Daphne's insides. It adds what Daphne lacks:

- start-up and shut-down hooks;
- a bound on a socket's unsent bytes, and on what one client can make the loop parse;
- a direct write of one prebuilt frame to many sockets.

tests/site/test_daphne.py holds each of these against the real thing.
"""

import asyncio
import functools
import sys
from collections.abc import Callable
from typing import Any

from simple_jack_site.front_door import FrontDoor
from tables.api.problems import problem_response, too_large
from tables.protocol.frames import CloseCode
from tables.sockets import WIRE_EXTENSION, Parcel

# Daphne makes its loop as it is imported, and offers no way to choose the kind.
_usual_loop = asyncio.new_event_loop
if sys.platform == "win32":
    asyncio.new_event_loop = asyncio.SelectorEventLoop
else:
    import uvloop

    asyncio.new_event_loop = uvloop.new_event_loop
try:
    from daphne import server as daphne
    from daphne.http_protocol import HTTPFactory, WebRequest
    from daphne.ws_protocol import WebSocketProtocol
    from twisted.internet import defer, tcp
finally:
    asyncio.new_event_loop = _usual_loop

READ_BYTES = 4096  # from one socket in one turn of the loop, so that a flood takes its turn like anyone
ACCEPTS = 12  # in one turn of the loop, so that tables keep their pace while a crowd reconnects
MOST_UNREAD = 256  # messages that the consumer has not taken yet, as while it waits for the database
MOST_PINGS = 50  # between two of Daphne's checks, which are two seconds apart
GOODBYE_SECONDS = 0.5
_OPEN = WebSocketProtocol.STATE_OPEN


class DaphneWire:
    """Writes to the socket itself while Twisted has nothing buffered, and otherwise queues behind that."""

    __slots__ = ("_most_unsent", "_protocol", "_send_now", "_tcp", "on_overflow")

    def __init__(self, protocol: Any, most_unsent: int) -> None:
        self.on_overflow: Callable[[], None] = _nothing
        self._protocol = protocol
        self._most_unsent = most_unsent
        is_plain = isinstance(protocol.transport, tcp.Connection)
        self._tcp = protocol.transport if is_plain else protocol.transport.transport  # under TLS
        self._tcp.bufferSize = READ_BYTES
        self._send_now = self._tcp.socket.send if is_plain else None

    def send(self, parcel: Parcel) -> None:
        if self._protocol.state != _OPEN:
            return
        data = parcel.packed or parcel.pack()
        connection = self._tcp
        if self._send_now and not connection._tempDataLen and not connection.dataBuffer:
            try:
                sent = self._send_now(data)
            except OSError:  # full or broken: Twisted deals with either
                sent = 0
            if sent == len(data):
                return
            data = data[sent:]
        self._protocol.transport.write(data)
        self.drop_if_stalled()

    def drop_if_stalled(self) -> None:
        connection = self._tcp
        unsent = connection._tempDataLen + len(connection.dataBuffer) - connection.offset
        if unsent > self._most_unsent and self._protocol.state == _OPEN:
            self._protocol.dropConnection(abort=True)
            self.on_overflow()

    def close(self, code: int) -> None:
        self._protocol.sendClose(code=int(code))
        if code == CloseCode.TOO_MANY:
            self._tcp.stopReading()  # the closing handshake times out in a second, and drops it


def _nothing() -> None:
    pass


class _Socket(WebSocketProtocol):  # type: ignore[misc]
    wire: DaphneWire | None = None
    _pings = 0
    _is_holding = False

    def onOpen(self) -> None:
        super().onOpen()
        # The HTTP channel that this socket grew out of would otherwise stay alive as long as it does.
        self.transport.unregisterProducer()

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        is_large = len(payload) > self.server.house.limits.frame_bytes
        if not self._is_holding and (is_large or self.application_queue.qsize() >= MOST_UNREAD):
            self._hold_input()

    def _hold_input(self) -> None:
        """Daphne's queue to the app has no bound, so we read no more until it is empty."""
        self._is_holding = self.state == _OPEN and not self.application_queue.empty()
        if self._is_holding:
            self.transport.pauseProducing()
            daphne.reactor.callLater(0.02, self._hold_input)
        elif self.state == _OPEN:
            self.transport.resumeProducing()

    def onPing(self, payload: bytes) -> None:
        # The consumer never sees these, so its rate limit cannot.
        self._pings += 1
        if self._pings > MOST_PINGS:
            self.dropConnection(abort=True)
        else:
            super().onPing(payload)

    def check_timeouts(self) -> None:
        self._pings = 0
        if self.wire:
            self.wire.drop_if_stalled()
        super().check_timeouts()


class _Request(WebRequest):  # type: ignore[misc]
    """Twisted would store a body of any size before the app had a say."""

    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)
        self._refuse_if_over(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._refuse_if_over(self._received)
        if not self._refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if not self._refused:
            super().requestReceived(*request_line)

    def _refuse_if_over(self, size: int) -> None:
        most = self.server.house.limits.body_bytes
        if size <= most or self._refused:
            return
        self._refused = True
        body = problem_response(too_large(most)).content
        head = b"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\nConnection: close\r\n"
        transport = self.channel.transport
        transport.write(b"%sContent-Length: %d\r\n\r\n%s" % (head, len(body), body))
        # Not at once: a client that is still sending would get a reset, and never read why.
        daphne.reactor.callLater(2, transport.loseConnection)


class Server(daphne.Server):  # type: ignore[misc]
    def __init__(
        self, application: FrontDoor, on_ready: Callable[[], None] = _nothing, **options: Any
    ) -> None:
        super().__init__(
            application, **options | {"ready_callable": self._before_the_loop, "server_name": "simple-jack"}
        )
        self.house = application.house
        self.failure: str | None = None
        self._on_ready = on_ready
        self._ports: list[Any] = []

    def _before_the_loop(self) -> None:
        self.ws_factory.protocol = _Socket
        self.http_factory.buildProtocol = functools.partial(_build_http, self.http_factory)
        daphne.reactor.callLater(0, lambda: self.house.spawn(self._open()))

    async def _open(self) -> None:
        await self.house.open()
        self._on_ready()

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._ports.append(port)
        port.doRead = functools.partial(_accept_a_few, port, port.doRead)

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.getErrorMessage()
        super().listen_error(failure)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, _Socket):
            protocol.wire = DaphneWire(protocol, self.house.limits.unsent_bytes)
            scope["extensions"] = {WIRE_EXTENSION: protocol.wire}
        return super().create_application(protocol, scope)

    def kill_all_applications(self) -> Any:
        """Daphne's own fails if a socket opened in the last second, and tells clients nothing."""
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._shut_down(), loop=daphne.twisted_loop))

    async def _shut_down(self) -> None:
        for port in self._ports:
            port.stopReading()
        await self.house.close()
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


def _accept_a_few(port: Any, accept: Callable[[], Any]) -> Any:
    port.numberAccepts = ACCEPTS  # Twisted would raise it for as long as more are waiting
    return accept()


def _build_http(factory: Any, address: Any) -> Any:
    protocol = HTTPFactory.buildProtocol(factory, address)
    protocol.requestFactory = _Request
    return protocol
