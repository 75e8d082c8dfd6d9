"""Remembers what the server promised before a round, and holds the finished round to it.

It accuses only on proof. Whatever an honest server could also have done just weakens the verdict.
"""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.events import Event, RoundStarted
from engine.shuffle import SEED_BYTES
from engine.verify import ShapeError, UnfairError, UnknownShuffleError, verify

_SHOE_DOUBTS = {
    "unseen": "The round checks out, but you did not see what the round before left in the shoe.",
    "restored": "The round checks out, but the shoe was shuffled early: the table says it was restored.",
}


class Verdict(NamedTuple):
    kind: Literal["fair", "unconfirmed", "unfair"]
    reason: str


@dataclass(slots=True)
class _Promise:
    commitment: str
    value: str | None = None  # our own randomness
    accepted: bool = False
    cards: list[str | None] = field(default_factory=list)  # as first seen


class Witness:
    def __init__(self) -> None:
        self._promises: dict[int, _Promise] = {}  # by round
        self._before: list[Event] | None = None  # the last finished round that checked out

    def promised(self, number: int, commitment: str) -> None:
        """Round `number` has not begun, and this is its seed's hash."""
        known = self._promises.get(number)
        if any(later > number for later in self._promises) or (known and known.cards):
            self._promises.clear()  # the table went back in time: it was restored from a backup
            self._before = None
        self._promises.setdefault(number, _Promise(commitment))
        self._promises = {each: promise for each, promise in self._promises.items() if each >= number - 1}

    def randomness(self, number: int, *, again: bool = False) -> dict[str, str] | None:
        """The fields of a `contribute` for that round, unless they were given before."""
        promise = self._promises[number]
        if promise.value and not again:
            return None
        promise.value = promise.value or secrets.token_hex(SEED_BYTES)
        return {"commitment": promise.commitment, "value": promise.value}

    def accepted(self, value: str) -> None:
        for promise in self._promises.values():
            promise.accepted |= promise.value == value

    def saw(self, number: int, events: Sequence[Event]) -> None:
        if promise := self._promises.get(number):
            promise.cards += _cards(events)[len(promise.cards) :]

    def found(self, events: list[Event]) -> None:
        """This round was over before we came. It still shows what a shoe must hold next."""
        with suppress(UnfairError, ShapeError):
            verify(events)
            self._before = events

    def judge(self, start: RoundStarted, events: list[Event]) -> Verdict:
        before, self._before = self._before, None
        try:
            proof = verify(events, before)
        except UnfairError as error:
            return Verdict("unfair", str(error))
        except UnknownShuffleError as error:
            return Verdict("unconfirmed", f"This client cannot check the round: {error}.")
        except ShapeError as error:
            return Verdict("unconfirmed", f"This client cannot read the round: {error}.")
        self._before = events
        promise = self._promises.get(start["round"])
        if promise is None:
            return Verdict("unconfirmed", "The round checks out, but it began before you saw its commitment.")
        if promise.commitment != start["commitment"]:
            return Verdict("unfair", "The seed is not the one that the table committed to before the round.")
        if any(first != now for first, now in zip(promise.cards, _cards(events), strict=False)):
            return Verdict("unfair", "A card was changed after it had been shown.")
        if proof.arranged:
            return Verdict("unconfirmed", "The deck was arranged, as the table announced.")
        if any(each["value"] == promise.value for each in start["contributions"]):
            if proof.shoe in _SHOE_DOUBTS:
                return Verdict("unconfirmed", _SHOE_DOUBTS[proof.shoe])
            return Verdict(
                "fair", "Your own randomness went into the shuffle, and every card follows from it."
            )
        if promise.accepted:
            return Verdict("unfair", "The table accepted your randomness, and left it out of the shuffle.")
        return Verdict("unconfirmed", "The round checks out, but none of your own randomness went into it.")


def _cards(events: Sequence[Event]) -> list[str | None]:
    return [event["card"] for event in events if event["type"] == "card" or event["type"] == "reveal"]
