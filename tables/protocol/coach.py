"""The replies of the coach's routes. A value is a mean gain for each chip of the opening bet."""

from pydantic import BaseModel

from engine.coach.chart import Kind


class Advice(BaseModel):
    best: str
    values: dict[str, float]
    dealer_busts: float  # the chance, if the hand stands
    hit_busts: float
    insurance: float | None  # against an ace, before the Dealer peeks
    running_count: int
    true_count: float


class ChartPlace(BaseModel):
    kind: Kind
    row: int  # the total, or the value of each card of a pair. An ace is 11.
    up: int


class ChartCell(ChartPlace):
    moves: list[str]  # best first. Play the first that is allowed.
    values: dict[str, float]


class Edge(BaseModel):
    edge: float  # what the house keeps of each chip bet, from the best play off a fresh shuffle


class StrategyChart(Edge):
    cells: list[ChartCell]


class CountPlay(ChartPlace):
    """Play `above` at a true count of `index` or more, rounded down, and `below` under it."""

    index: int
    below: str
    above: str
    basic: str  # the one of the two that the chart prefers
    without_surrender: bool  # it is for a hand that cannot surrender, where the table has surrender


class CountIndices(BaseModel):
    insurance: int | None  # insure at this true count or more. It needs chips.
    plays: list[CountPlay]
