"""Judges a choice as a learner should be judged: by basic strategy, and only then by the cards seen."""

from typing import Literal, NamedTuple

from engine.coach.chart import Chart
from engine.coach.decisions import Decision
from engine.coach.position import Values

# A sharp move leaves the chart, but gains by it with these cards.
Verdict = Literal["right", "sharp", "mistake"]


class Judgement(NamedTuple):
    verdict: Verdict
    basic: str  # the chart's move
    gain: float  # over that move, for each chip bet. A mistake's is below 0.


def judge(decision: Decision, values: Values, chart: Chart) -> Judgement:
    move = decision.move
    basic = chart.move(decision.hand, decision.up, list(values.moves))
    # Hints go by total alone, so they differ from the chart for a few pairs. Following one is no mistake.
    hinted = decision.turn["advice"] if decision.turn else decision.moved.get("better", move)
    if move in (basic, hinted):
        return Judgement("right", move, 0.0)
    gain = values.moves[move] - values.moves[basic]
    return Judgement("mistake" if gain < 0 else "sharp", basic, gain)
