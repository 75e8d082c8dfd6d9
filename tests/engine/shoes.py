"""Rounds from one shoe for tests, honest or not."""

from engine.cards import CARDS
from engine.games import GAMES
from engine.round import Round
from engine.series import Series
from tests.engine.rounds import over_the_wire, play_out

BLACKJACK = GAMES["blackjack"]


def series_of(**options):
    return Series(BLACKJACK, BLACKJACK.check_options(options))


def seats_for(series, players, first="computer"):
    kinds = [first, *["computer"] * (players - 1), "dealer"]
    return [
        {"seat": number, "name": kind.title(), "kind": kind, **BLACKJACK.tab(kind, series.options, {})}
        for number, kind in enumerate(kinds, 1)
    ]


def rounds(count, players, **options):
    series = series_of(**options)
    return [series.deal(seats_for(series, players), number.to_bytes(32)) for number in range(count)]


def face_up(events):
    return [event["card"] for event in events if event.get("card")]


def moved(shoe, by_card):
    """The shoe with more or fewer of those cards gone."""
    counts = (int(digit) + by_card.get(card.name, 0) for card, digit in zip(CARDS, shoe["gone"], strict=True))
    return {"gone": "".join(map(str, counts))}


def recounted(played, by_card=None, shoe=None):
    """The events that a table would have dealt by the rules, had it found another shoe."""
    start = played.start | {"shoe": shoe or moved(played.start["shoe"], by_card)}
    again = Round(BLACKJACK, start, bytes.fromhex(played.end["seed"]))
    play_out(again, lambda among: among[0])
    return over_the_wire(again.events)
