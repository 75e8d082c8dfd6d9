"""Who is at a table, from the hubs' reports, and for whom a computer is standing in."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

MISSED_TURNS_FOR_A_STAND_IN = 2


class Report(NamedTuple):
    sockets: int
    guests: dict[str, int]  # each with a number that rises when they connect again
    healthy: bool = True  # the reporting hub's health


class Presence:
    def __init__(self, now: float) -> None:
        self._reports: dict[str, Report] = {}  # by node
        self.connected: set[str] = set()
        self.sockets = 0
        self.all_healthy = True  # at every hub that has a guest here
        self.empty_since = now
        self.stood_in: set[str] = set()
        self._kept_out: set[str] = set()
        self._left_at: dict[str, float] = {}
        self._missed_turns: Counter[str] = Counter()

    def report(self, node: str, report: Report, now: float) -> bool:
        """Whether this was news."""
        old = self._reports.pop(node, Report(0, {}))
        if report.sockets:
            self._reports[node] = report
        if report == old:
            return False
        for guest, arrival in report.guests.items():
            if arrival != old.guests.get(guest):
                self.is_back(guest)
        self.connected = {guest for each in self._reports.values() for guest in each.guests}
        self.sockets = sum(each.sockets for each in self._reports.values())
        self.all_healthy = all(each.healthy or not each.guests for each in self._reports.values())
        self.empty_since = now
        return True

    def is_back(self, guest: str) -> None:
        if guest not in self._kept_out:
            self.stood_in.discard(guest)
        self._missed_turns.pop(guest, None)
        self._left_at.pop(guest, None)

    def keep_out(self, guests: Iterable[str]) -> None:
        """A computer stands in for these even while they are here. Any others who were kept out are back."""
        before, self._kept_out = self._kept_out, set(guests)
        self.stood_in |= self._kept_out
        for guest in before - self._kept_out:
            self.is_back(guest)

    def missed_a_turn(self, guest: str) -> None:
        self._missed_turns[guest] += 1
        if self._missed_turns[guest] >= MISSED_TURNS_FOR_A_STAND_IN:
            self.stood_in.add(guest)

    def away_since(self, guest: str, now: float) -> float:
        """For a guest who is not connected: when that was first noticed."""
        return self._left_at.setdefault(guest, now)

    def forgive_absences(self) -> None:
        self._left_at.clear()
