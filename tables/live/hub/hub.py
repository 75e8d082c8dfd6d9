"""One a process: hears each table's events once, and fans them out to the sockets here."""

import time
from collections.abc import Callable
from typing import Any

from tables.guests.tokens import banned
from tables.live.actor.supervisor import Supervisor
from tables.live.context import NodeContext
from tables.live.hub.room import Room
from tables.protocol.frames import CloseCode


class Hub:
    def __init__(self, context: NodeContext, supervisor: Supervisor) -> None:
        self.rooms: dict[str, Room] = {}
        self._context = context
        self._supervisor = supervisor
        context.relay.on(
            state=self._for_room(Room.on_state),
            events=self._for_room(Room.on_events),
            reply=self._for_room(Room.on_reply),
            health=self._for_room(Room.on_health),
            gone=self._for_room(Room.on_gone),
            eject=self._eject,
        )

    def room(self, code: str) -> Room:
        room = self.rooms.get(code)
        if room is None or room.is_empty:  # an empty room hears nothing, so what it knows is stale
            room = self.rooms[code] = Room(code, self._context, self._supervisor)
        return room

    def _for_room(self, handler: Callable[..., None]) -> Callable[..., None]:
        def deliver(node: str, code: str, *args: Any) -> None:
            if room := self.rooms.get(code):
                handler(room, node, *args)

        return deliver

    def _eject(self, _node: str, guest: str, is_banned: bool) -> None:
        for room in tuple(self.rooms.values()):
            for viewer in room.audience.everyone():
                if viewer.guest == guest and is_banned:
                    viewer.dismiss(CloseCode.BANNED, banned())
                elif viewer.guest == guest:
                    viewer.dismiss(CloseCode.RECONNECT)

    def tick(self) -> None:
        now = time.monotonic()
        is_fine = self._context.health.healthy and self._context.lease.held
        for code, room in tuple(self.rooms.items()):
            if is_fine and room.rests(now):
                continue
            if room.is_empty:
                del self.rooms[code]
            else:
                room.tick(now)

    def send_everyone_away(self) -> None:
        for room in tuple(self.rooms.values()):
            for viewer in room.audience.everyone():
                viewer.dismiss(CloseCode.RECONNECT)
