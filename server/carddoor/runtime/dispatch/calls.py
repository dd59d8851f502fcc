"""The calls that have a node. A fault in one must not cost the next its turn."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any

from carddoor.app.session import Session
from carddoor.errors import Refusal
from carddoor.runtime.call import FAULT, LiveCall

log = logging.getLogger(__name__)

TURN, PAUSE = 0.0005, 0.003  # seconds of telling a crowd, and then of leaving the loop to keys


class Calls(dict[int, LiveCall]):
    """By call id."""

    def where(self, wanted: Callable[[Session], object]) -> list[LiveCall]:
        return [call for call in self.values() if call.session and wanted(call.session)]

    def among(self, call_ids: Iterable[int]) -> list[LiveCall]:
        return [self[call_id] for call_id in call_ids if call_id in self]


class Chores:
    """Background work, which ends when the dispatcher does."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        chore = asyncio.create_task(work)
        self._running.add(chore)
        chore.add_done_callback(self._running.discard)

    async def stop(self) -> None:
        for chore in self._running:
            chore.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)


def for_each(calls: Iterable[LiveCall], act: Callable[[Session], object]) -> None:
    for call in calls:
        try:
            if call.session:
                act(call.session)
        except Exception:
            fail(call)


def fail(call: LiveCall) -> None:
    log.exception("Fault on node %s", call.session.node if call.session else "-")
    call.end(FAULT)


async def in_turns(calls: list[LiveCall], act: Callable[[Session], object]) -> None:
    """A few at a time, so that a crowd's keys do not wait for the whole round."""
    until = time.monotonic() + TURN
    for call in calls:
        if time.monotonic() > until:
            await asyncio.sleep(PAUSE)
            until = time.monotonic() + TURN
        for_each([call], act)


async def tell(calls: list[LiveCall], text: str, urgent: bool = True) -> None:
    await in_turns(calls, lambda session: session.announce(text, urgent=urgent))


async def refresh(calls: Iterable[LiveCall]) -> None:
    for call in calls:
        await surviving(call.refresh)


async def surviving(work: Callable[[], Awaitable[None]]) -> None:
    """Background work serves every caller, so it outlives any one failure."""
    try:
        await work()
    except Refusal as refusal:
        log.debug("Put off: %s", refusal)
    except Exception:
        log.exception("Fault in the dispatcher")
