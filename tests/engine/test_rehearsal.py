import pytest

from engine.cards import CARD_NAMED, CARDS
from engine.games import GAMES
from engine.rehearsal import runs_out
from tests.support.live import cards


@pytest.mark.parametrize(
    ("game", "seats", "options", "codes", "when"),
    [
        ("simple-jack", 2, {}, "S2 H2 C2", "dealing"),
        ("simple-jack", 2, {}, "SA H2 SK", None),  # 21 wins on the spot
        ("simple-jack", 2, {}, "S2 H2 C2 D2", "playing"),
        ("duel", 2, {}, "S2 H2 C2 D2", "dealing"),  # nobody ever chooses
        ("duel", 2, {}, "SK SA H2 H3", None),
        ("blackjack", 3, {}, "SK HK CK SQ HQ", "dealing"),
        ("blackjack", 3, {"chips": True}, "SK HK CK SQ HQ", "dealing"),  # a bet is no choice about a card
        ("blackjack", 3, {"chips": True}, "SK HK CK SQ HQ CQ", None),
        ("blackjack", 2, {}, "SK H5 SQ D9", "playing"),  # the Dealer must draw
    ],
)
def test_when_a_deck_runs_out(game, seats, options, codes, when):
    deck = [CARD_NAMED[name] for name in cards(codes)]
    assert runs_out(deck, GAMES[game], seats, GAMES[game].check_options(options)) == when


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_whole_deck_deals_to_the_largest_table(game):
    assert runs_out(CARDS, game, game.seats[-1], game.check_options({})) != "dealing"
