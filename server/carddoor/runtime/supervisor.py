"""Several workers on one port. They share the listening socket and meet in the database."""

import asyncio
import logging
import multiprocessing
import socket
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess

from carddoor.domain.presence import nodes
from carddoor.domain.site import Site
from carddoor.errors import Refusal
from carddoor.runtime import worker

log = logging.getLogger(__name__)

RESTART_GAP = 1.0  # seconds, so that a worker that cannot start does not spin

_SPAWN = multiprocessing.get_context("spawn")  # a fork would share our database connections


def run(
    site: Site, sockets: dict[str, socket.socket], count: int, ready: Callable[[], None]
) -> None:
    asyncio.run(_supervise(site, sockets, count, ready))


async def _supervise(
    site: Site, sockets: dict[str, socket.socket], count: int, ready: Callable[[], None]
) -> None:
    stop = asyncio.Event()
    for number in worker.STOP_SIGNALS:
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    started = [asyncio.Event() for _ in range(count)]
    posts = [asyncio.create_task(_keep_manned(site, sockets, event)) for event in started]

    async def announce() -> None:
        for event in started:
            await event.wait()
        ready()

    others = [asyncio.create_task(announce()), asyncio.create_task(stop.wait())]
    done, _ = await asyncio.wait([*posts, others[1]], return_when=asyncio.FIRST_COMPLETED)
    for task in (*posts, *others):
        task.cancel()
    await asyncio.wait([*posts, *others])
    for task in done:
        task.result()


async def _keep_manned(
    site: Site, sockets: dict[str, socket.socket], started: asyncio.Event
) -> None:
    """Run one worker, and another whenever it dies, until cancelled."""
    while True:
        ours, theirs = _SPAWN.Pipe(duplex=False)
        arguments = (site.places, site.settings.model_dump(mode="json"), sockets, theirs)
        process = _SPAWN.Process(target=worker.run_supervised, args=arguments)
        process.start()
        theirs.close()
        try:
            await _readable(ours.fileno())
            with suppress(EOFError):
                ours.recv()
                started.set()
            await _readable(process.sentinel)
        finally:
            ours.close()
            process.terminate()
            await asyncio.to_thread(_clear_up_after, site, process)
        if not started.is_set():
            raise Refusal("A worker could not start: see the lines above.")
        log.error("Worker %s ended with status %s; starting another", process.pid, process.exitcode)
        await asyncio.sleep(RESTART_GAP)


def _clear_up_after(site: Site, process: BaseProcess) -> None:
    process.join()
    with suppress(Refusal), site.writing() as tx:  # failing that, its nodes expire
        nodes.end_worker(tx, process.pid or 0)


async def _readable(descriptor: int) -> None:
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(descriptor, readable.set)
    try:
        await readable.wait()
    finally:
        loop.remove_reader(descriptor)
