"""A simulation's figures as text, JSON and CSV. Every error bar is half a 95% confidence interval."""

import csv
import io
import json
from collections.abc import Sequence
from typing import NamedTuple

from engine.phrases import spell
from simple_jack_site.cli.simulation.contest import Entry
from simple_jack_site.cli.simulation.figures import Mean
from simple_jack_site.cli.simulation.odds import Plan, Tally
from simple_jack_site.cli.terminal.text import harmless

_ERROR_BARS = "Each +/- is a 95% confidence interval, in points."


class Odds(NamedTuple):
    plan: Plan
    tally: Tally

    def _mistakes(self) -> Mean:
        return Mean.share(self.tally.mistakes, self.tally.choices)

    def json(self) -> str:
        tally = self.tally
        figures = _inputs(self.plan)
        figures["by_seat"] = [
            {"seat": seat}
            | _fields("win_rate", tally.share(tally.wins[seat]))
            | _fields("bust_rate", tally.share(tally.busts[seat]))
            for seat in range(1, self.plan.seating.size + 1)
        ]
        figures |= _fields("tie_rate", tally.share(tally.ties)) | _fields(
            "void_rate", tally.share(tally.voids)
        )
        if self.plan.seating.game.has_strategy:
            figures |= _fields("mean_return", tally.returned) | _fields("mistake_rate", self._mistakes())
        return json.dumps(figures)

    def text(self) -> str:
        tally, dealer = self.tally, self.plan.seating.size
        by_seat = [
            [
                "Dealer" if seat == dealer else str(seat),
                tally.share(tally.wins[seat]).percent(),
                tally.share(tally.busts[seat]).percent(),
            ]
            for seat in range(1, dealer + 1)
        ]
        overall = [["Ties (no winner)", tally.share(tally.ties).percent()]]
        if tally.voids:
            overall.append(["Void (out of cards)", tally.share(tally.voids).percent()])
        if self.plan.seating.game.has_strategy:
            overall.append(["Return a bet", tally.returned.percent(signed=True)])
            overall.append(["Mistakes", self._mistakes().percent()])
        seats = _columns([["Seat", "Wins", "Busts"], *by_seat])
        return "\n\n".join([_heading(self.plan), seats, _columns(overall), _ERROR_BARS])


class Ranking(NamedTuple):
    plan: Plan
    entries: list[Entry]

    def _ranked(self) -> list[tuple[int | None, Entry]]:
        """Best first. Equal scores share a rank, and a bot that failed has none."""
        finished = sorted(
            (each for each in self.entries if not each.fault), key=lambda each: -each.score.value
        )
        scores = [each.score.value for each in finished]
        return [
            *((scores.index(each.score.value) + 1, each) for each in finished),
            *((None, each) for each in self.entries if each.fault),
        ]

    def _rows(self) -> list[dict[str, object]]:
        score = "mean_return" if self.plan.seating.game.has_strategy else "win_rate"
        return [
            {"rank": rank, "bot": entry.name, "rounds": entry.score.count}
            | _fields(score, None if entry.fault else entry.score)
            | {"fault": entry.fault}
            for rank, entry in self._ranked()
        ]

    def json(self) -> str:
        return json.dumps(_inputs(self.plan) | {"bots": self._rows()})

    def csv(self) -> str:
        rows, text = self._rows(), io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(rows[0])
        writer.writerows(map(_cell, row.values()) for row in rows)
        return text.getvalue()

    def text(self) -> str:
        by_return = self.plan.seating.game.has_strategy
        rows = [
            [
                str(rank or "-"),
                harmless(each.name),
                harmless(each.fault or each.score.percent(signed=by_return)),
            ]
            for rank, each in self._ranked()
        ]
        table = _columns([["Rank", "Bot", "Return a bet" if by_return else "Wins"], *rows])
        return "\n\n".join([_heading(self.plan), table, _ERROR_BARS])


def _inputs(plan: Plan) -> dict[str, object]:
    return {
        "game": plan.seating.game.key,
        "seats": plan.seating.size,
        "options": plan.seating.options,
        "rounds": plan.rounds,
        "drinks": plan.drinks,
        "seed": plan.seed,
    }


def _fields(name: str, mean: Mean | None) -> dict[str, object]:
    return {name: mean and mean.value, f"{name}_error": mean and mean.error}


def _heading(plan: Plan) -> str:
    drinks = f", drinks {plan.drinks}" if plan.drinks else ""
    title, seed = spell(plan.seating.game.title), harmless(plan.seed)
    return f"{title}: seats {plan.seating.size}, rounds {plan.rounds:,}{drinks}, seed {seed}"


def _columns(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    # A spreadsheet would run a file name that starts like a formula.
    text = harmless(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
