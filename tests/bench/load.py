"""Callers pressing keys to a timetable, and what that costs the server.

A key's wait runs from just before the load generator encrypts it until the generator has decrypted
its answer. Nothing is subtracted, so the generator's own work and queues count against the server;
the floor's figure shows how much that is. A key that is held back because the one before it is
still unanswered counts from when it was due, so a stall cannot hide by slowing the load.
"""

import asyncio
import gc
from dataclasses import dataclass, field
from random import Random
from time import perf_counter, process_time

import psutil

from tests.bench.callers import PATIENCE
from tests.bench.report import percentile

KEY_GAP = 0.5  # seconds


@dataclass
class Load:
    waits: list[float] = field(default_factory=list)  # seconds, as are the rest
    lateness: list[float] = field(default_factory=list)  # of keys that only the generator delayed
    elapsed: float = 0
    server_cpu: float = 0
    database_cpu: float = 0  # of a database server
    own_cpu: float = 0
    stolen: float = 0  # from all cores together, by a virtual machine's host

    @property
    def cpu_a_key(self):
        """In microseconds."""
        return self.server_cpu / len(self.waits) * 1e6

    def wait(self, percent):
        """In milliseconds."""
        return percentile(self.waits, percent) * 1000


async def drive(server, callers, seconds, gap=KEY_GAP):
    """Every caller presses a key each `gap` seconds, at a phase of its own."""
    load, phases = Load(), Random(1)
    gc.disable()  # a collection here would look like a stall of the server's
    try:
        stolen, database_cpu = psutil.cpu_times().steal, server.database_seconds()
        server_cpu, own_cpu, start = server.cpu_seconds(), process_time(), perf_counter()
        async with asyncio.timeout(seconds + PATIENCE), asyncio.TaskGroup() as group:
            for caller in callers:
                due = start + phases.uniform(0, gap)
                group.create_task(keep_pressing(caller, due, start + seconds, gap, load))
        load.elapsed, load.own_cpu = perf_counter() - start, process_time() - own_cpu
        load.server_cpu = server.cpu_seconds() - server_cpu
        load.database_cpu = server.database_seconds() - database_cpu
        load.stolen = psutil.cpu_times().steal - stolen
    except TimeoutError:
        raise AssertionError("A key had no answer of the kind that bots.py expects.") from None
    finally:
        gc.enable()
    return load


async def keep_pressing(caller, due, stop, gap, load):
    answered = 0
    while due < stop and answered < stop:
        if answered > due:
            since = due
        else:
            await asyncio.sleep(due - perf_counter())
            since = perf_counter()
            load.lateness.append(since - due)
        answered = await caller.press()
        load.waits.append(answered - since)
        due += gap
