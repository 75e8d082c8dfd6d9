"""A variant of Blackjack states only the rules that differ."""

import pytest

from engine.games import GAMES
from engine.games.blackjack import Blackjack
from engine.games.blackjack.rules import Rules
from engine.phrases import RefusalError, spell
from engine.verify import verify
from tests.engine.rounds import answer, deal, over_the_wire, totals


class Stingy(Blackjack):
    key = "stingy"
    rules_version = 2
    defaults = Rules(
        chips=True,
        decks=6,
        usual_blackjack_pays=(6, 5),
        insurance_pays=1,
        dealer_stands_on=18,
        max_hands=2,
        starting_chips=205,
        min_bet=20,
        max_bet=300,
    )


@pytest.fixture(autouse=True)
def stingy(monkeypatch):
    monkeypatch.setitem(GAMES, "stingy", Stingy())


def test_its_bets_and_payments():
    played = deal("stingy", "A 9 K 8")
    assert played.last_turn["amounts"] == {"move": "bet", "min": 20, "max": 200, "step": 10}
    assert answer(played, 50).end["settlements"][0]["balance"] == 205 + 60
    assert answer(deal("stingy", "9 A 8 K"), 20, "insure").end["settlements"][0]["net"] == -20 + 10
    assert answer(deal("blackjack", "A 9 K 8", chips=True), 50).end["settlements"][0]["balance"] == 1075


def test_its_play():
    assert totals(answer(deal("stingy", "K Q 9 7 3"), 20, "stand")) == [19, 20]
    with pytest.raises(RefusalError, match="at most 2 hands"):
        answer(deal("stingy", "8 Q H8 7 C8"), 20, "split", "split")


def test_its_defaults_are_its_options_and_its_rounds_verify():
    played = deal("stingy", None, "cc")
    assert played.start["options"]["decks"] == 6
    assert verify(over_the_wire(played.events)).replayed


def test_its_panels_tell_its_own_rules():
    game = GAMES["stingy"]
    options = game.check_options({})
    told = " ".join(map(spell, game.rules(options) + game.dealer_rules(options)))
    for rule in ("205 chips", "20 to 300, in steps of 10", "pays 6:5", "2 hands", "pays 1:1", "every 18"):
        assert rule in told
