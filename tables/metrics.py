"""What each process counts for Prometheus, and how any one of them reports for all."""

import asyncio
import contextlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from tables.codes import new_key
from tables.live.relay import Relay

ANSWER_SECONDS = 2.0

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class _Tally(Collector):
    """A counter with no lock, for what the loop counts at every card."""

    def __init__(self, name: str, meaning: str) -> None:
        self.count = 0
        self._name, self._meaning = name, meaning

    def collect(self) -> list[Metric]:
        return [CounterMetricFamily(self._name, self._meaning, self.count)]


class Metrics:
    def __init__(self) -> None:
        self.registry = own = CollectorRegistry()
        self.sockets = Gauge("simple_jack_sockets", "Open websockets", registry=own)
        self.tables = Gauge("simple_jack_tables", "Tables with a running actor", registry=own)
        self.events = _Tally("simple_jack_events", "Table events shown")
        own.register(self.events)
        self.resyncs = Counter(
            "simple_jack_resyncs", "Gaps and hand-overs mended by a snapshot", registry=own
        )
        self.dropped = Counter("simple_jack_dropped_clients", "Clients dropped for not reading", registry=own)
        self.move_latency = Histogram(
            "simple_jack_move_seconds", "From a move's arrival to its answer", buckets=_SECONDS, registry=own
        )
        self.loop_lag = Histogram(
            "simple_jack_loop_lag_seconds",
            "How late the event loop runs a timer",
            buckets=_SECONDS,
            registry=own,
        )


Sample = tuple[str, dict[str, str], float]  # name, labels and value
Reading = dict[str, list[Sample]]  # by metric


@dataclass
class _Collected:
    metrics: list[Metric]

    def collect(self) -> list[Metric]:
        return self.metrics


class Census:
    """Asks every process for its counts.

    They are labelled by process and not added up: a sum would fall when one worker restarted, which
    Prometheus would take for a reset of the whole counter.
    """

    def __init__(self, metrics: Metrics, relay: Relay) -> None:
        self._registry = metrics.registry
        self._relay = relay
        self._listeners: dict[str, Callable[[str, Reading], None]] = {}
        relay.on(census=self._answer, reading=self._hear)

    async def take(self, others: Iterable[str]) -> bytes:
        """In Prometheus's text format. `others` are the processes to wait for."""
        expected = {self._relay.house, *others}
        readings: dict[str, Reading] = {}
        complete = asyncio.Event()

        def note(house: str, reading: Reading) -> None:
            readings[house] = reading
            if expected <= readings.keys():
                complete.set()

        self._listeners[key := new_key()] = note
        try:
            self._relay.send_to_all("census", key)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(complete.wait(), ANSWER_SECONDS)
        finally:
            del self._listeners[key]
        return generate_latest(_Collected([*self._labelled(readings), _attendance(expected, readings)]))

    def _answer(self, house: str, key: str) -> None:
        reading = {
            metric.name: [each[:3] for each in metric.samples if not each.name.endswith("_created")]
            for metric in self._registry.collect()
        }
        self._relay.send(house, "reading", key, reading)

    def _hear(self, house: str, key: str, reading: Reading) -> None:
        if note := self._listeners.get(key):
            note(house, reading)

    def _labelled(self, readings: dict[str, Reading]) -> Iterable[Metric]:
        for own in self._registry.collect():
            metric = Metric(own.name, own.documentation, own.type)
            for house, reading in sorted(readings.items()):
                for name, labels, value in reading.get(own.name, ()):
                    metric.add_sample(name, labels | {"process": house}, value)
            yield metric


def _attendance(expected: set[str], readings: dict[str, Reading]) -> Metric:
    metric = GaugeMetricFamily("simple_jack_process_up", "Whether the process answered", labels=["process"])
    for house in sorted({*expected, *readings}):
        metric.add_metric([house], house in readings)
    return metric
