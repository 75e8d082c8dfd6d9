"""Computers that drink: when they are served, and what it does to their play."""

from collections.abc import Sequence

from engine.events import Amounts, Mood, Seat, Settlement
from engine.shuffle import Stream

ROUNDS_A_DRINK = 3
ROUNDS_A_SHIFT = 30  # after which computers are too drunk to be worth watching
WILDER_A_DRINK = 40  # chips


def mistake_chance(drinks: int) -> float:
    return 0.5 * (1 - 0.85**drinks)


def mood(drinks: int) -> Mood:
    if drinks == 0:
        return "sober"
    if drinks < 3:
        return "merry"
    return "tipsy" if drinks < 6 else "drunk"


def slips(drinks: int, luck: Stream) -> bool:
    return drinks > 0 and luck.happens(mistake_chance(drinks))


def choose(best: str, moves: Sequence[str], drinks: int, luck: Stream) -> str:
    if not slips(drinks, luck):
        return best
    others = [move for move in moves if move != best]
    return others[luck.below(len(others))]


def bet(amounts: Amounts, drinks: int, luck: Stream) -> int:
    """The minimum when sober. Each drink makes a splurge likelier, and bigger."""
    least = amounts["min"]
    if not slips(drinks, luck):
        return least
    bets = range(least, min(amounts["max"], least + WILDER_A_DRINK * drinks) + 1, amounts["step"])
    return bets[luck.below(len(bets))]


def after_round(computer: Seat) -> Settlement:
    played = computer.get("played", 0) + 1
    served = played % ROUNDS_A_DRINK == 0
    drinks = computer.get("drinks", 0) + served
    return {
        "seat": computer["seat"],
        "played": played,
        "drinks": drinks,
        "mood": mood(drinks),
        "served": served,
    }
