"""A process that takes calls: the whole server, or one of several."""

import asyncio
import gc
import logging
import multiprocessing
import signal
import socket
from collections.abc import Callable
from contextlib import closing
from multiprocessing.connection import Connection

from carddoor.config.limits import Limits
from carddoor.config.places import Places
from carddoor.config.settings import Settings
from carddoor.domain.site import Site
from carddoor.errors import Refusal
from carddoor.logs import log_to
from carddoor.runtime.server import serving
from carddoor.store.sqlite.opening import open_database

log = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
COLLECT_AFTER = (50_000, 2, 2)


def start_logging() -> None:
    log_to(logging.StreamHandler())


def run(site: Site, sockets: dict[str, socket.socket], ready: Callable[[], None]) -> None:
    try:
        asyncio.run(_serve_until_stopped(site, sockets, ready))
    finally:
        # Python would wait for the solvers, whose answers nobody is left to hear.
        for solver in multiprocessing.active_children():
            solver.kill()


def run_supervised(
    places: Places,
    settings: dict[str, object],
    sockets: dict[str, socket.socket],
    supervisor: Connection,
) -> None:
    """The settings are the supervisor's, so a replacement never reads a file being edited."""
    start_logging()
    try:
        database = open_database(places.database, create=False)
        with closing(Site(places, Settings.model_validate(settings), database)) as site:
            run(site, sockets, lambda: supervisor.send("ready"))
    except Refusal as refusal:
        log.error("%s", refusal)
        raise SystemExit(1) from None


async def _serve_until_stopped(
    site: Site, sockets: dict[str, socket.socket], ready: Callable[[], None]
) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in STOP_SIGNALS:
        loop.add_signal_handler(number, stop.set)
    if parent := multiprocessing.parent_process():
        # Without its supervisor a worker would hold the port for ever.
        loop.add_reader(parent.sentinel, stop.set)
    async with serving(site, sockets, Limits()):
        # A collection stalls every player at once, and play makes no cycles. So leave out what
        # start-up made, and wait until objects have really piled up.
        gc.collect()
        gc.freeze()
        gc.set_threshold(*COLLECT_AFTER)
        ready()
        await stop.wait()
        if parent:
            loop.remove_reader(parent.sentinel)
        log.info("Stopping")
