import pytest

from engine.games import GAMES
from engine.hands import Hand
from engine.phrases import RefusalError
from engine.questions import Answer
from tests.engine.rounds import answer, deal, deck, told, totals


@pytest.mark.parametrize(
    ("cards", "total", "soft"),
    [("2 9", 11, False), ("J Q K", 30, False), ("A 6", 17, True), ("A 6 8", 15, False), ("A A 8", 20, True)],
)
def test_an_ace_is_eleven_unless_that_busts(cards, total, soft):
    hand = Hand(1, deck(cards))
    assert (hand.total, hand.soft) == (total, soft)


def test_a_hit_is_one_card_and_play_moves_on():
    played = answer(deal("simple-jack", "2 3 4 5 6 7 8"), "hit")
    assert [card["seat"] for card in told(played, "card")] == [1, 2, 1, 2, 1, 2]
    assert list(played.open) == [2]


def test_a_stand_is_final():
    played = answer(deal("simple-jack", "2 2 3 3 4 4 5"), "stand")
    assert len(told(played, "turn")) == 1
    assert totals(played) == [5, 18]


@pytest.mark.parametrize(("cards", "total"), [("K K 9 6 2", 18), ("K K 9 7 2", 17), ("K A 9 6 2", 17)])
def test_computers_draw_on_16_and_stand_on_any_17(cards, total):
    assert totals(deal("simple-jack", cards, "c")) == [19, total]


def test_the_first_21_wins_before_another_card_is_dealt():
    played = deal("simple-jack", "A HA K HK")
    assert (played.end["winners"], totals(played)) == ([1], [21, 11])


def test_the_last_seat_left_plays_on_and_can_bust():
    played = answer(deal("simple-jack", "K Q 6 5 9 8"), "hit")
    assert [bust["seat"] for bust in told(played, "bust")] == [1, 2]
    assert (played.end["winners"], played.end["banner"]) == ([], "No winner: everyone went bust")


def test_the_banner_gives_the_highest_hand():
    played = answer(deal("simple-jack", "2 C7 3 DJ 9"), "stand")
    assert played.end["banner"] == "Winner: Dealer, Hand: ['Clubs-7', 'Diamonds-Jack'], Value: 17"


def test_a_tie_has_no_winner():
    played = answer(deal("simple-jack", "K Q 8 H8 2"), "stand")
    assert (played.end["winners"], played.end["banner"]) == ([], "No winner: a tie at 18")


def test_an_empty_deck_ends_the_round_without_a_question():
    played = deal("simple-jack", "5 2 6 3")
    assert (told(played, "turn"), played.end["winners"]) == ([], [1])
    assert "void" not in played.end


def test_a_pass_runs_up_from_the_lead_with_the_dealer_last():
    played = deal("simple-jack", "2 3 4 5", "ppp", lead=2)
    assert [card["seat"] for card in told(played, "card")] == [2, 3, 1, 4]


@pytest.mark.parametrize(
    ("people", "last", "lead"), [([3], None, None), ([2, 4], None, 2), ([2, 4], 2, 4), ([2, 4], 4, 2)]
)
def test_the_lead_passes_among_two_or_more_people(people, last, lead):
    assert GAMES["simple-jack"].next_lead(people, last) == lead


@pytest.mark.parametrize(
    ("turn", "move", "code"),
    [
        (2, Answer("hit"), "turn_over"),
        (1, Answer("double"), "illegal_move"),
        (1, Answer("hit", 2), "bad_amount"),
    ],
)
def test_a_refused_move_changes_nothing(turn, move, code):
    played = deal("simple-jack", "2 3 4 5 6")
    before = list(played.events)
    with pytest.raises(RefusalError) as refusal:
        played.answer(turn, move)
    assert (refusal.value.code, played.events, list(played.open)) == (code, before, [1])
