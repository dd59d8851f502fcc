"""A process that lives for one call: what a door and local play have in common."""

import asyncio
import logging
import selectors
import signal
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from carddoor.app.services import Services
from carddoor.config.limits import Limits
from carddoor.config.places import Places
from carddoor.domain.site import Site
from carddoor.errors import Refusal
from carddoor.logs import log_to
from carddoor.runtime.call import DROPPED
from carddoor.runtime.dispatcher import Dispatcher
from carddoor.transports import local
from carddoor.transports.arrival import Arrival
from carddoor.transports.door import bbs

log = logging.getLogger(__name__)


def door(places: Places, path: Path, game: str | None, node: int | None) -> None:
    _take_call(places, lambda site: bbs.arrive(site, path, game, node))


def play(places: Places, game: str | None, handle: str | None) -> None:
    _take_call(places, lambda site: local.arrive(site, game, handle))


def _take_call(places: Places, arrive: Callable[[Site], Arrival]) -> None:
    """Until the caller leaves or hangs up. Raises Refusal."""
    with closing(Site.open(places, create=True)) as site:
        _log_away_from_caller(places)
        try:
            with asyncio.Runner(loop_factory=_selecting_loop) as runner:
                runner.run(_run(site, arrive(site)))
        except Refusal as refusal:
            log.error("%s", refusal)
            raise


def _selecting_loop() -> asyncio.AbstractEventLoop:
    """Unlike epoll, select takes any descriptor: /dev/null and ordinary files too."""
    return asyncio.SelectorEventLoop(selectors.SelectSelector())


def _log_away_from_caller(places: Places) -> None:
    """A BBS shows standard error to its caller. The log is as private as the database."""
    handler: logging.Handler = logging.NullHandler()
    with suppress(OSError):  # no log is no reason to turn a caller away
        if not places.door_log.exists():
            places.door_log.touch(0o600)
            places.door_log.chmod(places.database.stat().st_mode & 0o666)
        handler = logging.FileHandler(places.door_log, encoding="utf-8")
    log_to(handler)


async def _run(site: Site, arrival: Arrival) -> None:
    caller, connection, descriptors, measure = arrival
    loop = asyncio.get_running_loop()
    with descriptors:
        descriptors.on_data, descriptors.on_end = connection.receive, connection.end_of_input
        hung_up = asyncio.Event()
        descriptors.on_break = hung_up.set
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, hung_up.set)
        loop.add_signal_handler(signal.SIGWINCH, lambda: connection.resize(measure()))
        async with Dispatcher(Services(site, Limits()), caller.origin.via) as dispatcher:
            call, finished = dispatcher.connect(connection, caller)
            hanging_up = asyncio.create_task(hung_up.wait())
            await asyncio.wait([finished, hanging_up], return_when=asyncio.FIRST_COMPLETED)
            hanging_up.cancel()
            call.end(DROPPED)
