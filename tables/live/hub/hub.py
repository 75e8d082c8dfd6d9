"""One a process: hears each table's events once, and fans them out to the sockets here."""

import time
from collections.abc import Callable
from typing import Any

from tables.guests.tokens import banned
from tables.live.actor.supervisor import Owner
from tables.live.context import Parts
from tables.live.hub.room import Room
from tables.protocol.frames import CloseCode


class Hub:
    def __init__(self, parts: Parts, owner: Owner) -> None:
        self.rooms: dict[str, Room] = {}
        self._parts = parts
        self._owner = owner
        parts.relay.on(
            state=self._for_room(Room.on_state),
            events=self._for_room(Room.on_events),
            reply=self._for_room(Room.on_reply),
            weather=self._for_room(Room.on_weather),
            gone=self._for_room(Room.on_gone),
            eject=self._eject,
        )

    def room(self, code: str) -> Room:
        room = self.rooms.get(code)
        if room is None or room.is_empty:  # an empty room hears nothing, so what it knows is stale
            room = self.rooms[code] = Room(code, self._parts, self._owner)
        return room

    def _for_room(self, handler: Callable[..., None]) -> Callable[..., None]:
        def deliver(house: str, code: str, *args: Any) -> None:
            if room := self.rooms.get(code):
                handler(room, house, *args)

        return deliver

    def _eject(self, _house: str, guest: str, is_banned: bool) -> None:
        for room in tuple(self.rooms.values()):
            for viewer in room.audience.everyone():
                if viewer.guest == guest and is_banned:
                    viewer.dismiss(CloseCode.BANNED, banned())
                elif viewer.guest == guest:
                    viewer.dismiss(CloseCode.RECONNECT)

    def tick(self) -> None:
        now = time.monotonic()
        is_fine = self._parts.weather.calm and self._parts.lease.held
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
