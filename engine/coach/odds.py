"""What one more card does to a hand, for a game whose moves have no exact value."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.coach.position import VALUES, add_card, impossible, total_of, unseen_after
from engine.hands import TWENTY_ONE
from engine.phrases import phrase


class Odds(NamedTuple):
    bust: float
    twenty_one: float


def next_card_odds(hand: Sequence[int], seen: Iterable[int], decks: int = 1) -> Odds:
    """`seen` is every other card that has left the deck."""
    total, soft = total_of(hand)
    if total > TWENTY_ONE:
        raise impossible(phrase("That hand is bust at %(total)s, so it has no move.", total=total))
    ways = Counter[int]()
    for value, count in zip(VALUES, unseen_after([*hand, *seen], decks), strict=True):
        ways[min(add_card(total, soft, value)[0], TWENTY_ONE + 1)] += count
    if not ways.total():
        raise impossible(phrase("No card is left to draw."))
    return Odds(ways[TWENTY_ONE + 1] / ways.total(), ways[TWENTY_ONE] / ways.total())
