"""The values, held against the engine that deals: every order of a small shoe is played out."""

from itertools import permutations
from statistics import fmean

import pytest

from engine.cards import CARDS
from engine.coach.exact.values import values
from engine.coach.position import VALUES, Position, insurance_value, legal_moves, position, rules_of
from engine.phrases import RefusalError
from tests.engine.rounds import answer, deal

BET = 100
CODE = {card.value: card.code for card in CARDS}
HOUSES = [{}, {"hit_soft_17": True}, {"no_hole_card": True}, {"surrender": True}, {"double_9_to_11": True}]


def among(unseen, rules, hand, up):
    counts = tuple(unseen.count(value) for value in VALUES)
    return Position(rules, tuple(sorted(hand)), up, counts, legal_moves(hand, rules))


def rounds(hand, up, unseen, options):
    """One for each order of the unseen cards, at the first turn after the bet."""
    for order in set(permutations(unseen)):
        cards = " ".join(CODE[value] for value in (hand[0], up, hand[1], *order))
        yield answer(deal("blackjack", cards, chips=True, **options), BET)


def gain(played):
    return sum(each["net"] for each in played.end["settlements"]) / BET


def mean_gain(hand, up, unseen, options, first, later):
    gains = []
    for played in rounds(hand, up, unseen, options):
        if up == 11:
            answer(played, "decline")
        if played.end:  # the Dealer peeked, and had blackjack
            continue
        answer(played, first)
        while not played.end:
            answer(played, later(played.open[min(played.open)]))
        gains.append(gain(played))
    return fmean(gains)


@pytest.mark.parametrize("options", HOUSES, ids=str)
@pytest.mark.parametrize(
    ("hand", "up", "unseen"),
    [
        ((4, 6), 10, (11, 2, 5, 10, 10, 10)),
        ((11, 3), 11, (6, 6, 4, 10, 10, 10)),
        ((10, 2), 6, (11, 3, 3, 9, 10, 10)),
        ((2, 3), 2, (2, 4, 5, 9)),  # where the cards often run out
    ],
)
def test_a_value_is_the_mean_of_every_way_that_the_engine_can_deal(hand, up, unseen, options):
    rules = rules_of({"chips": True, **options})

    def best(question):
        cards, left = [card.value for card in question.hand.cards], list(unseen)
        for value in cards[2:]:
            left.remove(value)
        return values(among(left, rules, cards, up)).best if left else "stand"

    worth = values(among(unseen, rules, hand, up))
    assert worth.moves == pytest.approx(
        {move: mean_gain(hand, up, unseen, options, move, best) for move in worth.moves}, abs=1e-12
    )


@pytest.mark.parametrize("options", [{}, {"no_hole_card": True}], ids=str)
@pytest.mark.parametrize(
    ("pair", "up", "unseen"), [(11, 10, (11, 5, 9, 10, 10, 7)), (10, 10, (10, 10, 10, 11, 8, 8, 8, 8))]
)
def test_so_is_a_split_whose_hands_have_nothing_to_learn_from_each_other(pair, up, unseen, options):
    def resplit(question):
        return "split" if "split" in question.moves else "stand"

    asked = among(unseen, rules_of({"chips": True, **options}), (pair, pair), up)
    always, once = (
        mean_gain((pair, pair), up, unseen, options, "split", later) for later in (resplit, lambda _: "stand")
    )
    assert values(asked, textbook_split=True).moves["split"] == pytest.approx(always)
    assert values(asked).moves["split"] == pytest.approx(max(always, once))


def test_insurance_is_what_the_engine_pays_for_it():
    unseen, gains = (10, 10, 9, 7, 8), {}
    for move in ("insure", "decline"):
        played = [answer(each, move) for each in rounds((10, 9), 11, unseen, {})]
        gains[move] = fmean(gain(each if each.end else answer(each, "stand")) for each in played)
    asked = among(unseen, rules_of({"chips": True}), (10, 9), 11)
    assert insurance_value(asked.unseen, asked.rules) == pytest.approx(gains["insure"] - gains["decline"])


def test_published_values_for_one_deck():
    """From the Wizard of Odds' appendix 9: soft 18 against an ace, where the Dealer stands on soft 17."""
    worth = values(position(rules_of({}), [11, 7], 11))
    assert worth.moves == pytest.approx({"stand": -0.101015, "hit": -0.108386}, abs=1e-6)


def test_the_chance_of_a_bust_allows_for_the_peek():
    """The face-down card is the five, so the next one is a ten."""
    worth = values(among((10, 10, 5), rules_of({}), (10, 6), 11))
    assert worth.hit_busts == pytest.approx(1)


@pytest.mark.parametrize(
    ("hand", "up", "seen", "cause"),
    [
        ([10], 5, [], "at least two cards"),
        ([10, 9, 5], 5, [], "bust at 24"),
        ([5, 5], 5, [5, 5], "5 cards worth 5, and the decks hold only 4"),
        ([2, 2], 11, [*range(3, 10)] * 4 + [2, 2, 11, 11, 11], "gives the Dealer blackjack"),
        ([2, 2], 2, [*range(3, 12)] * 4 + [2] + [10] * 12, "No card is left"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(hand, up, seen, cause):
    with pytest.raises(RefusalError, match=cause):
        position(rules_of({}), hand, up, seen)
