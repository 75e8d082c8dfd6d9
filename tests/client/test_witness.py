"""The client warns on proof, and on nothing less."""

import pytest

from engine.shuffle import commitment
from simple_jack_client.witness import Witness
from tests.engine.rounds import SEED, deal

OTHER_SEED = bytes(32)


@pytest.fixture
def witness():
    witness = Witness()
    witness.promised(1, commitment(SEED))
    return witness


@pytest.fixture
def value(witness):
    return witness.randomness(1)["value"]


def duel(*values, seed=SEED, cards=None):
    return deal(
        "duel", cards, seed=seed, contributions=[{"id": "ada", "value": each} for each in values]
    ).events


def verdict(witness, events):
    return witness.judge(events[0], events).kind


def test_a_round_with_our_randomness_is_fair(witness, value):
    assert witness.randomness(1) is None
    assert verdict(witness, duel(value)) == "fair"


def test_a_swapped_card_is_proof(witness, value):
    events = duel(value)
    events[1]["card"], events[2]["card"] = events[2]["card"], events[1]["card"]
    assert verdict(witness, events) == "unfair"


def test_a_card_that_a_snapshot_takes_back_is_proof(witness, value):
    witness.saw(1, duel(cards="2 3 4 5")[:5])
    assert verdict(witness, duel(value)) == "unfair"


def test_a_changed_seed_is_proof_even_if_it_was_announced(witness, value):
    witness.promised(1, commitment(OTHER_SEED))
    assert verdict(witness, duel(value, seed=OTHER_SEED)) == "unfair"


def test_a_dropped_contribution_is_proof_only_once_accepted(witness, value):
    assert verdict(witness, duel()) == "unconfirmed"
    witness.accepted(value)
    assert verdict(witness, duel()) == verdict(witness, duel("00" * 32)) == "unfair"


def test_a_late_arrival_or_an_arranged_deck_only_costs_the_mark(witness, value):
    assert verdict(Witness(), duel()) == "unconfirmed"
    witness.accepted(value)
    assert verdict(witness, duel(cards="A K 2 3")) == "unconfirmed"


def test_a_table_restored_from_a_backup_is_not_accused(witness):
    witness.promised(2, commitment(SEED))
    witness.promised(1, commitment(OTHER_SEED))
    assert verdict(witness, duel(seed=OTHER_SEED)) == "unconfirmed"
