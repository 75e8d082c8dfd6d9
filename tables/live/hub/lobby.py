"""The lobby's sockets. One query a second serves them all, and sees the tables of every process."""

import contextlib

from tables.live.context import NodeContext
from tables.live.hub.connection import Connection, FrameBatch
from tables.protocol.bodies import Lobby
from tables.protocol.frames import CloseCode
from tables.records.directory import listed_tables
from tables.store.threads import OUTAGE

POLL_SECONDS = 1.0


class LobbyHub:
    def __init__(self, context: NodeContext) -> None:
        self._context = context
        self._connections: set[Connection] = set()
        self._latest: FrameBatch | None = None
        self._polling = False

    def join(self, connection: Connection) -> None:
        self._connections.add(connection)
        if self._latest:
            connection.send(self._latest)
        if not self._polling:
            self._polling = True
            self._context.spawn(self._poll())

    def leave(self, connection: Connection) -> None:
        self._connections.discard(connection)

    def send_everyone_away(self) -> None:
        for connection in self._connections:
            connection.close(CloseCode.RECONNECT)

    async def _poll(self) -> None:
        try:
            while self._connections:
                with contextlib.suppress(*OUTAGE):
                    self._show(
                        Lobby(tables=await self._context.store.reads.run(listed_tables)).model_dump_json()
                    )
                await self._context.clock.sleep(POLL_SECONDS)
        finally:
            self._polling, self._latest = False, None

    def _show(self, text: str) -> None:
        if self._latest is None or self._latest.texts != (text,):
            self._latest = FrameBatch(text)
            for connection in self._connections:
                connection.send(self._latest)
