"""A process that takes calls: the whole server, or one of several."""

import asyncio
import logging
import multiprocessing
import socket
from collections.abc import Callable
from contextlib import closing
from multiprocessing.connection import Connection as Pipe
from typing import Any

from carddoor.config.database import WITH_SECRETS
from carddoor.config.limits import Limits
from carddoor.config.places import Places
from carddoor.config.settings import Settings
from carddoor.domain.site import Site
from carddoor.errors import Refusal
from carddoor.logs import log_to
from carddoor.runtime import collector
from carddoor.runtime.event_loop import new_loop, on_signals
from carddoor.runtime.server import Server, serving
from carddoor.runtime.supervisor import STOP_SIGNALS, Pulse

log = logging.getLogger(__name__)

Sockets = dict[str, socket.socket]


def start_logging() -> None:
    log_to(logging.StreamHandler())


def run(site: Site, sockets: Sockets, limits: Limits, ready: Callable[[Server], None]) -> None:
    try:
        with asyncio.Runner(loop_factory=new_loop) as runner:
            runner.run(_serve_until_stopped(site, sockets, limits, ready))
    finally:
        # Python would wait for the solvers, whose answers nobody is left to hear.
        for solver in multiprocessing.active_children():
            solver.kill()


def state_of(site: Site) -> dict[str, Any]:
    """Returns the settings in force, so that a new worker never reads a half-edited file."""
    return site.settings.model_dump(mode="json", context=WITH_SECRETS)


def run_supervised(
    places: Places, sockets: Sockets, limits: Limits, supervisor: Pipe, state: dict[str, Any]
) -> None:
    def ready(server: Server) -> None:
        asyncio.get_running_loop().add_reader(supervisor.fileno(), answer, server)

    def answer(server: Server) -> None:
        try:
            supervisor.recv()
            supervisor.send(Pulse(state_of(site), server.readings()))
        except (EOFError, OSError):  # the supervisor has gone
            asyncio.get_running_loop().remove_reader(supervisor.fileno())

    start_logging()
    try:
        settings = Settings.model_validate(state)
        with closing(Site.open(places, create=False, settings=settings)) as site:
            run(site, sockets, limits, ready)
    except Refusal as refusal:
        log.error("%s", refusal)
        raise SystemExit(1) from None


async def _serve_until_stopped(
    site: Site, sockets: Sockets, limits: Limits, ready: Callable[[Server], None]
) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    if parent := multiprocessing.parent_process():
        # Without its supervisor a worker would hold the port for ever.
        loop.add_reader(parent.sentinel, stop.set)
    with on_signals(STOP_SIGNALS, stop.set):
        async with serving(site, sockets, limits) as server:
            collector.take_charge()
            dispatcher = server.dispatcher
            dispatcher.crowd.start(collector.collect_for_ever(dispatcher.crowd, limits))
            ready(server)
            await stop.wait()
            if parent:
                loop.remove_reader(parent.sentinel)
            log.info("Stopping")
