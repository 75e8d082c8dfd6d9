import pytest

from engine.cards import CARD_NAMED
from engine.shuffle import Deck
from tests.support.live import LOW, cards
from tests.support.tournaments import DatedClock


@pytest.fixture
def clock():
    return DatedClock()


@pytest.fixture
def deal(monkeypatch):
    """Sets the coming rounds' cards, and repeats the last. An arranged round would not count."""
    decks = [LOW]

    def shuffled(*_):
        return Deck([CARD_NAMED[name] for name in (decks.pop(0) if len(decks) > 1 else decks[0])])

    def set_decks(*codes):
        decks[:] = [cards(each) + LOW[:8] for each in codes]

    monkeypatch.setattr(Deck, "shuffled", shuffled)
    return set_decks
