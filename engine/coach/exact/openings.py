"""What each opening deal is worth off a fresh shuffle, and what those worths average to from any shoe."""

from collections.abc import Sequence

import numpy as np

from engine.coach.exact.deals import deals, fresh_shoe
from engine.coach.position import VALUES
from engine.games.blackjack.rules import Rules
from engine.hands import TWENTY_ONE

# Each array's axes are the up card, and the hand's first and second cards.
_SAME = np.eye(len(VALUES))
_MAKES_21 = (np.add.outer(VALUES, VALUES) == TWENTY_ONE).astype(float)
_BLACKJACK_CARDS_DEALT = _MAKES_21[:, :, None] + _MAKES_21[:, None, :]


class Openings:
    """A yardstick for the luck of the deal. Valuing every deal anew for each shoe would take far too long."""

    def __init__(self, rules: Rules) -> None:
        wins, stake = rules.blackjack_pays
        self._usually = np.full((len(VALUES),) * 3, wins / stake)
        self._against_blackjack = np.zeros_like(self._usually)
        for deal in deals(rules, fresh_shoe(rules)):
            if deal.values:
                up, first, second = map(VALUES.index, (deal.up, *deal.hand))
                either_order = (up, [first, second], [second, first])
                self._usually[either_order] = best = max(deal.values.values())
                # With no peek, a value has the Dealer's blackjack in it already.
                self._against_blackjack[either_order] = best if rules.no_hole_card else -1

    def worth(self, hand: Sequence[int], up: int) -> float:
        """Of two cards that get to be played."""
        return float(self._usually[tuple(map(VALUES.index, (up, *hand)))])

    def mean(self, unseen: Sequence[int]) -> float:
        """Over every deal from this shoe, with each blackjack at what it wins or loses."""
        shoe, size = np.array(unseen, dtype=float), sum(unseen)
        after_up = shoe - _SAME
        ways = (shoe[:, None] * after_up)[:, :, None] * (after_up[:, None, :] - _SAME)
        blackjack = ((_MAKES_21 @ shoe)[:, None, None] - _BLACKJACK_CARDS_DEALT) / (size - 3)
        gains = self._usually + blackjack * (self._against_blackjack - self._usually)
        return float((ways * gains).sum() / (size * (size - 1) * (size - 2)))
