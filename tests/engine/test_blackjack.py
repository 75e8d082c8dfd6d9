import pytest

from engine.games import GAMES
from engine.games.blackjack import drinks
from engine.games.blackjack.rules import Rules
from engine.games.blackjack.strategy import best_move
from engine.hands import Hand
from engine.phrases import RefusalError
from engine.shuffle import Stream
from tests.engine.rounds import answer, deal, deck, told, totals


def results(played):
    return [hand["result"] for hand in played.end["hands"][:-1]]


def test_the_dealers_second_card_is_face_down():
    cards = told(deal("blackjack", "2 3 4 5 6 7", "pp"), "card")
    assert [card["seat"] for card in cards] == [1, 2, 3, 1, 2, 3]
    assert (cards[-1]["card"], cards[-1]["total"]) == (None, 4)


def test_a_dealers_blackjack_is_turned_at_once():
    played = deal("blackjack", "A 9 K Q 8 HA", "pp")
    assert (told(played, "turn"), results(played)) == ([], ["push", "lose"])
    assert played.end["banner"] == "Winner: Dealer"


def test_a_seat_plays_to_the_end_of_its_turn():
    played = answer(deal("blackjack", "2 3 K 4 5 7 6 H2", "pp"), "hit", "hit", "stand")
    assert [turn["seat"] for turn in told(played, "turn")] == [1, 1, 1, 2]


def test_any_21_holds_by_itself():
    played = answer(deal("blackjack", "5 K 6 7 Q"), "hit")
    assert (results(played), totals(played)) == (["win"], [21, 17])


def test_a_bust_loses_though_the_dealer_busts_too():
    played = answer(deal("blackjack", "K Q J 6 9 H6 10 8", "pp"), "hit", "stand")
    assert (results(played), totals(played)) == (["bust", "win"], [26, 19, 24])
    assert played.end["banner"] == "Winner: Bo"


@pytest.mark.parametrize(
    ("cards", "hits_soft_17", "total"),
    [("K Q 9 6 2", False, 18), ("K A 9 6 2", False, 17), ("K A 9 6 2", True, 19), ("K Q 9 7 2", True, 17)],
)
def test_the_dealer_hits_to_16(cards, hits_soft_17, total):
    assert totals(answer(deal("blackjack", cards, hit_soft_17=hits_soft_17), "stand"))[-1] == total


def test_the_dealer_draws_nothing_against_only_busts_and_blackjacks():
    played = answer(deal("blackjack", "A K 2 Q 6 3 J 9", "pp"), "hit")
    assert (results(played), totals(played)[-1]) == (["blackjack", "bust"], 5)


def test_blackjack_beats_a_drawn_21():
    played = answer(deal("blackjack", "A 5 K Q 6 H5 J H6", "pp"), "hit")
    assert (results(played), totals(played)) == (["blackjack", "push"], [21, 21, 21])


@pytest.mark.parametrize(
    ("cards", "winners", "banner"),
    [
        ("K Q J 9 H9 8", [1, 2], "Winners: Ada, Bo"),
        ("K Q J 8 7 H8", [3], "Winner: Dealer"),
        ("K Q J 8 C8 H8", [], "No winner: every hand pushed"),
    ],
)
def test_banners(cards, winners, banner):
    end = answer(deal("blackjack", cards, "pp"), "stand", "stand").end
    assert (end["winners"], end["banner"]) == (winners, banner)


def test_a_card_that_is_due_from_an_empty_deck_voids_the_round():
    end = answer(deal("blackjack", "2 3 4 5"), "hit").end
    assert (end["winners"], end["banner"]) == ([], "No winner: the deck ran out")
    assert not any("result" in hand for hand in end["hands"])


@pytest.mark.parametrize(
    ("cards", "up", "options", "best"),
    [
        ("K 2", 3, {}, "hit"),
        ("K 2", 4, {}, "stand"),
        ("K 6", 7, {}, "hit"),
        ("A 7", 9, {}, "hit"),
        ("A 7", 11, {}, "stand"),
        ("A 7", 11, {"decks": 6}, "hit"),
        ("5 3", 6, {}, "double"),
        ("5 3", 6, {"decks": 2}, "hit"),
        ("6 5", 11, {"decks": 8}, "hit"),
        ("6 5", 11, {"decks": 8, "hit_soft_17": True}, "double"),
        ("8 H8", 10, {"surrender": True}, "split"),
        ("9 H9", 7, {}, "stand"),
        ("4 H4", 5, {"decks": 8}, "split"),
        ("4 H4", 5, {"decks": 8, "double_after_split": False}, "hit"),
        ("K 6", 10, {"surrender": True}, "surrender"),
    ],
)
def test_basic_strategy_follows_the_options(cards, up, options, best):
    hand, options = Hand(1, deck(cards)), GAMES["blackjack"].check_options(options)
    moves = ["hit", "stand", "double"]
    moves += ["split"] * (hand.cards[0].value == hand.cards[1].value) + ["surrender"] * options["surrender"]
    assert best_move(hand, up, moves, Rules(**options)) == best


@pytest.mark.parametrize(("played", "served"), [(0, False), (1, False), (2, True), (3, False), (5, True)])
def test_a_computer_is_served_after_every_third_round(played, served):
    [tab] = deal("blackjack", "K Q 9 8", "c", tab={"played": played}).end["settlements"]
    assert (tab["served"], tab["drinks"], tab["played"]) == (served, int(served), played + 1)


def test_a_dry_table_serves_nobody():
    assert deal("blackjack", "K Q 9 8", "c", tab={"played": 2}, drinks=False).end["settlements"] == []


@pytest.mark.parametrize(("count", "chance"), [(0, 0), (1, 0.075), (5, 0.278), (1000, 0.5)])
def test_mistakes_come_with_the_drinks_and_fall_evenly_on_the_other_moves(count, chance):
    luck = Stream(b"key", b"luck")
    moves = [drinks.choose("hit", ("hit", "stand", "double"), count, luck) for _ in range(10_000)]
    for wrong in ("stand", "double"):
        assert moves.count(wrong) / len(moves) == pytest.approx(chance / 2, rel=0.12)


def test_a_mistake_is_marked_with_the_better_move():
    rounds = (
        deal("blackjack", "K Q J 8 9", "c", seed=bytes([n]) * 32, tab={"drinks": 20}) for n in range(20)
    )
    moves = {(moved["move"], moved.get("better")) for played in rounds for moved in told(played, "moved")}
    assert moves == {("stand", None), ("hit", "stand")}


@pytest.mark.parametrize(
    "options", [{"decks": 0}, {"decks": 9}, {"decks": True}, {"chips": 1}, {"jokers": True}]
)
def test_a_bad_option_is_named(options):
    with pytest.raises(RefusalError, match=next(iter(options))):
        GAMES["blackjack"].check_options(options)
