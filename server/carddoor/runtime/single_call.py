"""A process that lives for one call: what a door and local play have in common."""

import asyncio
import logging
import os
import selectors
import signal
from collections.abc import Callable
from contextlib import suppress

from carddoor.app.caller import Caller
from carddoor.app.services import Services
from carddoor.config.places import Places
from carddoor.domain.site import Site
from carddoor.logs import log_to
from carddoor.runtime.call import DROPPED
from carddoor.runtime.dispatcher import Dispatcher
from carddoor.terminal.connection import Connection
from carddoor.terminal.profile import Size
from carddoor.transports.descriptors import Descriptors

STDIN, STDOUT = 0, 1


def log_away_from_caller(places: Places) -> None:
    """A BBS shows standard error to its caller. The log is as private as the database."""
    handler: logging.Handler = logging.NullHandler()
    with suppress(OSError):  # no log is no reason to turn a caller away
        if not places.door_log.exists():
            places.door_log.touch(0o600)
            places.door_log.chmod(places.database.stat().st_mode & 0o666)
        handler = logging.FileHandler(places.door_log, encoding="utf-8")
    log_to(handler)


def window_size() -> Size:
    return Size.believable(*(os.get_terminal_size(STDOUT) if os.isatty(STDOUT) else (0, 0)))


def run(
    site: Site,
    caller: Caller,
    descriptors: Descriptors,
    connection: Connection,
    measure: Callable[[], Size],
) -> None:
    """Until the caller leaves or hangs up. `measure` gives the window after a resize."""
    # Unlike epoll, select takes any descriptor: /dev/null and ordinary files too.
    with asyncio.Runner(
        loop_factory=lambda: asyncio.SelectorEventLoop(selectors.SelectSelector())
    ) as runner:
        runner.run(_run(site, caller, descriptors, connection, measure))


async def _run(
    site: Site,
    caller: Caller,
    descriptors: Descriptors,
    connection: Connection,
    measure: Callable[[], Size],
) -> None:
    loop = asyncio.get_running_loop()
    with descriptors:
        descriptors.on_data, descriptors.on_end = connection.receive, connection.end_of_input
        hung_up = asyncio.Event()
        descriptors.on_break = hung_up.set
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, hung_up.set)
        loop.add_signal_handler(signal.SIGWINCH, lambda: connection.resize(measure()))
        async with Dispatcher(Services(site), caller.origin.via) as dispatcher:
            call, finished = dispatcher.connect(connection, caller)
            hanging_up = asyncio.create_task(hung_up.wait())
            await asyncio.wait([finished, hanging_up], return_when=asyncio.FIRST_COMPLETED)
            hanging_up.cancel()
            call.end(DROPPED)
