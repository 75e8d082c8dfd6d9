"""All that is written to a websocket goes through here, Daphne's own frames too, so it stays in order."""

import logging
from collections.abc import Callable
from typing import Any

from twisted.internet import tcp

from simple_jack_site.server.daphne.loop import loop
from tables.live.hub.connection import FrameBatch
from tables.protocol.frames import CloseCode

logger = logging.getLogger(__name__)

READ_BYTES = 4096  # from one socket in one turn of the loop, so that a flood takes its turn like anyone
MOST_HELD = 16 * 1024  # bytes that wait for the end of a turn

_holding: list["DaphneConnection"] = []


class DaphneConnection:
    """Holds a turn's frames, and writes them as one: straight to the socket, unless Twisted has a backlog.

    So an `ack` shares a system call with its card, and the kernel's work is not mixed in with Python's.
    """

    __slots__ = ("_held", "_most_unsent", "_send_now", "_socket", "_tcp", "on_overflow")

    def __init__(self, socket: Any, most_unsent: int) -> None:
        self.on_overflow: Callable[[], None] = _nothing
        self._socket = socket
        self._most_unsent = most_unsent
        transport = socket.transport
        self._tcp = transport if isinstance(transport, tcp.Connection) else transport.transport  # under TLS
        self._tcp.bufferSize = READ_BYTES
        self._held = b""
        # Set while the socket is known to be open and clear, so that the usual write need not ask Twisted.
        self._send_now: Callable[[bytes], int] | None = None

    def send(self, batch: FrameBatch) -> None:
        if self._held:
            self._held += batch.packed or batch.pack()
            if len(self._held) > MOST_HELD:
                self.flush()
        elif self._send_now or self._socket.is_connected:
            self._held = batch.packed or batch.pack()
            if not _holding:
                loop.call_soon(_flush_all)
            _holding.append(self)

    def write(self, data: bytes) -> None:
        """For Daphne's own bytes: the handshake, pings, pongs and the close."""
        self._held += data
        self.flush()
        self._send_now = None  # the socket may be about to close

    def flush(self) -> None:
        data, self._held = self._held, b""
        if not data:
            return
        send_now = self._send_now or self._find_way_round_twisted()
        try:
            sent = send_now(data) if send_now else 0
        except OSError:  # full or broken: Twisted deals with either
            sent = 0
        if sent < len(data):
            self._queue(data[sent:])

    def _find_way_round_twisted(self) -> Callable[[bytes], int] | None:
        connection = self._tcp
        is_plain = connection is self._socket.transport
        if is_plain and connection.connected and not connection._tempDataLen and not connection.dataBuffer:
            self._send_now = connection.socket.send
        return self._send_now

    def _queue(self, data: bytes) -> None:
        self._send_now = None
        connection = self._tcp
        if not connection.connected:
            return
        self._socket.transport.write(data)
        unsent = connection._tempDataLen + len(connection.dataBuffer) - connection.offset
        if unsent > self._most_unsent and not connection._aborting:
            connection.abortConnection()  # not through autobahn, which may be in the middle of closing
            self.on_overflow()

    def close(self, code: int) -> None:
        self._socket.sendClose(code=int(code))
        if code == CloseCode.TOO_MANY:
            self._tcp.stopReading()  # the closing handshake times out in a second, and drops it


def _flush_all() -> None:
    connections = _holding.copy()
    _holding.clear()
    for connection in connections:
        try:
            connection.flush()
        except Exception:  # the others would never be flushed again
            logger.exception("A socket could not be written to")


def _nothing() -> None:
    pass
