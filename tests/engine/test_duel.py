import pytest

from tests.engine.rounds import deal, totals

PLAYER, DEALER = 1, 2


@pytest.mark.parametrize(
    ("cards", "winner", "scores"),
    [
        pytest.param("A K HA HK", DEALER, [21, 21], id="the Dealer's 21 comes first"),
        pytest.param("2 3 A K", DEALER, [5, 21], id="the Dealer's 21 ends it at once"),
        pytest.param("A K 2 3", PLAYER, [21, 5], id="the player's 21 ends it at once"),
        pytest.param("K 6 Q 9 2", DEALER, [18, 19], id="the player draws under 17"),
        pytest.param("K 6 2 3 Q", DEALER, [26, 5], id="a bust player leaves the Dealer nothing to draw"),
        pytest.param("A HA CA DA", DEALER, [22, 22], id="the player's two aces lose first"),
        pytest.param("K 7 A HA", PLAYER, [17, 22], id="the Dealer's two aces lose"),
        pytest.param("K 7 Q H7 2", DEALER, [17, 19], id="the Dealer draws on a tie"),
        pytest.param("K 6 Q 5 H5 H6 2", PLAYER, [21, 23], id="the Dealer must draw against a drawn 21"),
        pytest.param("K 5 2 3 A", DEALER, [26, 5], id="a drawn ace is 11"),
    ],
)
def test_rules(cards, winner, scores):
    played = deal("duel", cards)
    assert (played.end["winners"], totals(played)) == ([winner], scores)


def test_a_deck_that_runs_out_gives_no_result():
    end = deal("duel", "K 7 2 3").end
    assert (end["winners"], end["void"]) == ([], "the deck ran out")
