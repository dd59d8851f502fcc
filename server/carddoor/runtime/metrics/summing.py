"""Adding up the workers' readings.

prometheus-client's own multiprocess mode is chosen by an environment variable before it is
imported, and writes to a file at each count. Our workers already have a pipe to their supervisor.
"""

from collections.abc import Iterable

from prometheus_client import Metric

WORKERS, TROUBLE = "carddoor_workers", "carddoor_trouble"
BOARD_CALLERS, MAX_NODES = "carddoor_board_callers", "carddoor_max_nodes"
OF_THE_BOARD = "carddoor_board_"
_SAME_FOR_ALL = (OF_THE_BOARD, MAX_NODES)  # Every worker gives the same for names that start so.


def total(readings: Iterable[Metric]) -> list[Metric]:
    families: dict[str, Metric] = {}
    values: dict[tuple[str, str, tuple[tuple[str, str], ...]], float] = {}
    for family in readings:
        families.setdefault(family.name, Metric(family.name, family.documentation, family.type))
        combine = max if family.name.startswith(_SAME_FOR_ALL) else sum
        for sample in family.samples:
            if not sample.name.endswith("_created"):  # a time, which has no sum
                key = family.name, sample.name, tuple(sample.labels.items())
                values[key] = combine((values.get(key, 0), sample.value))
    for (family_name, name, labels), value in values.items():
        families[family_name].add_sample(name, dict(labels), value)
    return list(families.values())


def lasting(readings: Iterable[Metric]) -> list[Metric]:
    """Keeps the counters of a dead or silent worker, since a count must never go down."""
    return total(family for family in readings if family.type != "gauge")


def troubles(readings: Iterable[Metric]) -> list[str]:
    """Lists the reasons why a balancer should send its callers elsewhere."""
    samples = [sample for family in readings for sample in family.samples if sample.value]
    if not any(sample.name == WORKERS for sample in samples):
        return ["no_worker"]
    return [sample.labels["kind"] for sample in samples if sample.name == TROUBLE]
