"""`simple-jack advise`."""

import json

import pytest

from tests.cli.commands import assert_refused, run


def advice(hand, dealer, *more):
    done = run("advise", "--hand", hand, "--dealer", dealer, *more, "--json")
    assert (done.status, done.err) == (0, "")
    return json.loads(done.out)


def test_it_gives_the_legal_moves_and_no_others():
    assert set(advice("8,8", "10")["values"]) == {"hit", "stand"}
    house = ["--option", "chips=true", "--option", "surrender=true"]
    assert set(advice("K,Q", "10", *house)["values"]) == {"hit", "stand", "double", "split", "surrender"}
    assert set(advice("8,4,4", "10", *house)["values"]) == {"hit", "stand"}
    assert "double" not in advice("A,9", "6", *house, "--option", "double_9_to_11=true")["values"]
    assert advice("A,K", "6", *house, "--option", "six_to_five=true")["values"] == {"stand": 1.2}


@pytest.mark.parametrize(
    "hand", ["T,6", "k 6", "SK, H6", "Spades-King,6", "king of spades, six", '["10", "6"]', "K♠6♥", "10,6,"]
)
def test_cards_are_ranks_or_as_a_deck_file_writes_them(hand):
    assert advice(hand, "DQ") == advice("10,6", "10")


def test_the_cards_seen_change_the_best_move_and_insurance():
    assert advice("10,6", "10")["best"] == "hit"
    assert advice("10,6", "10", "--seen", "5,5,4")["best"] == "stand"
    assert advice("9,6", "A")["insurance"] == pytest.approx((3 * 16 / 49 - 1) / 2)
    assert advice("9,6", "A", "--seen", "2,3")["insurance"] > 0


def test_people_get_a_table_with_the_best_move_first():
    lines = run("advise", "--hand", "10,10", "--dealer", "6", "--option", "chips=true").out.splitlines()
    assert lines[0] == "Hard 20 against 6, with 49 cards unseen"
    assert [line.split()[0] for line in lines[3:7]] == ["stand", "split", "hit", "double"]
    assert "splits again at every chance" in lines[-1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--hand", "10,1", "--dealer", "5"], "'1' is not a card"),
        (["--hand", "10,6", "--dealer", "5,5"], "exactly one card"),
        (["--hand", "", "--dealer", "5"], "at least two cards"),
        (["--hand", "A,A", "--dealer", "A", "--seen", "A,A"], "the decks hold only 4"),
        (["--hand", "10,6", "--dealer", "5", "--option", "decks=9"], "from 1 to 8"),
    ],
)
def test_a_position_that_cannot_be_is_an_error(words, cause):
    assert_refused(run("advise", *words), cause)
