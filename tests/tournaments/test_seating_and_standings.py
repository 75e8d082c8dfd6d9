"""The pure rules, over seeded fields of 1 to 1,000 entrants."""

import random
from itertools import pairwise

import pytest

from tables.tournaments import seating, standings
from tables.tournaments.standings import Finish, Total


@pytest.mark.parametrize("seats", range(3, 8))
def test_everyone_is_seated_once_beside_their_neighbours_at_few_and_even_tables(seats):
    for size in range(1, 1001):
        entrants = list(range(size))
        tables = seating.heat_tables(entrants, seats)
        sizes = [len(table) for table in tables]
        assert [each for table in tables for each in table] == entrants
        assert max(sizes) <= seats - 1
        assert max(sizes) - min(sizes) <= 1
        assert (len(tables) - 1) * (seats - 1) < size


def test_nobody_needs_no_table():
    assert seating.heat_tables([], 6) == []


def test_the_lot_follows_from_its_seed_and_loses_nobody():
    entrants = list(range(1000))
    drawn = seating.by_lot(entrants, "a")
    assert sorted(drawn) == entrants != drawn
    assert drawn == seating.by_lot(entrants, "a") != seating.by_lot(entrants, "b")


def test_points_are_two_for_each_player_beaten_and_one_for_each_level():
    assert standings.heat_points([3, 1, 1, 0, 5]) == [6, 3, 3, 0, 8]
    assert [standings.place_at_table(own, [3, 1, 1, 0]) for own in (3, 1, 0)] == [1, 2, 4]


@pytest.mark.parametrize("size", [*range(1, 14), 37, 200, 999, 1000])
def test_a_whole_tournament_adds_up(size):
    luck = random.Random(size)
    seats = luck.randint(3, 7)
    totals = {str(number): Total(str(number), number) for number in range(size)}
    order = seating.by_lot(list(totals), "lot")
    for _ in range(4):
        for table in seating.heat_tables(order, seats):
            scores = [luck.randint(0, 3) for _ in range(seats - 1)]
            points = standings.heat_points(scores)
            assert sum(points) == (seats - 1) * (seats - 2)
            for guest, score, gained in zip(table, scores, points, strict=False):
                was = totals[guest]
                totals[guest] = was._replace(points=was.points + gained, score=was.score + score)
        order = standings.ranked(luck.sample(list(totals.values()), size))
        assert sorted(order) == sorted(totals)
        for above, below in pairwise(order):
            high, low = totals[above], totals[below]
            assert (high.points, high.score, low.entered) > (low.points, low.score, high.entered)

    awake = [guest for guest in order if luck.random() < 0.8]
    chosen = seating.finalists(awake, seats)
    assert chosen == awake[: seats - 1]
    final = {guest: Finish(luck.randint(0, 2), luck.random() < 0.7) for guest in chosen}
    placed = standings.final_order(order, final)
    assert set(placed[: len(final)]) == set(final)
    assert placed[len(final) :] == [guest for guest in order if guest not in final]
    able = [guest for guest in chosen if final[guest].can_win]
    assert standings.champion(placed, final) == max(able, key=lambda each: final[each].score, default=None)
    season = [standings.season_points(place, size) for place in range(1, size + 1)]
    assert (season[-1], sum(season)) == (1, size * (size + 1) // 2)


def test_finalists_go_by_score_then_standing_with_those_who_cannot_win_last():
    final = {"a": Finish(9, False), "c": Finish(2, True), "d": Finish(2, True), "e": Finish(3, True)}
    assert standings.final_order(list("abcdef"), final) == list("ecdabf")
