"""The Hi-Lo counts at which the best play changes.

A few typical shoes are valued, each with low cards swapped for high ones in proportion, and the values are
joined by straight lines. A hand's own cards and the up card are part of the count.
"""

import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from engine.cards import ACE
from engine.coach.chart import Cell, Counting, Index
from engine.coach.exact.deals import Deal, chart_of, deals, fresh_shoe
from engine.coach.exact.draws import Array
from engine.coach.position import HI_LO, VALUES, insurance_value, true_count
from engine.games.blackjack.rules import Rules

_SHOES = (-10, -4, 0, 4, 10)  # their true counts
_COUNTS = range(-7, 8)  # beyond these a count is too rare to learn plays for
_COUNTED_CARDS = 40  # in a deck


def _shoe_at(count: float, rules: Rules) -> Array:
    shoe: Array = fresh_shoe(rules) * (1 - np.array(HI_LO) * count / _COUNTED_CARDS)
    return shoe


def _less(shoe: Array, *cards: int) -> list[float]:
    return [count - cards.count(value) for value, count in zip(VALUES, shoe.tolist(), strict=True)]


def counting(rules: Rules) -> Counting:
    shoes = [_shoe_at(count, rules) for count in _SHOES]
    dealt = [list(deals(rules, shoe)) for shoe in shoes]
    basic = chart_of(dealt[_SHOES.index(0)])
    # A count that is rounded down stands, on average, for one that is a half higher.
    middles = np.array(_COUNTS) + 0.5
    sums = defaultdict[Cell, dict[str, Array]](dict)
    same_deal: tuple[Deal, ...]
    for same_deal in zip(*dealt, strict=True):
        deal = same_deal[_SHOES.index(0)]
        counts = [true_count(_less(shoe, *deal.hand, deal.up)) for shoe in shoes]
        for move in deal.values:
            line = np.interp(middles, counts, [each.values[move] for each in same_deal])
            sums[deal.cell][move] = sums[deal.cell].get(move, 0) + deal.chance * deal.played * line

    plays = []
    for cell, order in basic.cells.items():
        changes = list(_changes(cell, sums[cell], list(order), False))
        if "surrender" in order:
            others = [move for move in order if move != "surrender"]
            known = {(each.at, each.below, each.above) for each in changes}
            changes += [
                each
                for each in _changes(cell, sums[cell], others, True)
                if (each.at, each.below, each.above) not in known
            ]
        plays += changes

    against_an_ace = [_less(shoe, ACE) for shoe in shoes]
    even = np.interp(
        0, [insurance_value(each, rules) for each in against_an_ace], list(map(true_count, against_an_ace))
    )
    expected = {count: chart_of(each).expected for count, each in zip(_SHOES, dealt, strict=True)}
    return Counting(math.ceil(even - 0.5), plays, expected)


def _changes(cell: Cell, lines: dict[str, Array], moves: list[str], no_surrender: bool) -> Iterator[Index]:
    best = [moves[place] for place in np.argmax([lines[move] for move in moves], axis=0)]
    for count, below, above in zip(_COUNTS[1:], best, best[1:], strict=False):
        if below != above:
            yield Index(cell, count, below, above, min(below, above, key=moves.index), no_surrender)
