"""The lobby's sockets. One query a second serves them all, and sees the tables of every process."""

import asyncio
import contextlib

from tables.live.context import Parts
from tables.live.hub.connection import Parcel, Wire
from tables.protocol.bodies import Lobby
from tables.protocol.frames import CloseCode
from tables.records.directory import listed_tables
from tables.store.threads import OUTAGE

POLL_SECONDS = 1.0


class LobbyWatch:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._wires: set[Wire] = set()
        self._latest: Parcel | None = None
        self._polling = False

    def join(self, wire: Wire) -> None:
        self._wires.add(wire)
        if self._latest:
            wire.send(self._latest)
        if not self._polling:
            self._polling = True
            self._parts.spawn(self._poll())

    def leave(self, wire: Wire) -> None:
        self._wires.discard(wire)

    def send_everyone_away(self) -> None:
        for wire in self._wires:
            wire.close(CloseCode.RECONNECT)

    async def _poll(self) -> None:
        try:
            while self._wires:
                with contextlib.suppress(*OUTAGE):
                    self._show(
                        Lobby(tables=await self._parts.store.reads.run(listed_tables)).model_dump_json()
                    )
                await asyncio.sleep(POLL_SECONDS)
        finally:
            self._polling, self._latest = False, None

    def _show(self, text: str) -> None:
        if self._latest is None or self._latest.texts != (text,):
            self._latest = Parcel(text)
            for wire in self._wires:
                wire.send(self._latest)
