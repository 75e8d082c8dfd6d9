"""Simple Jack's viewers, who send what its pages send."""

import asyncio
import hashlib
import json
import random
import secrets
from collections.abc import Callable
from time import monotonic
from typing import Any

from benchmarks.load.http import bearer
from benchmarks.load.tally import Burst, Table
from benchmarks.load.viewer import Viewer

THINK_SECONDS = (0.05, 0.3)  # on top of the pace, so that a move's card never has to wait for it
BANNER_PACES = 4


class Spectator(Viewer):
    def __init__(self, table: Table, port: int, heartbeat: float, token: str = "") -> None:
        super().__init__(table, port)
        self._heartbeat = heartbeat
        self._token = token
        self._seq_at_last_look = -1

    async def request(self) -> tuple[str, str]:
        return f"/ws/tables/{self.table.code}", bearer(self._token)

    def on_upgrade(self) -> None:
        if self._heartbeat:
            self._later(random.uniform(0, self._heartbeat), self._ping)

    def _later(self, seconds: float, act: Callable[[], None]) -> None:
        asyncio.get_running_loop().call_later(seconds, act)

    def _ping(self) -> None:
        if self._transport:
            if self.seq == self._seq_at_last_look:
                self.send(b'{"type":"ping"}')
            self._seq_at_last_look = self.seq
            self._later(self._heartbeat, self._ping)

    def on_other(self, payload: bytes) -> None:
        if payload.startswith(b'{"type":"snapshot"'):
            self.on_snapshot(payload)
        elif not payload.startswith((b'{"type":"pong"', b'{"type":"ack"')):
            self.fault(f"got {payload[:200]!r}")

    def on_snapshot(self, payload: bytes) -> None:
        # The snapshot's own `seq` comes before those of its events.
        seq = int(payload.partition(b'"seq":')[2].partition(b",")[0])
        if self._joined.is_set() and seq != self.seq:
            self.fault(f"got a snapshot at event {seq} after event {self.seq}")
        self.seq = seq
        self._joined.set()


class Person(Spectator):
    """Sits, adds randomness to each shuffle, starts each round, and moves as advised."""

    def __init__(self, table: Table, port: int, heartbeat: float, token: str, pace: float, seed: int) -> None:
        super().__init__(table, port, heartbeat, token)
        self.rounds_ended = 0
        self.card_delays: list[float] = []  # how long after the pace each card came
        self._pace = pace
        self._luck = random.Random(seed)
        self._commitment = ""
        self._is_playing = False
        self._last: dict[str, Any] = {"type": "round_ended", "round": 0}  # of the round events
        self._card_at = 0.0
        self._sizes: list[int] = []
        self._has_echo = False

    def play(self, after: float = 0) -> None:
        self._later(after, self._take_up)

    def _take_up(self) -> None:
        self._is_playing = True
        self._answer(self._last, banner=0)

    def _ask(self, kind: str, **fields: object) -> None:
        self.send(json.dumps({"type": kind, "id": secrets.token_hex(6), **fields}).encode())

    def on_snapshot(self, payload: bytes) -> None:
        super().on_snapshot(payload)
        snapshot = json.loads(payload)
        if snapshot["you"]["seat"] is None:
            self._ask("sit")
        self._contribute(snapshot["table"]["commitment"])
        if snapshot["events"]:
            self._last = snapshot["events"][-1]

    def on_other(self, payload: bytes) -> None:
        # A contribution can cross with the start of its round, and a page shrugs that off.
        if b'"code":"too_late"' not in payload:
            super().on_other(payload)

    def _contribute(self, commitment: str) -> None:
        if commitment != self._commitment:
            self._commitment = commitment
            # The same again after a reconnection, as a page keeps its own.
            value = hashlib.sha256(f"{self._token}{commitment}".encode()).hexdigest()
            self._ask("contribute", commitment=commitment, value=value)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._sizes and self._tally.bursts is not None:
            self._tally.bursts.append(Burst(monotonic(), self.table.code, self._sizes, self._has_echo))
        self._sizes, self._has_echo = [], False

    def on_event(self, data: bytes, start: int, end: int, is_echo: bool) -> None:
        self._sizes.append(end - start)
        self._has_echo |= is_echo
        event = json.loads(data[start:end])
        if event["type"] == "table":
            self._contribute(event["table"]["commitment"])
        elif "round" in event:
            self._last = event
            self._note(event)
            if self._is_playing:
                self._answer(event, banner=BANNER_PACES * self._pace)

    def _note(self, event: dict[str, Any]) -> None:
        if event["type"] == "card":
            now = monotonic()
            if self._card_at:
                self.card_delays.append(now - self._card_at - self._pace)
            self._card_at = now
        elif event["type"] in ("turn", "round_ended"):
            self._card_at = 0  # the next card waits for us, and not for the pace
            self.rounds_ended += event["type"] == "round_ended"
            if "void" in event:
                self.fault("saw a round voided")

    def _answer(self, event: dict[str, Any], banner: float) -> None:
        if event["type"] == "turn":
            self._later(self._pace + self._luck.uniform(*THINK_SECONDS), lambda: self._move(event))
        elif event["type"] == "round_ended":
            wait = banner + self._luck.uniform(*THINK_SECONDS)
            self._later(wait, lambda: self._ask("start", round=event["round"] + 1))

    def _move(self, turn: dict[str, Any]) -> None:
        self.table.moves_sent_at.append(monotonic())
        self._ask("move", round=turn["round"], turn=turn["turn"], move=turn["advice"])
