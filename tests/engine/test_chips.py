import pytest

from engine.phrases import RefusalError
from engine.questions import Answer
from tests.engine.rounds import answer, deal, told


def table(cards, players="p", balance=1000, **options):
    return deal("blackjack", cards, players, tab={"balance": balance}, chips=True, **options)


def offered(played):
    return told(played, "turn")[-1]["moves"]


@pytest.mark.parametrize(
    ("cards", "moves", "net"),
    [
        pytest.param("K Q 9 8", ["stand"], 20, id="a win pays 1:1"),
        pytest.param("K Q 8 H8", ["stand"], 0, id="a push returns the stake"),
        pytest.param("K Q 7 8", ["stand"], -20, id="a loss"),
        pytest.param("A Q K 8", [], 30, id="blackjack pays 3:2"),
        pytest.param("5 Q 4 7 9", ["double"], 40, id="a double takes one card"),
        pytest.param("K Q 5 7 9", ["double"], -40, id="a double that busts"),
        pytest.param("K Q J 8 9 7", ["split", "stand", "stand"], 0, id="split hands are paid apart"),
        pytest.param("A 9 HA 8 K 2", ["split"], 0, id="split aces get one card, and 21 is no blackjack"),
        pytest.param("A 9 HA 8 CA DA", ["split"], -40, id="aces are not split again"),
        pytest.param("8 Q H8 7 3 K J", ["split", "double", "stand"], 60, id="a double after a split"),
        pytest.param("K A 9 Q", ["insure"], 0, id="insurance pays 2:1"),
        pytest.param("K A 9 7", ["insure", "stand"], 10, id="insurance is lost"),
        pytest.param("A HA K Q", ["insure"], 20, id="an insured blackjack"),
        pytest.param("K A 9 Q", ["decline"], -20, id="no insurance"),
        pytest.param("K Q 6 2", ["surrender"], -10, id="surrender returns half"),
        pytest.param("K Q 6 A", [], -20, id="surrender is late"),
    ],
)
def test_payouts_on_a_bet_of_20(cards, moves, net):
    [settlement] = answer(table(cards, surrender=True), 20, *moves).end["settlements"]
    assert (settlement["net"], settlement["balance"]) == (net, 1000 + net)


@pytest.mark.parametrize("amount", [None, 11, 8, 0, -10, 20.0, 10.5, True, "10", 102, 502])
def test_a_bad_bet_changes_nothing(amount):
    played = table("K Q 9 8", balance=101)
    before = list(played.events)
    with pytest.raises(RefusalError, match="from 10 to 100 chips"):
        played.answer(1, Answer("bet", amount))
    assert played.events == before


def test_bets_and_insurance_are_asked_of_everyone_at_once():
    played = table("2 3 A 4 5 6", "pp")
    assert len(played.open) == 2
    answer(played, 10, 10)
    assert [question.moves for question in played.open.values()] == [("insure", "decline")] * 2


def test_someone_who_does_not_bet_sits_out():
    played = answer(table("K Q 9 8", "pp"), "sit_out", 10, "stand")
    assert [hand["seat"] for hand in played.end["hands"]] == [2, 3]


def test_a_seat_splits_to_four_hands_and_no_more():
    played = answer(table("8 9 8 7 8 8 8 8"), 10, "split", "split", "split")
    with pytest.raises(RefusalError, match="at most 4 hands"):
        answer(played, "split")


@pytest.mark.parametrize(
    ("cards", "moves", "options", "expected"),
    [
        ("8 9 7 6", [], {}, ["hit", "stand", "double"]),
        ("K 9 Q 6", [], {"surrender": True}, ["hit", "stand", "double", "split", "surrender"]),
        ("2 9 3 6 4", ["hit"], {"surrender": True}, ["hit", "stand"]),
        ("8 9 H8 6 2", ["split"], {"surrender": True, "double_after_split": False}, ["hit", "stand"]),
        ("8 9 H8 6", [], {"balance": 39}, ["hit", "stand"]),
        ("8 A H8 6", [], {"balance": 29}, ["hit", "stand"]),
    ],
)
def test_only_legal_and_affordable_moves_are_offered(cards, moves, options, expected):
    assert offered(answer(table(cards, **options), 20, *moves)) == expected


def test_a_stand_in_stakes_no_more_chips():
    played = table("6 5 H5 K")
    assert played.open[1].stand_in == played.open[1].timeout == "sit_out"
    question = answer(played, 10).open[2]
    assert (question.advice, question.stand_in) == ("double", "hit")


def test_only_a_broke_player_may_refill():
    assert offered(table("K Q 9 8", balance=10)) == ["bet", "sit_out"]
    played = table("K Q 9 8", balance=9)
    played.answer(1, Answer("refill", 10))
    [settlement] = answer(played, "stand").end["settlements"]
    assert (settlement["refill"], settlement["net"], settlement["balance"]) == (991, 10, 1010)


def test_a_void_round_settles_nothing():
    end = answer(table("5 Q 4 7"), 500, "double").end
    assert (end["void"], end["settlements"]) == ("the deck ran out", [])


def test_sober_computers_bet_flat_and_drunk_ones_do_not():
    def bets(drinks):
        rounds = (
            deal("blackjack", None, "c", seed=bytes([n]) * 32, tab={"drinks": drinks}, chips=True)
            for n in range(30)
        )
        return {played.end["settlements"][0]["opening_bet"] for played in rounds}

    assert bets(0) == {10}
    assert max(bets(1)) <= 50 < max(bets(10))
