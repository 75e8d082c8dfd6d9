"""All that is written to a websocket goes through here, Daphne's own frames too, so it stays in order."""

from collections.abc import Callable
from typing import Any

from twisted.internet import tcp

from tables.protocol.frames import CloseCode
from tables.sockets import Parcel

READ_BYTES = 4096  # from one socket in one turn of the loop, so that a flood takes its turn like anyone


class DaphneWire:
    """Writes to the socket itself while Twisted has nothing buffered, and otherwise queues behind that."""

    __slots__ = ("_most_unsent", "_send_now", "_socket", "_tcp", "on_overflow")

    def __init__(self, socket: Any, most_unsent: int) -> None:
        self.on_overflow: Callable[[], None] = _nothing
        self._socket = socket
        self._most_unsent = most_unsent
        transport = socket.transport
        self._tcp = transport if isinstance(transport, tcp.Connection) else transport.transport  # under TLS
        self._tcp.bufferSize = READ_BYTES
        # Set while the way is known to be clear, so that the usual send need not ask Twisted.
        self._send_now: Callable[[bytes], int] | None = None

    def send(self, parcel: Parcel) -> None:
        data = parcel.packed or parcel.pack()
        if self._send_now is None:
            if not self._socket.is_connected:
                return
            self._send_now = self._way_round_twisted()
        try:
            sent = self._send_now(data) if self._send_now else 0
        except OSError:  # full or broken: Twisted deals with either
            sent = 0
        if sent < len(data):
            self._queue(data[sent:])

    def write(self, data: bytes) -> None:
        """For Daphne's own bytes: the handshake, pings, pongs and the close."""
        self._send_now = None  # the socket may be about to close
        send_now = self._way_round_twisted()
        try:
            sent = send_now(data) if send_now else 0
        except OSError:
            sent = 0
        if sent < len(data):
            self._queue(data[sent:])

    def _way_round_twisted(self) -> Callable[[bytes], int] | None:
        connection = self._tcp
        is_plain = connection is self._socket.transport
        is_clear = connection.connected and not connection._tempDataLen and not connection.dataBuffer
        return connection.socket.send if is_plain and is_clear else None

    def _queue(self, data: bytes) -> None:
        self._send_now = None
        self._socket.transport.write(data)
        connection = self._tcp
        unsent = connection._tempDataLen + len(connection.dataBuffer) - connection.offset
        if unsent > self._most_unsent and self._socket.is_connected:
            self._socket.dropConnection(abort=True)
            self.on_overflow()

    def close(self, code: int) -> None:
        self._socket.sendClose(code=int(code))
        if code == CloseCode.TOO_MANY:
            self._tcp.stopReading()  # the closing handshake times out in a second, and drops it


def _nothing() -> None:
    pass
