"""What holds in every round of every game, under any legal play."""

import json
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from engine.board import Board
from engine.verify import verify
from tests.engine.rounds import CARD_CODED, deal, over_the_wire, play_out, quick, setups, told

randoms = st.randoms(use_true_random=True)
# Few ranks make pairs, splits and aces common, and a short deck runs out.
rich_decks = st.lists(st.sampled_from(["A", "8", "K", "3"]), min_size=10, max_size=90).map(" ".join)


@quick
@given(setups(), randoms)
def test_every_round_ends_with_no_card_dealt_twice(setup, random):
    played = deal(**setup)
    play_out(played, random.choice)
    assert told(played, "round_ended") == [played.events[-1]]
    held = Counter(card for hand in played.end["hands"] for card in hand["cards"])
    assert max(held.values(), default=0) <= setup.get("decks", 1)


@quick
@given(setups(), randoms)
def test_the_same_inputs_give_the_same_events(setup, random):
    played, again = deal(**setup), deal(**setup)
    for turn, answer in play_out(played, random.choice):
        again.answer(turn, answer)
    assert json.dumps(again.events) == json.dumps(played.events)


@quick
@given(setups(), st.none() | rich_decks, randoms)
def test_a_spectator_can_follow_and_verify_every_round(setup, cards, random):
    played = deal(**setup, cards=cards)
    play_out(played, random.choice)
    assert verify(over_the_wire(played.events)).replayed
    board = Board(played.events)
    for hand in played.end["hands"]:
        seen = board.hand(hand["seat"], hand.get("hand", 1))
        assert (seen["cards"], seen["total"]) == (hand["cards"], hand["total"])


@quick
@given(setups(["blackjack"], chips=True), st.none() | rich_decks, randoms)
def test_chips_are_conserved(setup, cards, random):
    played = deal(**setup, cards=cards)
    play_out(played, random.choice)
    end, dealer = played.end, played.end["hands"][-1]
    assert all(stake["balance"] >= 0 for stake in told(played, "stake"))
    if "void" in end:
        assert end["settlements"] == []
        return
    assert {each["seat"] for each in end["settlements"]} == {stake["seat"] for stake in told(played, "stake")}
    odds = {"blackjack": 1.2 if setup["six_to_five"] else 1.5, "win": 1, "push": 0, "lose": -1, "bust": -1}
    insurance_odds = 2 if dealer["total"] == 21 and len(dealer["cards"]) == 2 else -1
    for each in end["settlements"]:
        hands = [hand for hand in end["hands"] if hand["seat"] == each["seat"]]
        moves = Counter(moved["move"] for moved in told(played, "moved") if moved["seat"] == each["seat"])
        assert sum(hand["bet"] for hand in hands) == each["opening_bet"] * (
            1 + moves["split"] + moves["double"]
        )
        net = sum(hand["bet"] * (-0.5 if "surrendered" in hand else odds[hand["result"]]) for hand in hands)
        net += moves["insure"] * each["opening_bet"] / 2 * insurance_odds
        assert type(each["balance"]) is int
        assert each["net"] == round(net, 6)
        assert each["balance"] == setup["tab"]["balance"] + each["refill"] + each["net"] >= 0


@quick
@given(setups(["blackjack"]), st.permutations(list(CARD_CODED)), randoms)
def test_the_hole_card_changes_nothing_until_it_is_turned(setup, cards, random):
    played = deal(**setup, cards=" ".join(cards))
    answers = play_out(played, random.choice)
    dealt = [event["card"] for event in told(played, "card")]
    if None not in dealt or len(dealt) == len(cards):
        return
    hole = dealt.index(None)
    cards[hole], cards[-1] = cards[-1], cards[hole]
    other = deal(**setup, cards=" ".join(cards))
    for turn, answer in answers:
        if not other.end:
            other.answer(turn, answer)
    # A Dealer's blackjack is turned at once, so either round may get there first.
    turned = min(
        each.events.index(told(each, "reveal")[0]) for each in (played, other) if told(each, "reveal")
    )
    assert json.dumps(played.events[:turned]) == json.dumps(other.events[:turned])
