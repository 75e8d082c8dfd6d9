"""One guest's picture of a live table, kept up to date. Bots and `simple-jack join` both stand on it."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, cast

from engine.events import Event, RoundStarted, Turn
from engine.questions import Answer
from simple_jack_client.address import Address
from simple_jack_client.connection import Connection, Frame
from simple_jack_client.errors import TableError
from simple_jack_client.witness import Witness

POLL_SECONDS = 0.1
GOODBYE_SECONDS = 2


class Table:
    def __init__(self, address: Address, token: str | None, *, is_expected: bool = False) -> None:
        self.code = address.code
        self.connection = Connection(address, token, is_expected=is_expected)
        self._address, self._token = address, token
        self._wants_a_seat = False
        self.guest: str | None = None
        self.view: dict[str, Any] = {}  # the protocol's `table`
        self.events: list[Event] = []  # the current round, or the last
        self._dealt: int | None = None  # the round that we asked for
        self.missed_a_turn = False  # and has done nothing since
        self._witness = Witness()
        self._answered: tuple[int, int] | None = None  # round and turn

    def news(self) -> Iterator[Frame]:
        """Whatever arrives within a moment.

        Each round event comes once, also if a snapshot brought it, and a `verdict` follows `round_ended`.
        """
        frame = self._receive()
        if frame is None:
            return
        if frame["type"] == "snapshot":
            arriving, was_seated = not self.view, self.seated
            self.guest = frame["you"]["id"]
            self.view = frame["table"]
            if was_seated and not self.seated:
                raise TableError("unseated", "You lost your seat while you were away.")
            known, self.events = self.events, [_without_seq(event) for event in frame["events"]]
            yield frame
            # A round that ended before we came is no news.
            if self.events and arriving and self._over:
                self._witness.found(self.events)
            elif self.events:
                yield from self._told(self.events[_shared(known, self.events) :])
            self._contribute(again=True)  # in case the table was restored from a backup
        elif "seq" in frame and "round" in frame:
            event = _without_seq(frame)
            self.events = [event] if event["type"] == "round_started" else [*self.events, event]
            if event["type"] == "moved" and "by" in event and event["seat"] == self.plays_in(self.start):
                self.missed_a_turn = True
            yield from self._told([event])
        else:
            self._note(frame)
            yield frame

    def sit(self) -> None:
        self._wants_a_seat = True
        self.connection.send("sit")

    def _receive(self) -> Frame | None:
        try:
            return self.connection.receive(POLL_SECONDS)
        except TableError as refusal:
            if refusal.code != "no_spectators" or self.view or not self._wants_a_seat:
                raise
        # This table's socket is only for those who have a seat already.
        self._wants_a_seat = False
        self._address.ask("POST", f"tables/{self.code}/seat", self._token)
        return None

    @property
    def start(self) -> RoundStarted:
        return cast(RoundStarted, self.events[0])

    @property
    def seated(self) -> bool:
        """For the next round."""
        return self.guest is not None and any(each.get("id") == self.guest for each in self.view["players"])

    @property
    def is_closed(self) -> bool:
        return self.view.get("state") == "closed"

    @property
    def between_rounds(self) -> bool:
        return self.view.get("state") == "idle" and (not self.events or self._over)

    @property
    def may_deal(self) -> bool:
        if "tournament" in self.view:  # it deals by itself
            return False
        return self.between_rounds and self.seated and self._dealt != self.view["rounds"] + 1

    def plays_in(self, start: RoundStarted) -> int | None:
        """Our seat in that round. It goes by guest, since a seat may have changed hands since."""
        return next(
            (each["seat"] for each in start["seats"] if self.guest and each.get("id") == self.guest), None
        )

    def open_turn(self) -> Turn | None:
        """The question that waits for us, if there is one."""
        if not self.events or self._over:
            return None
        seat, turn = self.plays_in(self.start), None
        for event in self.events:
            if event["type"] == "turn" and event["seat"] == seat:
                turn = event
            elif event["type"] == "moved" and event["seat"] == seat:
                turn = None
        return None if turn and (turn["round"], turn["turn"]) == self._answered else turn

    def move(self, turn: Turn, answer: Answer) -> None:
        self._answered = turn["round"], turn["turn"]
        amount = {} if answer.amount is None else {"amount": answer.amount}
        self.connection.send("move", round=turn["round"], turn=turn["turn"], move=answer.move, **amount)

    def come_back(self) -> None:
        """Any command takes the seat back from a stand-in."""
        self.missed_a_turn = False
        self.connection.sync()

    def deal(self) -> None:
        self._dealt = self.view["rounds"] + 1
        self.connection.send("start", round=self._dealt)

    def close(self, *, leave: bool) -> None:
        """Leaving frees the seat at once. If the server cannot be told, a computer stands in."""
        with suppress(TableError):
            if leave and self.view and self.seated:
                self.connection.send("leave")
                deadline = time.monotonic() + GOODBYE_SECONDS
                while time.monotonic() < deadline:
                    frame = self.connection.receive(POLL_SECONDS) or {}
                    if (frame.get("command") or {}).get("type") == "leave":
                        break
        self.connection.close()

    @property
    def _over(self) -> bool:
        return self.events[-1]["type"] == "round_ended"

    def _note(self, frame: Frame) -> None:
        match frame:
            case {"type": "table", "table": view}:
                self.view = view
                self._contribute()
            case {"type": "ack", "command": {"type": "contribute", "value": value}}:
                self._witness.accepted(value)
            case {"type": "error", "command": {"type": "move" | "start"}}:
                self._answered = self._dealt = None  # so it is still to do
            case {"type": "unseated", "guest": self.guest, "message": message}:
                raise TableError("unseated", message)

    def _contribute(self, *, again: bool = False) -> None:
        number = self.view["rounds"] + 1
        self._witness.promised(number, self.view["commitment"])
        # A contribution counts as being back, so an unattended client would never get its stand-in.
        if self.missed_a_turn:
            return
        if self.seated and (randomness := self._witness.randomness(number, again=again)):
            self.connection.send("contribute", **randomness)

    def _told(self, events: list[Event]) -> Iterator[Frame]:
        if not events or self.events[0]["type"] != "round_started":
            return
        self._witness.saw(self.start["round"], self.events)
        yield from map(dict, events)
        if self._over:
            verdict = self._witness.judge(self.start, self.events)
            yield {"type": "verdict", **verdict._asdict()}


def _without_seq(frame: Frame) -> Event:
    return cast(Event, {name: value for name, value in frame.items() if name != "seq"})


def _shared(known: list[Event], now: list[Event]) -> int:
    """How many of a snapshot's events have been passed on already."""
    if not known or not now or known[0]["round"] != now[0]["round"]:
        return 0
    if known[-1]["type"] == "round_ended":
        return len(now)
    return min(len(known), len(now) - (now[-1]["type"] == "round_ended"))
