"""How many workers `workers = "auto"` stands for."""

import math
import os
from contextlib import suppress
from pathlib import Path

from carddoor.config.settings import MOST_WORKERS

NODES_A_WORKER = 250  # a worker takes some 100 MB, which a smaller crowd would not repay
_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def automatic_workers(max_nodes: int) -> int:
    return min(_cores(), math.ceil(max_nodes / NODES_A_WORKER), MOST_WORKERS)


def _cores() -> int:
    """Counts those that this process may use. A container's limit may be less than it can see."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(OSError, ValueError):  # there is no such file, or its limit is "max"
        allowed, period = map(int, _QUOTA.read_text().split())
        return min(cores or 1, max(1, allowed // period))
    return cores or 1
