"""The 52 cards."""

from typing import NamedTuple

SUITS = ("Spades", "Hearts", "Clubs", "Diamonds")
ACE = 11
RANKS = {str(pips): pips for pips in range(2, 11)} | {"Jack": 10, "Queen": 10, "King": 10, "Ace": ACE}


class Card(NamedTuple):
    name: str  # Spades-King
    code: str  # SK
    suit: str
    rank: str
    value: int


# Every shuffle starts from this order, so it is part of the published method.
CARDS = tuple(
    Card(f"{suit}-{rank}", suit[0] + (rank if rank.isdigit() else rank[0]), suit, rank, value)
    for suit in SUITS
    for rank, value in RANKS.items()
)
CARD_NAMED = {card.name: card for card in CARDS}
