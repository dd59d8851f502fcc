"""Where the solver runs: away from the event loop, and with a bound on the work that waits."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from carddoor.app.meter import UNMETERED, Meter
from carddoor.errors import Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

MOST_WAITING = 16


def one_thread() -> Executor:
    """Enough for a door, whose only caller is the one who is waiting."""
    return ThreadPoolExecutor(1, "think")


class SolverPool:
    def __init__(
        self, start_pool: Callable[[], Executor] = one_thread, meter: Meter = UNMETERED
    ) -> None:
        self._start_pool, self._meter = start_pool, meter
        self._pool: Executor | None = None  # started on first use
        self.jobs = 0  # running or waiting

    @property
    def is_busy(self) -> bool:
        """Work that nobody has asked for must leave room for the rest."""
        return self.jobs >= MOST_WAITING // 4

    async def run(self, function: Callable[[*Arguments], T], *args: *Arguments) -> T:
        if self.jobs >= MOST_WAITING:
            raise Refusal("The solver is busy. Try again in a moment.")
        pool = self._pool = self._pool or self._start_pool()
        self.jobs, asked_at = self.jobs + 1, time.monotonic()
        try:
            # Handing over may start a process, so even that is done off the loop.
            future = await asyncio.to_thread(lambda: pool.submit(function, *args))
            return await asyncio.wrap_future(future)
        except BrokenExecutor:
            if self._pool is pool:
                self.close()
            raise Refusal("The solver stopped. Try again.") from None
        finally:
            self.jobs -= 1
            self._meter.observe("solver", time.monotonic() - asked_at)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None
