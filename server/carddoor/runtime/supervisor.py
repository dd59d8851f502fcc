"""Several workers on one port. They share the listening sockets and meet in the database.

Each worker's event loop is asked for its pulse down a pipe. One that falls silent is killed and
replaced: while it lived it would keep its nodes, and its callers could do nothing.
"""

import asyncio
import logging
import multiprocessing
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection as Pipe
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple

from prometheus_client import Metric

from carddoor.bus import Wakeup
from carddoor.config.limits import Limits
from carddoor.errors import Refusal
from carddoor.runtime.metrics import summing
from carddoor.runtime.metrics.serving import exposing

log = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

_SPAWN = multiprocessing.get_context("spawn")  # a fork would share our database connections


class Pulse(NamedTuple):
    """A worker's answer to each message on its pipe, once it is taking calls."""

    state: Any  # for its heir to start from
    readings: list[Metric]


Work = Callable[[Pipe, Any], None]


async def supervise(
    work: Work,
    state: Any,
    count: int,
    limits: Limits,
    ready: Callable[[], None],
    metrics: socket.socket | None = None,
) -> None:
    """Keeps `count` workers running until a signal comes. Raises Refusal if one cannot start."""
    stop = asyncio.Event()
    for number in STOP_SIGNALS:
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    posts = [_Post(work, state, limits) for _ in range(count)]

    async def announce() -> None:
        for post in posts:
            await post.started.wait()
        ready()

    async def gather() -> list[Metric]:
        readings = await asyncio.gather(*(post.readings() for post in posts))
        return [family for each in readings for family in each]

    watched = [asyncio.create_task(post.keep_manned()) for post in posts]
    others = [asyncio.create_task(announce()), stopping := asyncio.create_task(stop.wait())]
    try:
        async with exposing(metrics, gather, limits):
            done, _ = await asyncio.wait([*watched, stopping], return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in (*watched, *others):
            task.cancel()
        await asyncio.wait([*watched, *others])
    for task in done:
        task.result()


class _Post:
    def __init__(self, work: Work, state: Any, limits: Limits) -> None:
        self._work, self._limits, self._pulse = work, limits, Pulse(state, [])
        self._inherited: list[Metric] = []  # the counts of those who held this post before
        self._wanted, self._answered = Wakeup(), asyncio.Event()
        self.started = asyncio.Event()

    async def readings(self) -> list[Metric]:
        self._answered.clear()
        self._wanted.set()
        try:
            await asyncio.wait_for(self._answered.wait(), self._limits.scrape_wait)
        except TimeoutError:
            return [*self._inherited, *summing.lasting(self._pulse.readings)]
        return [*self._inherited, *self._pulse.readings]

    async def keep_manned(self) -> None:
        """Run one worker, and another whenever it dies or sticks, until cancelled."""
        while True:
            ours, theirs = _SPAWN.Pipe()
            process = _SPAWN.Process(target=self._work, args=(theirs, self._pulse.state))
            process.start()
            theirs.close()
            with ours:
                try:
                    await self._take_pulses(process, ours)
                except asyncio.CancelledError:
                    process.terminate()
                    raise
                finally:
                    await self._see_out(process)
            if not self.started.is_set():
                raise Refusal("A worker could not start: see the lines above.")
            log.error(
                "Worker %s ended with status %s; starting another", process.pid, process.exitcode
            )
            self._inherited = summing.lasting([*self._inherited, *self._pulse.readings])
            self._pulse = Pulse(self._pulse.state, [])
            await asyncio.sleep(self._limits.restart_gap)

    async def _take_pulses(self, process: BaseProcess, pipe: Pipe) -> None:
        """Checks on a worker until it dies, and kills it if it stops answering."""
        with suppress(EOFError, OSError):
            pipe.send(None)
            beats = self._limits.pulses_to_start
            while await self._in_time(pipe.fileno(), beats):
                self._pulse, beats = pipe.recv(), self._limits.pulses_missed
                self.started.set()
                self._answered.set()
                with _when_readable(pipe.fileno(), self._wanted.set):  # which means that it died
                    await self._wanted.wait(self._limits.pulse)
                pipe.send(None)
            _kill(process, "has stopped answering")

    async def _see_out(self, process: BaseProcess) -> None:
        ending = asyncio.create_task(self._in_time(process.sentinel, self._limits.pulses_missed))
        try:
            await asyncio.shield(ending)
        finally:  # even if the server is told to stop meanwhile
            if not await ending:
                _kill(process, "did not stop when it was asked")
            process.join()

    async def _in_time(self, descriptor: int, beats: int) -> bool:
        """Says whether the descriptor becomes readable within so many pulses. Counting pulses, and
        not seconds, makes a pause of the whole machine cost only one."""
        readable = asyncio.Event()
        with _when_readable(descriptor, readable.set):
            for _ in range(beats):
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._limits.pulse):
                        return await readable.wait()
        return False


@contextmanager
def _when_readable(descriptor: int, callback: Callable[[], None]) -> Iterator[None]:
    loop = asyncio.get_running_loop()
    loop.add_reader(descriptor, callback)
    try:
        yield
    finally:
        loop.remove_reader(descriptor)


def _kill(process: BaseProcess, why: str) -> None:
    log.error("Worker %s %s, so it is being killed", process.pid, why)
    process.kill()
