"""All the calls of one process, and the background work that is done once for them all."""

import asyncio
from contextlib import AsyncExitStack
from datetime import date
from itertools import count
from typing import Self

from carddoor.app import front_page
from carddoor.app.call_end import CallEnd
from carddoor.app.caller import Caller
from carddoor.app.crowd import CHORES, Crowd, surviving
from carddoor.app.services import Services
from carddoor.domain import notices
from carddoor.domain.presence import processes
from carddoor.runtime.call import LiveCall
from carddoor.runtime.crowding import Crowding
from carddoor.runtime.dispatch.notices import NoticeReader
from carddoor.runtime.dispatch.registration import Registration
from carddoor.terminal.connection import Connection

CHECK_GAP_PER_NODE = 0.005  # seconds: a crowd's time limits are checked less often

SHUTDOWN = CallEnd("shutdown", "The board is shutting down.")
CANNOT_SAVE = "The board cannot save just now. Your moves are held until it can."
SAVING_AGAIN = "The board is saving again. No move was lost."


class Dispatcher:
    """Runs a process's calls. Leaving its `async with` block ends them and saves their games."""

    def __init__(self, services: Services, kind: processes.Kind) -> None:
        self.services = services
        self.calls: dict[LiveCall, asyncio.Task[None]] = {}
        self.crowd = Crowd(services)
        self.crowding = Crowding(self.crowd)
        self._registration = Registration(services, kind, self._renumber)
        self.notices = NoticeReader(self.crowd, self._registration)
        self._today = self._date()
        self._checked_until = 0.0
        self._closing = False
        services.db.batches.on_saving_change = self._tell_of_saving

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self.services.close)
            await stack.enter_async_context(self.services.bus.listening())
            await self.notices.start()
            await self._registration.start()
            stack.push_async_callback(self._registration.stop)
            stack.push_async_callback(self.crowd.stop)
            self._undo = stack.pop_all()
        self.crowd.start(self._poll_for_ever())
        self.crowd.start(self._report_for_ever())
        self.crowd.start(self.notices.refresh_for_ever())
        for chore in (front_page.keep_fresh, *CHORES):
            self.crowd.start(chore(self.crowd))
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._closing = True
        async with self._undo:
            for call in self.calls:
                call.end(SHUTDOWN)
            while self.calls:
                await asyncio.wait(self.calls.values())

    def connect(
        self, connection: Connection, caller: Caller
    ) -> tuple[LiveCall, asyncio.Task[None]]:
        """Start a call. The task ends when the last word has been written to the connection."""
        call = LiveCall(self.services, connection, caller)
        if self._closing:
            call.end(SHUTDOWN)
        running = call.run(self._registration, self.crowd, self.crowding)
        task = self.calls[call] = asyncio.create_task(running)
        task.add_done_callback(lambda _: self.calls.pop(call))
        return call, task

    def _renumber(self, call_id: int, node: int) -> None:
        if session := self.crowd.get(call_id):
            session.node, self.services.presences[call_id] = node, session.presence

    async def _report_for_ever(self) -> None:
        # Apart from polling, which a held write lock must not stop.
        while True:
            await self.services.report_now.wait(self.services.limits.poll)
            await surviving(self._registration.report)

    async def _poll_for_ever(self) -> None:
        lease, limits, ticks = self.services.lease, self.services.limits, count()
        bus = self.services.bus
        with bus.following(notices.NoticePosted, lambda: limits.poll, wakeup=lease.wanted) as polls:
            async for is_asked in polls:
                if next(ticks) % limits.idle_polls == 0 or is_asked or lease.is_in_use:
                    await surviving(self.notices.read)
                self._watch_the_clock()
                self.crowding.weigh()

    def _date(self) -> date:
        site = self.services.site
        return site.clock.now().astimezone(site.settings.zone).date()

    def _watch_the_clock(self) -> None:
        if (today := self._date()) != self._today:
            self._today = today
            self.notices.all_stale.set()
        if (now := self.services.site.clock.elapsed()) >= self._checked_until:
            self._checked_until = now + CHECK_GAP_PER_NODE * (len(self.crowd) - 1)
            for call in self.calls:
                call.check_time(now)

    def _tell_of_saving(self) -> None:
        seated = self.crowd.where(lambda session: session.seat)
        words = CANNOT_SAVE if self.services.db.batches.cannot_save else SAVING_AGAIN
        self.crowd.tell(seated, words)
