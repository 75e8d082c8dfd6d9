"""What has come from a client, until the app takes it."""

import asyncio
from typing import Any

Message = dict[str, Any]


class Inbox:
    """The app's `receive`. An asyncio.Queue takes 4 kB a socket, which `big-house` cannot spare."""

    __slots__ = ("_loop", "_reader", "unread")

    def __init__(self) -> None:
        self.unread: list[Message] = []
        self._loop = asyncio.get_running_loop()
        self._reader: asyncio.Future[Message] | None = None

    def put_nowait(self, message: Message) -> None:
        if self._reader and not self._reader.done():
            self._reader.set_result(message)
        else:
            self.unread.append(message)

    def __call__(self) -> asyncio.Future[Message]:
        self._reader = self._loop.create_future()
        if self.unread:
            self._reader.set_result(self.unread.pop(0))
        return self._reader
