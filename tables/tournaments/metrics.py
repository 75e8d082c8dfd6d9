"""Counts for Prometheus that are read from the database, and so are the same from any process."""

from collections.abc import Iterator
from datetime import datetime
from typing import get_args

from django.db.models import Count, Exists, F, Max, Min, OuterRef
from prometheus_client import Metric
from prometheus_client.core import GaugeMetricFamily

from tables.models import Entrant, Table, Tournament
from tables.models.tournaments import UNFINISHED
from tables.protocol.tournaments import TournamentState


def stored_metrics(now: datetime) -> list[Metric]:
    overdue = GaugeMetricFamily(
        "simple_jack_tournament_overdue_seconds",
        "How long the most overdue stage has waited to be seated or scored",
        (now - min([now, *_due_since()])).total_seconds(),
    )
    return [_tournaments(), _entrants(), overdue]


def _tournaments() -> Metric:
    counts = dict.fromkeys((*get_args(TournamentState), "paused"), 0)
    for state, paused, count in Tournament.objects.values_list("state", "paused").annotate(Count("pk")):
        counts["paused" if paused else state] += count
    return _by_state("simple_jack_tournaments", "Stored tournaments", counts)


def _entrants() -> Metric:
    counts = {"playing": 0, "resting": 0}
    entrants = Entrant.objects.filter(tournament__state__in=UNFINISHED, removed="")
    for resting, count in entrants.values_list("resting").annotate(Count("pk")):
        counts["resting" if resting else "playing"] += count
    return _by_state("simple_jack_tournament_entrants", "Entrants in unfinished tournaments", counts)


def _by_state(name: str, meaning: str, counts: dict[str, int]) -> Metric:
    metric = GaugeMetricFamily(name, meaning, labels=["state"])
    for state, count in counts.items():
        metric.add_metric([state], count)
    return metric


def _due_since() -> Iterator[datetime]:
    running = Tournament.objects.filter(state__in=UNFINISHED, paused="")
    if due := running.aggregate(due=Min("due"))["due"]:
        yield due
    in_play = Table.objects.filter(tournament=OuterRef("pk"), closed=False)
    unscored = running.filter(~Exists(in_play), seated__gt=F("scored"))
    # A stage can also end by a removal, or during a pause. Both leave their time in `active_at`.
    for changed, played in unscored.values_list("active_at").annotate(Max("tables__history__finished")):
        yield max(changed, played or changed)
