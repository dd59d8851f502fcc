"""One worker's metrics."""

import asyncio
from collections import Counter as Tally
from collections.abc import Iterator, Mapping

from prometheus_client import CollectorRegistry, Counter, Histogram, Metric
from prometheus_client.core import GaugeMetricFamily

from carddoor.app.crowd import surviving
from carddoor.app.meter import BOARD_GAUGES, BoardGauge, Meter
from carddoor.domain.presence import nodes, roster
from carddoor.runtime.dispatcher import Dispatcher
from carddoor.runtime.metrics.summing import (
    BOARD_CALLERS,
    MAX_NODES,
    OF_THE_BOARD,
    TROUBLE,
    WORKERS,
)
from carddoor.terminal.connection import Connection, KeyTimer

LAG_SAMPLE = 0.1  # seconds between looks at how late the event loop runs

_COUNTERS = {
    "sign_ins": ("Calls that were given a node.", ("transport", "who")),
    "refusals": ("Connections, passwords and calls that were turned away.", ("reason",)),
    "games_dealt": ("Games dealt.", ("game", "mode")),
    "games_ended": ("Games ended at the table.", ("game", "mode", "ending")),
}
_REFUSALS = ("banned", "too_many_connections", "address_limit", "wrong_password", "no_node")
_QUICK = (0.0005, 0.001, 0.0025, 0.005, 0.015, 0.025, 0.05, 0.1, 0.25, 1, 5)
_HISTOGRAMS = {
    "key": ("From reading a key to writing its answer.", _QUICK),
    "event_loop_lag": ("How late a timer runs, and so how long a key waits to be read.", _QUICK),
    "solver": ("From asking the solver pool to its answer.", (0.01, 0.05, 0.25, 1, 2.5, 10, 30)),
}


class Recorder(Meter):
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        self._counters = {
            name: Counter(f"carddoor_{name}", text, labels, registry=registry)
            for name, (text, labels) in _COUNTERS.items()
        }
        self._histograms = {
            name: Histogram(f"carddoor_{name}_seconds", text, buckets=buckets, registry=registry)
            for name, (text, buckets) in _HISTOGRAMS.items()
        }
        for reason in _REFUSALS:  # a rate misses the count that makes a series appear
            self._counters["refusals"].labels(reason)
        self._on_the_board = Tally[str]()
        self._of_features: dict[BoardGauge, float] = {}

    def count(self, name: str, *labels: str) -> None:
        self._counters[name].labels(*labels).inc()

    def observe(self, name: str, seconds: float) -> None:
        self._histograms[name].observe(seconds)

    def time_keys(self, connection: Connection) -> None:
        connection.key_timer = KeyTimer(self._histograms["key"].observe)

    def attend(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        dispatcher.crowd.start(self._sample_lag())
        dispatcher.crowd.start(self._count_the_board())

    async def _sample_lag(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            due = loop.time() + LAG_SAMPLE
            await asyncio.sleep(LAG_SAMPLE)
            self.observe("event_loop_lag", max(0, loop.time() - due))

    async def _count_the_board(self) -> None:
        """Keeps the whole board's figures fresh, so a scrape never waits for the database."""
        services = self._dispatcher.services

        async def count() -> None:
            self._on_the_board = await services.db.read(roster.count_by_way_in)
            self._of_features = await services.db.read(
                lambda tx: {gauge: gauge.read(tx) for gauge in BOARD_GAUGES}
            )

        while True:
            await surviving(count)
            await asyncio.sleep(services.limits.pulse)

    def readings(self) -> list[Metric]:
        return [*self._registry.collect(), *self._gauges()]

    def _gauges(self) -> Iterator[Metric]:
        services, calls = self._dispatcher.services, self._dispatcher.crowd.values()
        here = Tally[str](call.caller.origin.via for call in calls)
        for name, text, tally in (
            ("carddoor_callers", "Callers on this server's nodes.", here),
            (BOARD_CALLERS, "Callers on the whole board, doors included.", self._on_the_board),
        ):
            yield _gauge(name, text, "transport", {via: tally[via] for via in nodes.WAYS_IN})
        for gauge, value in self._of_features.items():
            yield GaugeMetricFamily(OF_THE_BOARD + gauge.name, gauge.description, value)
        troubles = {
            "database_lost": services.database_lost is not None,
            "cannot_read": services.lease.is_failing,
            "cannot_save": services.cannot_save,
        }
        yield _gauge(TROUBLE, "Workers that have this trouble.", "kind", troubles)
        yield GaugeMetricFamily(WORKERS, "Workers that are answering.", 1)
        yield GaugeMetricFamily(
            MAX_NODES, "The board's limit on callers.", services.site.settings.ssh.max_nodes
        )
        yield GaugeMetricFamily(
            "carddoor_save_queue",
            "Games with moves yet to be committed.",
            len(services.db.batches.moves),
        )
        yield GaugeMetricFamily(
            "carddoor_solver_jobs", "Jobs running or waiting in the pool.", services.solvers.jobs
        )


def _gauge(name: str, text: str, label: str, values: Mapping[str, float]) -> Metric:
    family = GaugeMetricFamily(name, text, labels=[label])
    for key, value in values.items():
        family.add_metric([key], int(value))
    return family
