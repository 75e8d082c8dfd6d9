import copy

import pytest

from engine.phrases import phrase
from engine.questions import Answer
from engine.round import void_ending
from engine.verify import ShapeError, UnfairError, verify
from tests.engine.rounds import SEED, answer, deal, over_the_wire, play_out

CONTRIBUTIONS = [{"id": "ada", "value": "ac" * 32}]


def finished(key="blackjack", players="pc", **options):
    played = deal(key, None, players, contributions=CONTRIBUTIONS, tab={"drinks": 9}, **options)
    play_out(played, lambda among: among[0])
    return over_the_wire(played.events)


def first(events, kind, **fields):
    return next(event for event in events if event["type"] == kind and fields.items() <= event.items())


def leaves(value):
    """Each (container, key) that holds a plain value."""
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        yield from leaves(each) if isinstance(each, dict | list) else [(value, key)]


@pytest.mark.parametrize(
    "events",
    [finished("simple-jack"), finished("duel", "p"), finished(), finished(chips=True)],
    ids=["simple-jack", "duel", "blackjack", "chips"],
)
def test_a_change_to_any_value_after_the_start_is_caught(events):
    assert verify(events).replayed
    for holder, key in list(leaves(events[1:])):
        was = holder[key]
        holder[key] = not was if isinstance(was, bool) else was + 1 if isinstance(was, int) else f"0{was}"
        with pytest.raises((UnfairError, ShapeError)):
            verify(events)
        holder[key] = was


def test_a_dropped_or_doubled_event_is_caught():
    events = finished(chips=True)
    for at in range(1, len(events) - 1):
        for changed in (events[:at] + events[at + 1 :], events[: at + 1] + events[at:]):
            with pytest.raises(UnfairError):
                verify(changed)
    with pytest.raises(UnfairError):
        verify([*events, events[-1]])


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda events: events[-1].update(seed="00" * 32), "seed does not match"),
        (lambda events: events[0]["contributions"].clear(), "Card 1 was"),
        (lambda events: first(events, "card", seat=2).update(card="Joker"), "Card 2 was 'Joker'"),
        (lambda events: first(events, "reveal").update(card="Joker"), "Card 6 was 'Joker'"),
        (lambda events: first(events, "moved", seat=2).update(move="double"), "seat 2's move"),
        (lambda events: first(events, "moved", seat=1).update(move="double"), "not legal"),
        (lambda events: first(events, "moved", seat=1).update(by="clock"), "absent person"),
        (lambda events: events[-1]["winners"].append(1), "result has winners"),
        (lambda events: events[-1].update(deck=["Spades-2"]), "announced as shuffled"),
        (lambda events: events[-1].update(void="oops"), "names a winner"),
        (lambda events: events[0]["options"].update(jokers=True), "no option 'jokers'"),
        (lambda events: events[0]["options"].update(chips=1), "true or false"),
        (lambda events: events[0]["seats"][1].update(drinks=-1), "Seat 2 starts with"),
    ],
)
def test_a_change_is_named(change, named):
    events = finished()
    change(events)
    with pytest.raises(UnfairError, match=named):
        verify(events)


def test_any_damage_to_the_start_is_an_error_of_ours():
    events = finished(chips=True)
    for holder, key in [*leaves(events[0]), *((events[0], key) for key in events[0])]:
        was = holder[key]
        for junk in (None, [[]], {"a": {}}, 1.5):
            holder[key] = junk
            with pytest.raises((UnfairError, ShapeError)):
                verify(events)
        holder[key] = was


@pytest.mark.parametrize("events", [None, {}, [], [1], [{"type": "round_started"}], finished()[:-1]])
def test_what_is_no_finished_round_is_told_apart(events):
    with pytest.raises(ShapeError):
        verify(events)


def test_seq_and_unknown_fields_and_events_are_ignored():
    events = [event | {"seq": seq, "colour": "red"} for seq, event in enumerate(finished())]
    events[-1]["hands"][0]["glow"] = True
    events.insert(2, {"type": "fireworks"})
    assert verify(events).replayed


@pytest.fixture
def ada_wins():
    return over_the_wire(answer(deal("simple-jack", "K 9 Q J H9 H8 2", "pc"), "stand").events)


@pytest.mark.parametrize(
    ("seat", "banner"), [("Gone", "Gone"), ("Gone", "Ada"), ("Ada", "Gone"), ("Bo", "Bo")]
)
def test_names_are_no_part_of_the_proof(ada_wins, seat, banner):
    ada_wins[0]["seats"][0]["name"] = seat
    ada_wins[-1]["banner"] = ada_wins[-1]["banner"].replace("Ada", banner)
    assert verify(ada_wins).arranged


@pytest.mark.parametrize(
    ("old", "new"), [("Ada", "Bo"), ("Ada", "Dealer"), ("Ada", "Ada, Bo"), ("20", "21"), ("King", "Ace")]
)
def test_the_rest_of_the_banner_is(ada_wins, old, new):
    ada_wins[-1]["banner"] = ada_wins[-1]["banner"].replace(old, new)
    with pytest.raises(UnfairError, match="banner"):
        verify(ada_wins)


def test_a_round_may_be_voided_anywhere_but_its_cards_still_count():
    events = finished(chips=True)
    for stop in range(1, len(events)):
        voided = [*events[:stop], void_ending(events[:stop], phrase("No winner: called off"), SEED, None)]
        assert verify(over_the_wire(voided)).void
    voided = copy.deepcopy(voided)
    first(voided, "card")["card"] = "Joker"
    with pytest.raises(UnfairError, match="Card 1"):
        verify(voided)


def test_moves_made_for_an_absent_person_pass():
    played = deal("blackjack", "2 K 3 7 4")
    played.answer(1, Answer("hit", by="stand_in"))
    played.answer(2, Answer("stand", by="clock"))
    assert verify(over_the_wire(played.events)).replayed


@pytest.mark.parametrize("newer", [{"rules_version": 2}, {"game": "pontoon"}])
def test_unknown_rules_have_only_their_shuffle_and_cards_checked(newer):
    events = finished()
    events[0].update(newer)
    first(events, "moved")["move"] = "twist"
    assert not verify(events).replayed
    voided = [events[0], void_ending(events[:1], phrase("No winner: the rules changed"), SEED, None)]
    assert verify(voided).void
    first(events, "card")["card"] = "Joker"
    with pytest.raises(UnfairError, match="Card 1"):
        verify(events)
