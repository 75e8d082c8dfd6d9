"""The little that a table needs from a websocket, and a version of it for any ASGI server."""

import asyncio
import struct
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, Protocol

from tables.protocol.frames import CloseCode

# A server that can do better than ASGI's `send` puts its own Connection in the scope's extensions.
CONNECTION_EXTENSION = "simple_jack.connection"


class FrameBatch:
    """Frames that leave together, and may go to many sockets."""

    __slots__ = ("packed", "texts")

    def __init__(self, *texts: str) -> None:
        self.texts = texts
        self.packed = b""  # the first connection that needs the raw bytes leaves them here for the rest

    def pack(self) -> bytes:
        """As websocket text frames. A server's are not masked, so the same bytes suit every client."""
        parts = []
        for text in self.texts:
            payload = text.encode()
            size = len(payload)
            if size < 126:
                parts.append(struct.pack("!BB", 0x81, size))
            elif size < 2**16:
                parts.append(struct.pack("!BBH", 0x81, 126, size))
            else:
                parts.append(struct.pack("!BBQ", 0x81, 127, size))
            parts.append(payload)
        self.packed = b"".join(parts)
        return self.packed


class Connection(Protocol):
    """Neither call ever waits, so no viewer can hold up another."""

    on_overflow: Callable[[], None]  # called if the client is dropped for not reading

    def send(self, batch: FrameBatch, /) -> None: ...

    def close(self, code: int, /) -> None: ...


class AsgiConnection:
    def __init__(self, send: Callable[[dict[str, Any]], Awaitable[None]], most_unsent: int) -> None:
        self.on_overflow: Callable[[], None] = lambda: None
        self._send = send
        self._most_unsent = most_unsent
        self._queue: deque[dict[str, Any]] = deque()
        self._unsent = 0
        self._closed = False
        self._pump: asyncio.Task[None] | None = None

    def send(self, batch: FrameBatch) -> None:
        for text in batch.texts:
            self._post({"type": "websocket.send", "text": text})
        if self._unsent > self._most_unsent and not self._closed:
            self._queue.clear()
            self.close(CloseCode.RECONNECT)
            self.on_overflow()

    def close(self, code: int) -> None:
        self._post({"type": "websocket.close", "code": code})
        self._closed = True

    def _post(self, message: dict[str, Any]) -> None:
        if self._closed:
            return
        self._queue.append(message)
        self._unsent += len(message.get("text", ""))
        if self._pump is None or self._pump.done():
            self._pump = asyncio.create_task(self._empty_queue())

    async def _empty_queue(self) -> None:
        while self._queue:
            message = self._queue.popleft()
            try:
                await self._send(message)
            except Exception:  # each server has its own error for a client that has gone
                self._closed = True
                return
            self._unsent -= len(message.get("text", ""))
