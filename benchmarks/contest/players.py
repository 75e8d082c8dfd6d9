"""Bots whose true standing is known without playing a round."""

import random
from functools import cache

from engine.bots import Choice, View
from engine.cards import CARD_NAMED
from engine.coach.exact.deals import chart, deals, fresh_shoe
from engine.coach.exact.values import values
from engine.coach.position import position
from engine.games.blackjack.rules import Rules

_chart = cache(chart)


def _values_of(names: list[str]) -> tuple[int, ...]:
    return tuple(sorted(CARD_NAMED[name].value for name in names))


@cache
def _openings(rules: Rules) -> list[tuple[float, float, tuple[int, ...], int, str]]:
    """For each opening deal: the cost of its second-best move, its chance, its cards, and that move."""
    found = []
    for deal in deals(rules, fresh_shoe(rules)):
        if deal.values:
            best, second = sorted(deal.values, key=deal.values.__getitem__, reverse=True)[:2]
            cost = deal.values[best] - deal.values[second]
            found.append((cost, deal.chance * deal.played, deal.hand, deal.up, second))
    return sorted(found)


@cache
def _best(rules: Rules, hand: tuple[int, ...], up: int, moves: tuple[str, ...], pair: tuple[int, ...]) -> str:
    return values(position(rules, hand, up, pair, moves, 1 + len(pair))).best


class Flawed:
    """Plays its own cards perfectly, but opens some deals with the second-best move, until it is `loss` down.

    It never looks at other seats' cards, so they do not change its return, which is a sum over the deals.
    """

    def __init__(self, rules: Rules, loss: float, *, blunders: bool) -> None:
        """It makes a few `blunders`, or else many small slips."""
        self.true_return = _chart(rules).expected
        self._rules = rules
        self._flaws = {}
        self._split: tuple[int, ...] = ()
        for cost, chance, hand, up, move in _openings(rules)[:: -1 if blunders else 1]:
            if cost * chance <= loss:
                loss -= cost * chance
                self.true_return -= cost * chance
                self._flaws[hand, up] = move

    def __call__(self, view: View) -> Choice:
        if view.bets:
            self._split = ()
            return "bet"
        if "decline" in view.moves:
            return "decline"
        hand, up = _values_of(view.cards), view.dealer_total
        flaw = None if self._split else self._flaws.get((hand, up))
        move = flaw or _best(self._rules, hand, up, tuple(view.moves), self._split)
        if move == "split":
            self._split = hand[:1]
        return move


class Wavering:
    """Tosses a coin on 15 to 18. Any two are equally good, but play differently."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def __call__(self, view: View) -> Choice:
        return "hit" if view.total < self._random.choice((15, 19)) else "stand"
