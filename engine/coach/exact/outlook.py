"""What standing, hitting and doubling gain, for every hand that one hand can become.

Where the Dealer peeks, a Dealer's blackjack counts as a gain of nothing here, and the caller divides by the
chance that there is none. That gets right what the peek says about the player's own next cards.
A round in which the cards run out is void, and gains nothing too.
"""

import numpy as np

from engine.coach.exact.dealer import dealer_showing
from engine.coach.exact.draws import BLACKJACK, Array, Tree
from engine.coach.position import VALUES
from engine.games.blackjack.rules import Rules
from engine.hands import TWENTY_ONE


def makes_blackjack(up: int) -> Array:
    """1 for the value that gives the Dealer a blackjack, if there is one, and 0 for the others."""
    return np.array([up + value == TWENTY_ONE for value in VALUES], dtype=float)


class Outlook:
    """Each array has an entry for each row of the tree. Standing is worked out only for `wanted` rows."""

    def __init__(self, tree: Tree, shoe: Array, up: int, rules: Rules, wanted: Array | bool = True) -> None:
        self.tree = tree
        left = shoe - tree.drawn
        rows = wanted & (left > -1).all(axis=1)
        left = np.maximum(left, 0)
        size = left.sum(axis=1, keepdims=True)
        self.next_card = left / np.maximum(size, 1)

        dealer = dealer_showing(up, rules)
        gains = np.sign(tree.total[rows, None] - dealer.endings)
        busts = self.next_card * (tree.after == len(left))
        if not rules.no_hole_card:
            gains[:, dealer.endings == BLACKJACK] = 0
            harmless = 1 - makes_blackjack(up)
            busts *= ((left @ harmless)[:, None] - harmless) / np.maximum(size - 1, 1)
        self.endings = dealer.chances(left[rows])
        self._lost_to_a_bust = busts.sum(axis=1)

        stand = np.zeros(len(left) + 1)
        stand[:-1][rows] = (self.endings * gains).sum(axis=1)
        self.stand = stand[:-1]
        self.double = 2 * self._one_card_on(slice(None), stand)

    def _one_card_on(self, rows: slice, worth: Array) -> Array:
        gain: Array = (
            np.vecdot(self.next_card[rows], worth[self.tree.after[rows]]) - self._lost_to_a_bust[rows]
        )
        return gain

    def hit(self, hits: Array | None = None) -> Array:
        """The hand then hits again on the rows marked in `hits`, or else wherever that is best."""
        hit, worth = np.zeros(len(self.stand)), np.zeros(len(self.stand) + 1)
        may_hit = self.tree.total < TWENTY_ONE
        for rows in reversed(self.tree.levels):
            hit[rows] = self._one_card_on(rows, worth)
            again = may_hit[rows] & (hit[rows] > self.stand[rows]) if hits is None else hits[rows]
            worth[rows] = np.where(again, hit[rows], self.stand[rows])
        return hit
