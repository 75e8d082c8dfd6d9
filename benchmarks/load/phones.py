"""An entrant's phone: a socket to the tournament that stays, and a socket to a table that moves."""

import asyncio
import json
import random
import secrets
from collections import defaultdict
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from benchmarks.load.guests import THINK_SECONDS, Spectator
from benchmarks.load.http import bearer
from benchmarks.load.tally import Table, Tally


@dataclass
class Field:
    """What one tournament's phones have seen between them. Times are the load client's."""

    code: str
    port: int
    pace: float
    heartbeat: float
    tally: Tally = field(default_factory=Tally)
    view: dict[str, Any] = field(default_factory=dict)  # the tournament, as last shown
    due: dict[int, float] = field(default_factory=dict)  # by stage: when the wait before it ended
    arrivals: dict[int, list[float]] = field(default_factory=lambda: defaultdict(list))  # by stage
    moves: dict[tuple[str, int, int], float] = field(default_factory=dict)  # when each was sent
    own_bytes: int = 0  # on the tournament's sockets
    table_bytes: int = 0
    largest_frame: int = 0
    _last_frame: bytes = b""

    def show(self, payload: bytes) -> None:
        if payload == self._last_frame:  # everyone gets the same one, and the first is nearest the truth
            return
        self._last_frame, frame = payload, json.loads(payload)
        self.view = frame["tournament"]
        if frame["clock"] and frame["clock"]["left_ms"]:
            stage, due = self.view["stage"] + 1, monotonic() + frame["clock"]["left_ms"] / 1000
            self.due[stage] = min(due, self.due.get(stage, due))


class Phone(Spectator):
    """Goes to `you.table`, or else to `you.watch`. With neither, it stays where it is."""

    def __init__(self, field: Field, token: str) -> None:
        super().__init__(Table(field.code, field.tally), field.port, field.heartbeat, token)
        self.visit: Visit | None = None
        self._field = field
        self._opening: asyncio.Task[None] | None = None

    async def request(self) -> tuple[str, str]:
        return f"/ws/tournaments/{self.table.code}", bearer(self._token)

    def data_received(self, data: bytes) -> None:
        self._field.own_bytes += len(data)
        super().data_received(data)

    def on_other(self, payload: bytes) -> None:
        self.seq += 1  # these frames have no number, but they do put off a ping
        self._field.largest_frame = max(self._field.largest_frame, len(payload))
        if payload.startswith(b'{"type":"tournament"'):
            self._field.show(payload)
        elif payload.startswith(b'{"type":"you"'):
            self._joined.set()
            you = json.loads(payload)["you"]
            if you["standing"]["resting"]:
                self.fault("was taken for away")
            self._go_to(you["table"] or you["watch"])
        else:
            super().on_other(payload)

    def _go_to(self, code: str | None) -> None:
        if code and not (self.visit and self.visit.table.code == code):
            self._leave_the_table()
            self.visit = Visit(self._field, code, self._token)
            self._opening = asyncio.create_task(self.visit.open())

    def _leave_the_table(self) -> None:
        if self.visit and self._opening:
            self._opening.cancel()
            self.visit.leave()

    def drop(self) -> None:
        self._leave_the_table()
        super().drop()


class Visit(Spectator):
    """A phone's socket to one table. If it has a seat there, it adds to each shuffle and moves as advised."""

    def __init__(self, field: Field, code: str, token: str) -> None:
        super().__init__(Table(code, field.tally), field.port, field.heartbeat, token)
        self.times_moves = False  # by their order, which is no use to someone who came late
        self._field = field
        self._seat: int | None = None
        self._commitment = ""

    def data_received(self, data: bytes) -> None:
        self._field.table_bytes += len(data)
        super().data_received(data)

    def on_other(self, payload: bytes) -> None:
        if b'"code":"too_late"' not in payload:  # a contribution that crossed with the start of its round
            super().on_other(payload)

    def on_snapshot(self, payload: bytes) -> None:
        is_first = not self._joined.is_set()
        super().on_snapshot(payload)
        snapshot = json.loads(payload)
        if is_first:
            self._field.arrivals[snapshot["table"]["tournament"]["stage"]].append(monotonic())
        self._seat = snapshot["you"]["seat"]
        self._contribute(snapshot["table"])
        for event in snapshot["events"][-1:]:
            self._answer(event)

    def on_event(self, data: bytes, start: int, end: int, is_echo: bool) -> None:
        if is_echo:
            event = json.loads(data[start:end])
            if sent_at := self._field.moves.get((self.table.code, event["round"], event["turn"])):
                self._tally.latencies.append(monotonic() - sent_at)
            else:
                self.fault(f"saw a move that nobody made: {event}")
        elif self._seat and not data.startswith(b'{"type":"card"', start):
            event = json.loads(data[start:end])
            if "void" in event:
                self.fault("saw a round voided")
            elif event["type"] == "table":
                self._contribute(event["table"])
            self._answer(event)

    def _ask(self, kind: str, **fields: object) -> None:
        self.send(json.dumps({"type": kind, "id": secrets.token_hex(6), **fields}).encode())

    def _contribute(self, view: dict[str, Any]) -> None:
        if self._seat and view["commitment"] != self._commitment and view["state"] != "closed":
            self._commitment = view["commitment"]
            self._ask("contribute", commitment=self._commitment, value=secrets.token_hex(32))

    def _answer(self, event: dict[str, Any]) -> None:
        if event["type"] == "turn" and event["seat"] == self._seat:
            self._later(self._field.pace + random.uniform(*THINK_SECONDS), lambda: self._move(event))

    def _move(self, turn: dict[str, Any]) -> None:
        self._field.moves[self.table.code, turn["round"], turn["turn"]] = monotonic()
        self._ask("move", round=turn["round"], turn=turn["turn"], move=turn["advice"])
