"""One websocket, read as cheaply as will still prove that it got every event in order."""

import asyncio
import socket
import struct
from time import monotonic
from typing import cast

from benchmarks.load.tally import Table
from benchmarks.processes import LOOPBACK

TEXT, BINARY, CLOSE, PING, PONG = 0x81, 0x82, 0x88, 0x89, 0x8A
NORMAL_CLOSURE = (1000).to_bytes(2)
_SEQ = b',"seq":'
_DIGITS = frozenset(b"0123456789")
_DATA_SEGMENTS_IN = struct.Struct("152xI")  # in Linux's tcp_info


class Viewer(asyncio.Protocol):
    """Speaks bare websocket, as the floor and the textbook server do. Subclasses add a server's dialect."""

    AFTER_SEQ = len("}")

    def __init__(self, table: Table, port: int) -> None:
        self.table = table
        self.port = port
        self.seq = 0
        self.times_moves = True
        self._tally = table.tally
        self._moves_seen = 0
        self._unread = b""
        self._is_upgraded = False
        self._transport: asyncio.Transport | None = None
        self._joined = asyncio.Event()

    async def request(self) -> tuple[str, str]:
        """The path to open, and any further header lines."""
        return f"/{self.table.code}", ""

    def on_upgrade(self) -> None:
        self._joined.set()

    def on_event(self, data: bytes, start: int, end: int, is_echo: bool) -> None:
        """Bounds and not a slice, since most viewers never look."""

    def on_other(self, payload: bytes) -> None:
        self.fault(f"got a frame that is no event: {payload[:80]!r}")

    def move(self, text: str) -> None:
        self.send(text.encode())

    async def open(self) -> None:
        path, headers = await self.request()
        await asyncio.get_running_loop().create_connection(lambda: self, LOOPBACK, self.port)
        self._write(
            f"GET {path} HTTP/1.1\r\nHost: {LOOPBACK}:{self.port}\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Key: c2ltcGxlLWphY2stbG9hZA==\r\n"
            f"Sec-WebSocket-Version: 13\r\n{headers}\r\n".encode()
        )
        await self._joined.wait()

    def drop(self) -> None:
        """With no goodbye, as when a line breaks."""
        transport, self._transport = self._transport, None
        if transport:
            transport.abort()

    def leave(self) -> None:
        """As a page does, when it has no more use for the socket. What comes after is not read."""
        self.send(NORMAL_CLOSURE, CLOSE)
        transport, self._transport = self._transport, None
        if transport:
            transport.set_protocol(asyncio.Protocol())

    def send(self, payload: bytes, opcode: int = TEXT) -> None:
        size = len(payload)
        length = bytes([128 | size]) if size < 126 else struct.pack("!BH", 128 | 126, size)
        self._write(bytes([opcode]) + length + bytes(4) + payload)  # a mask of zeros changes nothing

    def _write(self, data: bytes) -> None:
        if self._transport:
            self._transport.write(data)

    def fault(self, what: str) -> None:
        self._tally.faults.append(f"a viewer of table {self.table.code} {what}")
        self._joined.set()

    def packets(self) -> int:
        """How many have brought it data. On loopback, that is how often the server wrote to it."""
        if not self._transport:
            return 0
        own = self._transport.get_extra_info("socket")
        info = own.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _DATA_SEGMENTS_IN.size)
        return int(_DATA_SEGMENTS_IN.unpack(info)[0])

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._transport:
            self._transport = None
            self.fault("lost its connection")

    def data_received(self, data: bytes) -> None:
        if self._unread:
            data = self._unread + data
        at = 0 if self._is_upgraded else self._read_upgrade(data)
        have = len(data)
        while self._is_upgraded and at + 2 <= have:
            start, size = at + 2, data[at + 1]
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            end = start + size
            if end > have:
                break
            self._read_frame(data[at], data, start, end)
            at = end
        self._unread = data[at:]

    def _read_upgrade(self, data: bytes) -> int:
        head, found, _ = data.partition(b"\r\n\r\n")
        if not found:
            return 0
        if head.startswith(b"HTTP/1.1 101"):
            self._is_upgraded = True
            self.on_upgrade()
        else:
            self.fault(f"was refused: {head[:80]!r}")
        return len(head) + len(found)

    def _read_frame(self, opcode: int, data: bytes, start: int, end: int) -> None:
        if opcode == PING:
            return self.send(data[start:end], PONG)
        if opcode == CLOSE:
            return self.fault(f"was closed with code {int.from_bytes(data[start:end][:2])}")
        digits_end = end - self.AFTER_SEQ
        mark = data.rfind(_SEQ, start, end)
        if mark < 0 or data[digits_end - 1] not in _DIGITS:
            return self.on_other(data[start:end])
        seq = int(data[mark + len(_SEQ) : digits_end])
        if seq != self.seq + 1:
            self.fault(f"got event {seq} after event {self.seq}")
        self.seq = seq
        tally = self._tally
        tally.frames += 1
        tally.bytes += end - start
        # Only a person's `moved` names a turn.
        is_echo = data.find(b'"moved"', start, start + 24) >= 0 and data.find(b'"turn":', start, end) >= 0
        if is_echo and self.times_moves:
            tally.latencies.append(monotonic() - self.table.moves_sent_at[self._moves_seen])
            self._moves_seen += 1
        return self.on_event(data, start, end, is_echo)
