import json

import pytest

from tests.cli.commands import assert_refused, run


@pytest.fixture
def play(tmp_path):
    def play(game, cards, *words, typed=""):
        (tmp_path / "deck").write_text(cards)
        return run("play", game, "--seats", 2, "--deck", tmp_path / "deck", *words, typed=typed)

    return play


def test_json_is_one_event_a_line_and_spare_moves_are_ignored(play):
    done = play("simple-jack", "SK S9 S5 S8 S4", "--moves", "hit,stand,hit,nonsense", "--json")
    events = [json.loads(line) for line in done.out.splitlines()]
    assert (done.status, done.err, events[0]["type"]) == (0, "", "round_started")
    assert events[-1]["banner"] == "Winner: Player, Hand: ['Spades-King', 'Spades-5', 'Spades-4'], Value: 19"


def test_it_asks_again_after_a_typo_or_a_hint(play):
    done = play("blackjack", "SK S9 S5 S8 S4", typed="what\n?\nh\nHold\n")
    assert "Choose from: hit, stand." in done.err
    assert "A sober computer would hit." in done.err
    assert "Dealer gets a card face down" in done.out
    assert done.out.endswith("Winner: Player\n\nDealer | 17 | S9,S8\nPlayer | 19 | SK,S5,S4 | win\n")


@pytest.mark.parametrize("bet", ["bet:20", "bet 20", "20"])
def test_a_split_with_a_double(play, bet):
    done = play(
        "blackjack", "S8 SQ H8 S7 S3 SK SJ", "--option", "chips=true", "--moves", f"{bet},split,double,s"
    )
    assert "Player (hand 2) | 18 | H8,SJ | win\nPlayer: +60 chips, now 1060\n" in done.out


@pytest.mark.parametrize(
    ("game", "cards", "words", "cause"),
    [
        ("simple-jack", "S2 S3 S4 S5 S6 S7 S8", ["--moves", "hit"], "Too few moves"),
        ("simple-jack", "S2 S3 S4 S5 S6", ["--moves", "double"], "Move 1, 'double'"),
        ("simple-jack", "S2 S3 S2", [], "repeats Spades-2"),
        ("simple-jack", "S2", ["--seats", 7], "2 to 6 seats"),
        ("simple-jack", "S2", ["--option", "chips=true"], "no option 'chips'"),
        ("blackjack", "S2", ["--option", "decks=9"], "from 1 to 8"),
        ("blackjack", "S2", ["--option", "chips=true", "--moves", "11"], "in steps of 2"),
        ("blackjack", "S2", ["--option", "chips=true", "--moves", "bet 10.5"], "whole number"),
        ("duel", "S2 S3", [], "ran out"),
    ],
)
def test_bad_input(play, game, cards, words, cause):
    assert_refused(play(game, cards, *words), cause)


def test_input_that_ends_early_is_an_error(play):
    done = play("blackjack", "SK S9 S5 S8")
    assert done.status == 1
    assert "input ended" in done.err
