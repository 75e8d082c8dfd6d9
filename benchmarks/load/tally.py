"""What the load client has seen."""

from dataclasses import dataclass, field
from typing import NamedTuple

from benchmarks.processes import RunError


class Burst(NamedTuple):
    """Events that reached a table's person in one read."""

    at: float
    table: str
    sizes: list[int]
    is_echo: bool  # of the person's move


@dataclass(slots=True)
class Tally:
    frames: int = 0
    bytes: int = 0
    latencies: list[float] = field(default_factory=list)
    bursts: list[Burst] | None = None  # kept only while a window is open
    faults: list[str] = field(default_factory=list)

    def check(self) -> None:
        if self.faults:
            raise RunError(f"{self.faults[0]} (faults in all: {len(self.faults)})")


@dataclass(slots=True)
class Table:
    code: str
    tally: Tally
    moves_sent_at: list[float] = field(default_factory=list)
