"""Who plays at which table. Pure functions."""

import random
from collections.abc import Sequence
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def by_lot(entrants: Sequence[T], seed: str) -> list[T]:
    return random.Random(seed).sample(entrants, len(entrants))


def heat_tables(entrants: Sequence[T], seats: int) -> list[list[T]]:
    """Neighbours share a table. The tables are as few and as even as can be. One seat is the Dealer's."""
    tables = -(-len(entrants) // (seats - 1))
    if not tables:
        return []
    least, fuller = divmod(len(entrants), tables)
    waiting = iter(entrants)
    return [list(islice(waiting, least + (number < fuller))) for number in range(tables)]


def finalists(entrants: Sequence[T], seats: int) -> list[T]:
    return list(entrants[: seats - 1])
