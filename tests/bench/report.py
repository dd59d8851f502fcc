"""The table of results, and what they were measured on."""

import os
import platform
import re
import sqlite3
import tempfile
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

PACKAGES = ("carddoor", "asyncssh", "cryptography", "prompt_toolkit", "sqlalchemy")


class Row(NamedTuple):
    measure: str
    figure: str
    target: str = ""
    met: bool = False
    full_size: bool = True  # a smaller run than the target speaks of proves nothing about it

    @property
    def result(self):
        if not self.target:
            return ""
        if not self.full_size:
            return "not judged"
        return "met" if self.met else "**missed**"


def percentile(values, percent):
    return sorted(values)[len(values) * percent // 100]


def spread(values, places=0, unit=""):
    """The median of some runs, and their range."""
    middle, low, high = (f"{each(values):,.{places}f}" for each in (median, min, max))
    return f"{middle}{unit}" if low == high else f"{middle}{unit} ({low} to {high})"


def waits(loads):
    middle, p99 = ([load.wait(percent) for load in loads] for percent in (50, 99))
    return f"median {median(middle):.1f} ms, p99 {spread(p99, 1)}"


def stolen(loads):
    """Every wait counts what a virtual machine's host took, so it is reported beside them."""
    return f"{spread([100 * load.stolen / load.elapsed for load in loads], 1, '%')} stolen"


def table(rows):
    lines = [("Measure", "Target", "Figure", "Result"), ("---",) * 4]
    lines += [(row.measure, row.target, row.figure, row.result) for row in rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def circumstances(plan):
    """Ask before the run, since the load average is meant to show what else is running."""
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = named[1] if named else platform.machine()
    packages = ", ".join(f"{name} {version(name)}" for name in PACKAGES)
    return (
        f"- {processor}, {os.cpu_count()} cores, {psutil.virtual_memory().total / 2**30:.0f} GiB,"
        f" data on {_file_system(Path(tempfile.gettempdir()).resolve())}.\n"
        f"- Servers on core {plan.server_core} and the load on core {plan.load_core}."
        f" Load average beforehand: {os.getloadavg()[0]:.2f}.\n"
        f"- Linux {platform.release()}, Python {platform.python_version()},"
        f" SQLite {sqlite3.sqlite_version}, {packages}."
    )


def _file_system(path):
    kinds = {Path(mount.mountpoint): mount.fstype for mount in psutil.disk_partitions(all=True)}
    return next(kinds[each] for each in (path, *path.parents) if each in kinds)
