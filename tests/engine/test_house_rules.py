"""6:5, doubling only on 9 to 11, and no hole card."""

import pytest

from engine.games import GAMES
from engine.phrases import RefusalError, spell
from tests.engine.rounds import answer, deal, told, totals


def european(cards, *moves, players="p"):
    return answer(deal("blackjack", cards, players, chips=True, no_hole_card=True), *moves)


def net(played):
    return [each["net"] for each in played.end["settlements"]]


def test_six_to_five_takes_bets_in_tens_and_pays_less():
    played = deal("blackjack", "A 9 K 8", chips=True, six_to_five=True, tab={"balance": 75})
    assert played.last_turn["amounts"] == {"move": "bet", "min": 10, "max": 70, "step": 10}
    with pytest.raises(RefusalError, match="steps of 10"):
        answer(played, 12)
    assert net(answer(played, 50)) == [60]


@pytest.mark.parametrize(
    ("hand", "may"), [("5 3", False), ("5 4", True), ("5 6", True), ("5 7", False), ("A 8", False)]
)
def test_only_a_hard_9_to_11_doubles(hand, may):
    played = answer(deal("blackjack", hand.replace(" ", " H6 ") + " HK", chips=True, double_9_to_11=True), 10)
    assert ("double" in played.last_turn["moves"]) == may
    if not may:
        with pytest.raises(RefusalError, match="only on a hard 9, 10 or 11"):
            answer(played, "double")


def test_with_no_hole_card_the_dealer_s_second_comes_last():
    played = european("K 9 Q 8", 10, "stand")
    assert [(each["seat"], each["total"]) for each in told(played, "card")] == [
        (1, 10),
        (2, 9),
        (1, 20),
        (2, 17),
    ]
    assert (told(played, "reveal"), net(played)) == ([], [10])


def test_a_late_blackjack_takes_doubles_and_splits_whole_and_beats_any_other_21():
    played = european("8 K H8 3 Q 9 A", 10, "split", "double", "stand")
    assert (totals(played), net(played)) == ([21, 17, 21], [-30])


def test_a_blackjack_waits_for_the_second_card_and_no_more():
    assert net(european("A K Q HA", 10)) == [0]
    played = european("A 5 Q 2", 10)
    assert (totals(played), net(played)) == ([21, 7], [15])


def test_after_a_bust_the_second_card_comes_only_for_insurance():
    assert totals(european("K A 6 Q J", 10, "decline", "hit")) == [26, 11]
    assert net(european("K A 6 Q J", 10, "insure", "hit")) == [0]
    lost = european("K A 6 Q 2", 10, "insure", "hit")
    assert (totals(lost), net(lost)) == ([26, 13], [-15])


def test_no_hole_card_does_not_go_with_surrender():
    with pytest.raises(RefusalError, match="no_hole_card and surrender cannot both be on"):
        GAMES["blackjack"].check_options({"chips": True, "no_hole_card": True, "surrender": True})


def test_the_panels_and_the_felt_follow_the_options():
    game = GAMES["blackjack"]

    def said(**given):
        options = game.check_options(given)
        return " ".join(map(spell, game.rules(options) + game.dealer_rules(options) + game.printed(options)))

    house = said(chips=True, six_to_five=True, double_9_to_11=True, no_hole_card=True)
    for new, old in [
        ("6:5", "3:2"),
        ("6 to 5", "3 to 2"),
        ("9, 10 or 11", "any two"),
        ("only after", "face down"),
    ]:
        assert (new in house, old in house) == (True, False)
        assert (new in said(chips=True), old in said(chips=True)) == (False, True)
