"""A game may hold several cards face down at one seat. The browser's tests read the same round."""

import json
from pathlib import Path

import pytest

from engine.felt import final
from engine.game import Outcome
from engine.games import GAMES
from engine.hands import Hand
from engine.phrases import phrase
from engine.verify import UnfairError, verify
from tests.engine.rounds import deal, over_the_wire
from tests.live.high_card import HighCard

VECTOR = Path(__file__).parents[1] / "vectors" / "face-down.json"


class Blind(HighCard):
    key = "blind"

    def play(self, felt):
        hands = [Hand(1), Hand(1, number=2), Hand(2)]
        hidden = [(hand, felt.deal_face_down(hand)) for hand in hands * 2]
        yield []
        for place in (0, 3, 4, 1, 5):  # in order, then not, and one is never turned
            felt.reveal(*hidden[place])
        return Outcome([2], phrase("Winner: %(names)s"), [final(hand) for hand in hands])


@pytest.fixture
def events(monkeypatch):
    monkeypatch.setitem(GAMES, "blind", Blind())
    return over_the_wire(deal("blind").events)


def test_an_honest_round_passes(events):
    assert events == json.loads(VECTOR.read_bytes())
    assert verify(events).replayed


@pytest.mark.parametrize("other", [8, 9, 11], ids=["turned twice", "another hand's", "another seat's"])
def test_a_hand_turns_only_its_own_cards_and_each_once(events, other):
    del GAMES["blind"]  # so that no replay helps
    assert not verify(events).replayed
    events[7]["card"] = events[other]["card"]
    with pytest.raises(UnfairError, match="the deck gives"):
        verify(events)
