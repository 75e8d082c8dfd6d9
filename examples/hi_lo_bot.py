"""A bot that counts a Blackjack shoe by Hi-Lo. Seat it with: python hi_lo_bot.py TABLE_LINK

It plays basic strategy for four decks or more, and bets more while the shoe is rich in tens and aces.
"""

import sys

from simple_jack_client import View, play

VALUES = {str(pips): pips for pips in range(2, 11)} | {"Jack": 10, "Queen": 10, "King": 10, "Ace": 11}
HI_LO = {rank: 1 if value <= 6 else -1 if value >= 10 else 0 for rank, value in VALUES.items()}
BETS = (10, 20, 80, 140, 200)  # by the true count, from 0 up

# The lowest and highest of the Dealer's cards against which each move is right. An ace is 11.
SPLIT = {2: (2, 7), 3: (2, 7), 4: (5, 6), 6: (2, 6), 7: (2, 7), 8: (2, 11), 9: (2, 9), 11: (2, 11)}
DOUBLE_HARD = {9: (3, 6), 10: (2, 9), 11: (2, 10)}
DOUBLE_SOFT = {13: (5, 6), 14: (5, 6), 15: (4, 6), 16: (4, 6), 17: (3, 6), 18: (3, 6)}
STAND_HARD = {12: (4, 6), 13: (2, 6), 14: (2, 6), 15: (2, 6), 16: (2, 6)}
STAND_SOFT = {18: (2, 8)}


def rank(card: str) -> str:
    return card.partition("-")[2]


def true_count(view: View) -> float:
    """The running count for each deck of unseen cards."""
    unseen = 52 * view.options.get("decks", 1) - len(view.seen)
    return sum(HI_LO[rank(card)] for card in view.seen) * 52 / max(unseen, 1)


def choose(view: View) -> str | tuple[str, int]:
    if view.bets:
        wanted = BETS[min(max(int(true_count(view)), 0), len(BETS) - 1)]
        return view.moves[0], min(wanted, view.bets[-1])
    if "insure" in view.moves:
        return "insure" if true_count(view) >= 3 else "decline"

    def is_right(chart: dict[int, tuple[int, int]], row: int) -> bool:
        return row in chart and chart[row][0] <= view.dealer_total <= chart[row][1]

    first = VALUES[rank(view.cards[0])]
    if "split" in view.moves and is_right(SPLIT, first) and (first, view.dealer_total) != (9, 7):
        return "split"
    if "double" in view.moves and is_right(DOUBLE_SOFT if view.soft else DOUBLE_HARD, view.total):
        return "double"
    if view.total >= (19 if view.soft else 17) or is_right(
        STAND_SOFT if view.soft else STAND_HARD, view.total
    ):
        return "stand"
    return "hit"


if __name__ == "__main__":
    play(sys.argv[1], choose, name="Hi-Lo")
