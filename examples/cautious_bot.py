"""A bot that lets a weak Dealer bust. Seat it with: python cautious_bot.py TABLE_LINK"""

import sys

from simple_jack_client import View, play


def choose(view: View) -> str | tuple[str, int]:
    if view.bets:
        return view.moves[0], min(view.bets)
    if "decline" in view.moves:
        return "decline"
    if "double" in view.moves and view.total == 11:
        return "double"
    enough = 13 if view.game == "blackjack" and view.dealer_total <= 6 and not view.soft else 17
    return "hit" if view.total < enough else "stand"


if __name__ == "__main__":
    play(sys.argv[1], choose, name="Cautious")
