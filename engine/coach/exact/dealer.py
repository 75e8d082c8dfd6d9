"""The chance of each way that the Dealer's hand ends, from many shoes at once."""

from functools import cache

import numpy as np

from engine.coach.exact.draws import Array, dealer_draws
from engine.games.blackjack.rules import Rules

_NEVER = -500.0  # stands for the logarithm of 0. Far lower, and exp() takes a slow path.
_SHOES_AT_ONCE = 128  # so that the work stays in the processor's cache


class Dealer:
    """Drawing k of a value that the shoe holds n times has n(n - 1)… ways, which is k factors.

    A draw's chance is the product of such factors, over those for the shoe's size. In logarithms that is a
    sum, so all draws from all shoes make one matrix product. A second product adds the Dealer's last card.
    """

    def __init__(self, up: int, stands_on: int, hits_soft: bool) -> None:
        drawn, self.endings, orders = dealer_draws(up, stands_on, hits_soft)
        # The last card is one of those in the shoe, less those that the Dealer has drawn already.
        less_drawn = -np.einsum("dv,dve->de", drawn, orders)
        self._last_card = np.concatenate([orders, less_drawn[:, None]], axis=1).reshape(len(drawn), -1)
        counts = np.column_stack([drawn, drawn.sum(axis=1) + 1])
        factors = [(column, gone) for column, most in enumerate(counts.max(axis=0)) for gone in range(most)]
        self._column, self._gone = np.array(factors).T
        self._has_factor = (counts[:, self._column] > self._gone).T.astype(float)
        self._sign = np.where(self._column == drawn.shape[1], -1, 1)

    def chances(self, shoes: Array) -> Array:
        """A row for each shoe, and a column for each of `endings`. Where cards run out, a row is under 1."""
        factors = np.column_stack([shoes, shoes.sum(axis=1)])[:, self._column] - self._gone
        logs = np.where(factors > 0, np.log(np.where(factors > 0, factors, 1)) * self._sign, _NEVER)
        by_last_card = np.empty((len(shoes), self._last_card.shape[1]))
        for start in range(0, len(shoes), _SHOES_AT_ONCE):
            some = slice(start, start + _SHOES_AT_ONCE)
            each = np.maximum(logs[some] @ self._has_factor, _NEVER)
            by_last_card[some] = np.exp(each, out=each) @ self._last_card
        counts = np.column_stack([shoes, np.ones(len(shoes))])
        by_last_card = by_last_card.reshape(*counts.shape, len(self.endings))
        chances: Array = np.einsum("sv,sve->se", counts, by_last_card)
        return chances


_dealer = cache(Dealer)


def dealer_showing(up: int, rules: Rules) -> Dealer:
    return _dealer(up, rules.dealer_stands_on, rules.hit_soft_17)
