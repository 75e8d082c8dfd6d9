"""Points and places. Pure functions."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tables.models.tournaments import SeatScore


class Total(NamedTuple):
    """What an entrant has from the heats."""

    guest: str
    entered: int  # lower is earlier
    points: int = 0
    score: int = 0


class Finish(NamedTuple):
    """How an entrant ended the final."""

    score: int
    can_win: bool


def heat_points(scores: Sequence[int]) -> list[int]:
    """For the players of one table: 2 for each other with a lower score, and 1 for each with the same."""
    return [sum(2 * (other < own) + (other == own) for other in scores) - 1 for own in scores]


def was_away(seat: SeatScore) -> bool:
    return seat["asked"] and not seat["moved"]


def table_points(seats: Sequence[SeatScore]) -> list[int]:
    """Someone who was away gets none, but still counts in the others' points."""
    points = heat_points([seat["score"] for seat in seats])
    return [0 if was_away(seat) else gained for seat, gained in zip(seats, points, strict=True)]


def place_at_table(own: int, scores: Iterable[int]) -> int:
    """Those who are level share a place."""
    return 1 + sum(other > own for other in scores)


def ranked(totals: Iterable[Total]) -> list[str]:
    return [each.guest for each in sorted(totals, key=lambda each: (-each.points, -each.score, each.entered))]


def final_order(standings: Sequence[str], final: Mapping[str, Finish]) -> list[str]:
    """The finalists, and then everyone else by standing."""
    finalists = [guest for guest in standings if guest in final]
    finalists.sort(key=lambda guest: (not final[guest].can_win, -final[guest].score))
    return finalists + [guest for guest in standings if guest not in final]


def champion(order: Sequence[str], final: Mapping[str, Finish]) -> str | None:
    return next((guest for guest in order if guest in final and final[guest].can_win), None)


def season_points(place: int, entrants: int) -> int:
    """1 for playing, and 1 for each entrant placed below."""
    return 1 + entrants - place
