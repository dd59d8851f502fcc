"""The crowd is all the sessions of one process, for work that is done once for them all."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any

from carddoor.app.call_end import FAULT
from carddoor.app.services import Services
from carddoor.app.session import Session
from carddoor.bus import Event
from carddoor.errors import Refusal
from carddoor.hooks import CallHook

log = logging.getLogger(__name__)

TURN, PAUSE = 0.0005, 0.003  # seconds of telling a crowd, and then of leaving the loop to keys

# Each answer is started once in every server and door, and is cancelled when that stops.
CHORES = CallHook[Callable[["Crowd"], Coroutine[Any, Any, None]]]()


class Crowd(dict[int, Session]):
    """The sessions are kept by the ids of their calls."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self._chores: set[asyncio.Task[None]] = set()

    def where(self, wanted: Callable[[Session], object]) -> list[Session]:
        return list(filter(wanted, self.values()))

    def among(self, call_ids: Iterable[int]) -> list[Session]:
        return [self[call_id] for call_id in call_ids if call_id in self]

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        """Run this in the background until it ends or the process stops."""
        self._chores.add(chore := asyncio.create_task(work))
        chore.add_done_callback(self._chores.discard)

    def tell(self, sessions: Iterable[Session], text: str, urgent: bool = True) -> None:
        self.start(in_turns(list(sessions), lambda session: session.announce(text, urgent=urgent)))

    async def follow(
        self, kind: type[Event], poll: Callable[[], float], read: Callable[[], Awaitable[None]]
    ) -> None:
        """Call `read` for ever, whenever `Bus.following` says that it is due."""
        with self.services.bus.following(kind, poll) as changes:
            async for _ in changes:
                await surviving(read)

    async def stop(self) -> None:
        for chore in self._chores:
            chore.cancel()
        await asyncio.gather(*self._chores, return_exceptions=True)


def for_each(sessions: Iterable[Session], act: Callable[[Session], object]) -> None:
    """A fault ends the call that it happened in, and does not cost the next its turn."""
    for session in sessions:
        try:
            act(session)
        except Exception:
            log.exception("Fault on node %s", session.node)
            session.end(FAULT)


async def in_turns(sessions: list[Session], act: Callable[[Session], object]) -> None:
    """Act on a few sessions at a time, so that a crowd's keys do not wait for the whole round."""
    until = time.monotonic() + TURN
    for session in sessions:
        if time.monotonic() > until:
            await asyncio.sleep(PAUSE)
            until = time.monotonic() + TURN
        for_each([session], act)


async def surviving(work: Callable[[], Awaitable[None]]) -> None:
    """Background work serves every caller, so it outlives any one failure."""
    try:
        await work()
    except Refusal as refusal:
        log.debug("Put off: %s", refusal)
    except Exception:
        log.exception("Fault in the dispatcher")
