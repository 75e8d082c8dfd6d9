import pytest

from engine.bots import view_of
from engine.games import GAMES
from simple_jack_client import TableError, View
from simple_jack_client.address import Address
from tests.engine.rounds import answer, deal


def test_a_view_is_of_the_hand_in_play_and_hides_the_hole_card():
    played = answer(deal("blackjack", "8 9 H8 K 2 A", chips=True), 20, "split", "stand")
    assert view_of(played.events, played.last_turn) == View(
        game="blackjack",
        options=GAMES["blackjack"].check_options({"chips": True}),
        seat=1,
        moves=["hit", "stand", "double"],
        cards=["Hearts-8", "Spades-Ace"],
        total=19,
        soft=True,
        dealer_cards=["Spades-9"],
        dealer_total=9,
        on_view=["Spades-8", "Spades-2", "Hearts-8", "Spades-Ace", "Spades-9"],
        seen=["Spades-8", "Spades-2", "Hearts-8", "Spades-Ace", "Spades-9"],
        others=[9],
        balance=960,
        bets=range(0),
    )


@pytest.mark.parametrize(
    ("link", "socket"),
    [
        ("http://localhost:3000/t/AB-12", "ws://localhost:3000/ws/tables/AB-12"),
        ("localhost:3000/t/AB12/", "ws://localhost:3000/ws/tables/AB12"),
        ("https://example.org/games/t/AB12/watch?tv#top", "wss://example.org/games/ws/tables/AB12"),
        ("https://example.org/t/cards/t/AB12", "wss://example.org/t/cards/ws/tables/AB12"),
        ("wss://[::1]:8/ws/tables/AB12", "wss://[::1]:8/ws/tables/AB12"),
    ],
)
def test_any_link_to_a_table_will_do(link, socket):
    assert Address.of(link).socket == socket


@pytest.mark.parametrize("link", ["", "AB12", "http://localhost:3000/", "ftp://example.org/t/AB12"])
def test_other_links_are_refused(link):
    with pytest.raises(TableError, match="not a table's link"):
        Address.of(link)
