"""Several workers on one port. They share the listening sockets and meet in the database.

A worker's event loop sends a pulse down a pipe. One that falls silent is killed and replaced: while
it lived it would keep its nodes, and its callers could do nothing.
"""

import asyncio
import logging
import multiprocessing
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection as Pipe
from multiprocessing.process import BaseProcess
from typing import Any

from carddoor.config.limits import Limits
from carddoor.errors import Refusal

log = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

_SPAWN = multiprocessing.get_context("spawn")  # a fork would share our database connections

# A worker is given its pipe and a state. A pulse is None, or a new state for its heir.
Work = Callable[[Pipe, Any], None]


async def supervise(
    work: Work, state: Any, count: int, ready: Callable[[], None], limits: Limits
) -> None:
    """Until a signal comes, or this is cancelled. Raises Refusal if a worker cannot start."""
    stop = asyncio.Event()
    for number in STOP_SIGNALS:
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    posts = [_Post(work, state, limits) for _ in range(count)]

    async def announce() -> None:
        for post in posts:
            await post.started.wait()
        ready()

    watched = [asyncio.create_task(post.keep_manned()) for post in posts]
    others = [asyncio.create_task(announce()), stopping := asyncio.create_task(stop.wait())]
    try:
        done, _ = await asyncio.wait([*watched, stopping], return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in (*watched, *others):
            task.cancel()
        await asyncio.wait([*watched, *others])
    for task in done:
        task.result()


class _Post:
    def __init__(self, work: Work, state: Any, limits: Limits) -> None:
        self._work, self._state, self._limits = work, state, limits
        self.started = asyncio.Event()

    async def keep_manned(self) -> None:
        """Run one worker, and another whenever it dies or sticks, until cancelled."""
        while True:
            ours, theirs = _SPAWN.Pipe(duplex=False)
            process = _SPAWN.Process(target=self._work, args=(theirs, self._state))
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
            await asyncio.sleep(self._limits.restart_gap)

    async def _take_pulses(self, process: BaseProcess, pipe: Pipe) -> None:
        with suppress(EOFError):
            while await self._in_time(pipe.fileno()):
                self._state = pipe.recv() or self._state
                self.started.set()
            _kill(process, "has stopped answering")

    async def _see_out(self, process: BaseProcess) -> None:
        ending = asyncio.create_task(self._in_time(process.sentinel))
        try:
            await asyncio.shield(ending)
        finally:  # even if the server is told to stop meanwhile
            if not await ending:
                _kill(process, "did not stop when it was asked")
            process.join()

    async def _in_time(self, descriptor: int) -> bool:
        """Whether it becomes readable. Beats are counted, so a pause of the machine is just one."""
        loop, readable = asyncio.get_running_loop(), asyncio.Event()
        loop.add_reader(descriptor, readable.set)
        try:
            for _ in range(self._limits.pulses_missed):
                with suppress(TimeoutError):
                    return await asyncio.wait_for(readable.wait(), self._limits.pulse)
            return False
        finally:
            loop.remove_reader(descriptor)


def _kill(process: BaseProcess, why: str) -> None:
    log.error("Worker %s %s, so it is being killed", process.pid, why)
    process.kill()
