"""A process that lives for one call: what a door and local play have in common."""

import asyncio
import logging
import selectors
import signal
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, closing
from pathlib import Path

from carddoor.app.services import Services
from carddoor.config.limits import Limits
from carddoor.config.places import Places
from carddoor.domain.presence.processes import Kind, check_timezone
from carddoor.domain.site import Site
from carddoor.errors import Refusal
from carddoor.runtime import door_log
from carddoor.runtime.call import DROPPED
from carddoor.runtime.dispatcher import Dispatcher
from carddoor.terminal.console import Console
from carddoor.transports import local
from carddoor.transports.arrival import Arrival
from carddoor.transports.door import bbs

log = logging.getLogger(__name__)


def door(places: Places, path: Path, game: str | None, node: int | None) -> None:
    limits = Limits()
    try:
        _take_call(
            places, limits, "door", lambda site: bbs.arrive(site, limits.pacing, path, game, node)
        )
    except Exception as error:
        words = error if isinstance(error, Refusal) else f"The door failed; see {places.door_log}."
        print(f"Error: {words}", file=sys.stderr, flush=True)
        if sys.stderr.isatty():
            time.sleep(limits.last_words)
        sys.exit(1)


def play(places: Places, game: str | None, handle: str | None) -> None:
    limits = Limits()
    _take_call(
        places, limits, "local", lambda site: local.arrive(site, limits.pacing, game, handle)
    )


def _take_call(
    places: Places, limits: Limits, kind: Kind, arrive: Callable[[Site], Arrival]
) -> None:
    """Runs one call until the caller leaves or hangs up. Raises Refusal."""
    door_log.start(places)
    try:
        with (
            closing(Site.open(places, create=True)) as site,
            asyncio.Runner(loop_factory=_selecting_loop) as runner,
        ):
            with site.reading() as tx:
                check_timezone(tx)
            for warning in site.settings.warnings:
                log.warning("%s", warning)
            if site.database.is_new:
                log.warning("%s", site.news_of_making)
                if kind == "local":
                    print(site.news_of_making, file=sys.stderr, flush=True)
            runner.run(_run(Services(site, limits), kind, arrive))
    except Exception as error:
        log.error("%s", error, exc_info=not isinstance(error, Refusal))
        raise


def _selecting_loop() -> asyncio.AbstractEventLoop:
    """Makes a loop on select, which unlike epoll takes /dev/null and ordinary files."""
    return asyncio.SelectorEventLoop(selectors.SelectSelector())


async def _run(services: Services, kind: Kind, arrive: Callable[[Site], Arrival]) -> None:
    # The process is on the board before it looks its caller up, so no restore can come between.
    async with AsyncExitStack() as on_the_board:
        dispatcher = await on_the_board.enter_async_context(Dispatcher(services, kind))
        await _converse(dispatcher, arrive(services.site), on_the_board.aclose)


async def _converse(
    dispatcher: Dispatcher, arrival: Arrival, leave_the_board: Callable[[], Awaitable[None]]
) -> None:
    caller, connection, descriptors, measure = arrival
    site, limits = dispatcher.services.site, dispatcher.services.limits
    loop = asyncio.get_running_loop()
    hung_up, heard = asyncio.Event(), asyncio.Event()

    def end_of_input() -> None:
        connection.end_of_input()
        heard.set()

    with descriptors:
        descriptors.on_end, descriptors.on_break = end_of_input, hung_up.set
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT, signal.SIGQUIT):
            loop.add_signal_handler(number, hung_up.set)
        loop.add_signal_handler(signal.SIGWINCH, lambda: connection.resize(measure()))
        hanging_up = asyncio.create_task(hung_up.wait())
        call, finished = dispatcher.connect(connection, caller)
        await asyncio.wait([finished, hanging_up], return_when=asyncio.FIRST_COMPLETED)
        call.end(DROPPED)
        await leave_the_board()
        if call.has_failed and caller.origin.via == "local":  # perhaps the author of a game
            raise Refusal(f"The details are in {site.places.door_log}.")
        if site.database.is_new and caller.origin.via == "door":
            # Its log is in the wrong place too, and the first caller of a door is its sysop.
            Console(connection).say(site.news_of_making)
        if connection.profile.via_bbs:
            # The BBS clears the screen as soon as the door exits. A key cuts the pause short, but
            # not one that was already on its way to the table.
            loop.call_later(limits.last_words / 4, setattr, connection, "on_keys", heard.set)
            await asyncio.wait(
                [hanging_up, asyncio.create_task(heard.wait())],
                timeout=limits.last_words,
                return_when=asyncio.FIRST_COMPLETED,
            )
