"""Runs solvers away from the event loop, and decides whose turn it is.

No job is refused. A call waits for each answer before it asks again, so the number of nodes bounds
the queue.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from enum import IntEnum
from typing import NamedTuple, TypeVar, TypeVarTuple

from carddoor.app.meter import UNMETERED, Meter
from carddoor.domain.accounts import addresses
from carddoor.domain.presence.nodes import Origin
from carddoor.errors import Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Urgency(IntEnum):
    """A job starts only when no more urgent one can."""

    AWAITED = 0  # a hint, a review or a deal, which a person is waiting for
    UNASKED = 1  # the house's move, or the check for a lost game
    BACKGROUND = 2  # grading, and deals to keep ready


class Asker(NamedTuple):
    """Askers of the same urgency take turns, however many jobs each of them has."""

    urgency: Urgency
    source: str = ""

    @classmethod
    def calling_from(cls, origin: Origin, urgency: Urgency) -> "Asker":
        return cls(urgency, addresses.source(origin.address) if origin.address else "")

    @property
    def share(self) -> str | None:
        """Each share may have one job running. All that nobody is waiting for has one share."""
        return self.source if self.urgency is Urgency.AWAITED else None


BACKGROUND = Asker(Urgency.BACKGROUND)


def start_threads(places: int) -> Executor:
    """Starts a pool of threads for a door, whose only caller is the one who is waiting."""
    return ThreadPoolExecutor(places, "think")


class SolverPool:
    def __init__(
        self, start_pool: Callable[[int], Executor], places: int, meter: Meter = UNMETERED
    ) -> None:
        """`places` is how many jobs may run at once."""
        self._start_pool, self._places, self._meter = start_pool, places, meter
        self._pool: Executor | None = None  # started on first use
        self._queues: dict[Asker, deque[asyncio.Future[None]]] = {}  # in the order of their turns
        self._running: dict[asyncio.Future[None], Asker] = {}
        self._tasks: set[asyncio.Task[object]] = set()

    @property
    def jobs(self) -> int:
        """Counts the jobs that are running or waiting."""
        return len(self._running) + sum(map(len, self._queues.values()))

    @property
    def people_waiting(self) -> int:
        queues = self._queues.items()
        return sum(len(queue) for asker, queue in queues if asker.urgency is Urgency.AWAITED)

    async def run(self, asker: Asker, function: Callable[[*Arguments], T], *args: *Arguments) -> T:
        """Runs the function when the asker's turn comes, and refuses if its process dies."""
        turn, asked_at = asyncio.get_running_loop().create_future(), time.monotonic()
        self._queues.setdefault(asker, deque()).append(turn)
        self._start_next()
        try:
            await asyncio.shield(turn)
        except asyncio.CancelledError:
            self._leave(asker, turn)
            raise
        # A job cannot be stopped, so it keeps its place even if its asker hangs up.
        job = asyncio.create_task(self._work(function, *args))
        self._tasks.add(job)
        job.add_done_callback(self._tasks.discard)
        job.add_done_callback(lambda _: self._leave(asker, turn))
        try:
            return await asyncio.shield(job)
        finally:
            self._meter.observe("solver", time.monotonic() - asked_at)

    def _leave(self, asker: Asker, turn: asyncio.Future[None]) -> None:
        queue = self._queues.pop(asker, deque())
        if not self._running.pop(turn, None):
            queue.remove(turn)
        if queue:
            self._queues[asker] = queue  # which puts it behind the others
        self._start_next()

    def _start_next(self) -> None:
        while len(self._running) < self._places:
            in_use = {asker.share for asker in self._running.values()}
            if not (ready := [asker for asker in self._queues if asker.share not in in_use]):
                return
            asker = min(ready, key=lambda each: each.urgency)
            turn = self._queues[asker].popleft()
            if not self._queues[asker]:
                del self._queues[asker]
            self._running[turn] = asker
            turn.set_result(None)

    async def _work(self, function: Callable[[*Arguments], T], *args: *Arguments) -> T:
        pool = self._pool = self._pool or self._start_pool(self._places)
        try:
            # Handing over may start a process, so even that is done off the loop.
            future = await asyncio.to_thread(lambda: pool.submit(function, *args))
            return await asyncio.wrap_future(future)
        except BrokenExecutor:
            if self._pool is pool:
                self._stop_pool()
            raise Refusal("The solver stopped. Try again.") from None

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        self._stop_pool()

    def _stop_pool(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None
