"""Blackjack in a tournament: bets are hidden and compulsory, and nobody refills."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.games import GAMES
from engine.phrases import RefusalError, phrase
from engine.questions import Answer
from engine.round import Round, void_ending
from engine.verify import UnfairError, verify
from tests.engine.rounds import SEED, answer, deal, over_the_wire, play_out, quick, setups

BLACKJACK = GAMES["blackjack"]
TABS = st.fixed_dictionaries(
    {"balance": st.sampled_from([0, 9, 10, 11, 25, 61, 1000]), "drinks": st.integers(0, 30)}
)


@st.composite
def stages(draw):
    """Arguments for `deal`, with a stack of its own for each seat."""
    setup = draw(setups(("blackjack",), chips=True, tournament=True))
    return setup | {"tab": [draw(TABS) for _ in setup["players"]]}


def betting(players="pp", cards=None, **more):
    return deal("blackjack", cards, players, chips=True, tournament=True, **more)


def chooser(random):
    return lambda among: among[random.randrange(len(among))]


def test_bets_are_told_twice_and_only_the_second_time_in_full():
    played = betting("pcp")
    played.answer(2, played.open[2].answer_by("clock"))
    played.answer(1, Answer("bet", 48))
    assert (played.start["tournament"], played.start["rules_version"]) == (True, 2)
    bet, stake = {"type": "moved", "round": 1, "move": "bet"}, {"type": "stake", "round": 1}
    ask = {"type": "turn", "round": 1, "moves": ["bet"], "advice": "bet"}
    ask["amounts"] = {"move": "bet", "min": 10, "max": 500, "step": 2}
    assert played.events[1:12] == [
        bet | {"seat": 2, "hidden": True},
        ask | {"seat": 1, "turn": 1},
        ask | {"seat": 3, "turn": 2},
        bet | {"seat": 3, "hidden": True, "turn": 2},
        bet | {"seat": 1, "hidden": True, "turn": 1},
        bet | {"seat": 1, "amount": 48},
        stake | {"seat": 1, "bet": 48, "balance": 952},
        bet | {"seat": 2, "amount": 10},
        stake | {"seat": 2, "bet": 10, "balance": 990},
        bet | {"seat": 3, "amount": 10, "by": "clock"},
        stake | {"seat": 3, "bet": 10, "balance": 990},
    ]


@pytest.mark.parametrize(
    ("refused", "why"), [(Answer("sit_out"), "whoever can bet must"), (Answer("refill", 10), "no refills")]
)
def test_nobody_sits_out_or_refills(refused, why):
    with pytest.raises(RefusalError, match=why):
        betting().answer(1, refused)


def test_a_round_that_nobody_can_bet_in_ends_at_once():
    played = betting("pc", tab={"balance": 9})
    assert (played.end["banner"], played.end["settlements"]) == ("No winner: nobody bet", [])
    assert verify(over_the_wire(played.events)).replayed


@pytest.mark.parametrize(
    ("key", "tab", "can"),
    [
        ("blackjack", {"balance": 10}, True),
        ("blackjack", {"balance": 9}, False),
        ("blackjack", {"balance": 0}, False),
        ("blackjack", {}, True),
        ("simple-jack", {}, True),
    ],
)
def test_who_can_play_on(key, tab, can):
    assert GAMES[key].can_play_on(tab) is can


@pytest.mark.parametrize("key", GAMES)
def test_a_game_without_chips_is_the_same_in_a_tournament(key):
    rounds = deal(key), deal(key, tournament=True)
    for played in rounds:
        play_out(played, lambda among: among[0])
    assert rounds[0].events == rounds[1].events


def test_it_is_no_option_of_a_table():
    with pytest.raises(RefusalError, match="no option 'tournament'"):
        BLACKJACK.check_options({"chips": True, "tournament": True})


@quick
@given(stages(), st.randoms(use_true_random=True))
def test_chips_are_conserved_and_exactly_those_who_can_bet_do(setup, random):
    played = deal(**setup)
    play_out(played, chooser(random))
    settled = {each["seat"]: each for each in played.end["settlements"]}
    natural = Fraction(6, 5) if setup["six_to_five"] else 1.5
    for seat in played.start["seats"][:-1]:
        own = [event for event in played.events if event.get("seat") == seat["seat"]]
        assert bool(own) == BLACKJACK.can_play_on(seat)
        if not own or "void" in played.end:
            assert seat["seat"] not in settled
            continue
        stakes = [event for event in own if event["type"] == "stake"]
        assert min(event["balance"] for event in stakes) >= 0
        gain = sum(event.get("insurance", 0) for event in stakes)
        dealer = played.end["hands"][-1]
        gain *= 2 if (dealer["total"], len(dealer["cards"])) == (21, 2) else -1
        for hand in played.end["hands"]:
            if hand["seat"] == seat["seat"]:
                odds = {"blackjack": natural, "win": 1, "push": 0}.get(hand["result"], -1)
                gain += hand["bet"] * (-0.5 if hand.get("surrendered") else odds)
        after = settled[seat["seat"]]
        assert (after["refill"], after["net"], after["balance"]) == (0, gain, seat["balance"] + gain)


@quick
@given(stages(), st.randoms(use_true_random=True))
def test_until_all_are_in_the_events_are_the_same_whatever_was_bet(setup, random):
    one = deal(**setup)
    other = Round(BLACKJACK, one.start, random.randbytes(32))  # so that the computers bet otherwise too
    waiting = [turn for turn, question in one.open.items() if question.amounts]
    for turn in random.sample(waiting, len(waiting)):
        assert one.events == other.events
        amounts = one.open[turn].amounts
        one.answer(turn, Answer("bet", random.randrange(amounts["min"], amounts["max"] + 1, amounts["step"])))
        other.answer(turn, other.open[turn].answer_by(random.choice(["clock", "stand_in"])))


@quick
@given(stages(), st.randoms(use_true_random=True))
def test_it_replays_exactly_and_verifies_wherever_it_is_voided(setup, random):
    played = deal(**setup)
    answers = play_out(played, chooser(random))
    again = Round(BLACKJACK, over_the_wire(played.start), setup["seed"])
    for each in answers:
        again.answer(*each)
    assert again.events == played.events
    assert verify(over_the_wire(played.events)).replayed
    shown = played.events[: random.randrange(1, min(len(played.events), 26))]
    end = void_ending(shown, phrase("No winner: the host stopped the round"), setup["seed"], None)
    assert verify(over_the_wire([*shown, end])).replayed


@pytest.mark.parametrize(
    ("index", "change", "why"),
    [
        (3, {"amount": 48}, "has amount 48"),
        (3, {"hidden": False}, "has hidden False"),
        (3, {"move": "sit_out"}, "has move 'sit_out'"),
        (5, {"amount": 50}, "has bet 48, but the rules give 50"),
        (5, {"amount": 502}, "was not legal"),
        (5, {"by": "clock"}, "absent person, but the rules give 'bet' of 10"),
        (5, {"move": "sit_out"}, "whoever can bet must"),
    ],
)
def test_a_changed_bet_is_caught(index, change, why):
    played = answer(betting(), 48, 20)
    play_out(played, lambda among: among[1 % len(among)])
    events = over_the_wire(played.events)
    events[index] |= change
    with pytest.raises(UnfairError, match=why):
        verify(events)


def test_a_void_round_cannot_hide_a_bet_that_was_shown_early():
    shown = over_the_wire(answer(betting(), 48).events)
    shown.append({"type": "moved", "round": 1, "seat": 1, "move": "bet", "amount": 48})
    with pytest.raises(UnfairError, match="has no place"):
        verify([*shown, void_ending(shown, phrase("No winner: the host stopped the round"), SEED, None)])
