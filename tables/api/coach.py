"""Routes for the values of Blackjack's moves. `options` is a JSON object of that game's options."""

from django.http import HttpRequest
from ninja import Router

from engine.cards import ACE
from engine.coach.position import insurance_value, position, rules_of, running_count, true_count
from engine.coach.ranks import read_up_card, read_values
from engine.games.blackjack.rules import Rules
from tables.protocol.coach import Advice, ChartCell, CountIndices, CountPlay, Edge, StrategyChart
from tables.protocol.reading import read_object
from tables.web.errors import or_problem
from tables.web.scope import address, calculator_of, node_of, scope_of

router = Router(tags=["coach"])


def _rules(request: HttpRequest, options: str) -> Rules:
    return rules_of(read_object(options.encode(), node_of(request).limits.nesting))


@router.get("/coach/values", response=or_problem(200, Advice))
def read_advice(request: HttpRequest, hand: str, dealer: str, seen: str = "", options: str = "{}") -> Advice:
    """Cards are written as for `simple-jack advise`, such as `10,6`."""
    asked = position(_rules(request, options), read_values(hand), read_up_card(dealer), read_values(seen))
    worth = calculator_of(request).values(asked, address(scope_of(request)))
    return Advice(
        best=worth.best,
        values=worth.moves,
        dealer_busts=worth.dealer_busts,
        hit_busts=worth.hit_busts,
        insurance=insurance_value(asked.unseen, asked.rules) if asked.up == ACE else None,
        running_count=round(running_count(asked.unseen)),
        true_count=true_count(asked.unseen),
    )


@router.get("/coach/chart", response=or_problem(200, StrategyChart))
def read_chart(request: HttpRequest, options: str = "{}") -> StrategyChart:
    chart = calculator_of(request).chart(_rules(request, options), address(scope_of(request)))
    cells = [
        ChartCell(
            **cell._asdict(), moves=list(values), values={move: round(values[move], 6) for move in values}
        )
        for cell, values in chart.cells.items()
    ]
    return StrategyChart(edge=-chart.expected, cells=cells)


@router.get("/coach/edge", response=or_problem(200, Edge))
def read_edge(request: HttpRequest, options: str = "{}") -> Edge:
    return Edge(
        edge=-calculator_of(request).chart(_rules(request, options), address(scope_of(request))).expected
    )


@router.get("/coach/indices", response=or_problem(200, CountIndices))
def read_indices(request: HttpRequest, options: str = "{}") -> CountIndices:
    rules = _rules(request, options)
    counting = calculator_of(request).counting(rules, address(scope_of(request)))
    plays = [CountPlay(**play.cell._asdict(), **play._asdict(), index=play.at) for play in counting.plays]
    return CountIndices(insurance=counting.insurance if rules.chips else None, plays=plays)
