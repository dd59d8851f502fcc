"""This process's entry in the database: that it is running, and what its nodes are doing."""

import asyncio
import logging
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import TypeVar

from carddoor.app.accounts import joining
from carddoor.app.caller import Caller
from carddoor.app.services import Services
from carddoor.domain import maintenance
from carddoor.domain.accounts import boards, browsers
from carddoor.domain.accounts.accounts import Player
from carddoor.domain.admin import housekeeping
from carddoor.domain.presence import nodes, processes
from carddoor.domain.presence.nodes import Presence, Ticket
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.errors import Refusal
from carddoor.store.database import Unavailable

log = logging.getLogger(__name__)

T = TypeVar("T")

CHECK_IN_EVERY = timedelta(seconds=10)
TIDY_EVERY = timedelta(minutes=1)
GOODBYE_WAIT = 1.0  # seconds that a caller who is leaving waits for their node to be freed


class Registration:
    """Records the process and its calls. A failed write is retried, so no node is left behind."""

    def __init__(
        self, services: Services, kind: processes.Kind, renumber: Callable[[int, int], None]
    ) -> None:
        """`renumber` is told a call's id and new node, should this process be taken for dead."""
        self._services, self.kind, self._renumber = services, kind, renumber
        self._live: set[int] = set()
        self._endings: dict[int, str] = {}
        self._reporting = asyncio.Lock()
        self._leaving: set[asyncio.Task[None]] = set()
        self._checked_in_at = self._tidied_at = services.site.clock.now()
        self._has_more_to_tidy = False

    async def start(self) -> None:
        self.process_id = await self._services.db.write(processes.start, self.kind)

    async def begin_call(self, caller: Caller) -> tuple[Ticket, Player | None]:
        """Gives the caller a node. Raises Refusal if they may not come in."""
        write = self._services.db.write_with_moves
        try:
            ticket, player = await write(_admit, self.process_id, caller)
        except nodes.NotRegistered:
            await self.report(check_in=True)
            ticket, player = await write(_admit, self.process_id, caller)
        self._live.add(ticket.call_id)
        return ticket, player

    async def end_call(self, call_id: int, ending: str) -> None:
        self._live.discard(call_id)
        self._endings[call_id] = ending
        report = asyncio.create_task(self.report())
        self._leaving.add(report)
        report.add_done_callback(self._leaving.discard)
        await asyncio.wait([report], timeout=GOODBYE_WAIT)

    def _check_in_is_due(self) -> bool:
        since = abs(self._services.site.clock.now() - self._checked_in_at)
        return since >= CHECK_IN_EVERY or self._services.cannot_check_in

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        """A write that fails or hangs here tells the health checks that play could not be saved."""
        services = self._services

        def fail(why: object) -> None:
            if not services.cannot_check_in:
                log.error("The board cannot save. %s", why)
            services.cannot_check_in = True

        loop = asyncio.get_running_loop()
        too_long = loop.call_later(services.limits.pulse, fail, "A write is being kept waiting.")
        try:
            yield
        except Unavailable as error:
            fail(error)
        else:
            if services.cannot_check_in:
                log.info("The board can save again")
            services.cannot_check_in = False
        finally:
            too_long.cancel()

    async def report(self, check_in: bool = False) -> None:
        """Write whatever is waiting. Callers who leave together share one commit."""
        async with self._reporting:
            waiting, now = self._services.presences, self._services.site.clock.now()
            is_due = check_in or self._has_more_to_tidy or self._check_in_is_due()
            if not (is_due or waiting or self._endings):
                return
            presences, endings = dict(waiting), dict(self._endings)
            self._has_more_to_tidy = False  # so that a failure is not tried again at every poll
            with self._noting_failure():
                if endings:
                    await self._services.db.flush()  # a game is free to take once its node is
                revived = await self._services.db.write(
                    self._write, presences, endings, set(self._live)
                )
                self._checked_in_at = now
                _forget(waiting, presences)
                _forget(self._endings, endings)
                if revived:
                    self.process_id, numbers = revived
                    log.warning("Others took this process for dead; its nodes are numbered afresh")
                    for call_id, node in numbers.items():
                        self._renumber(call_id, node)
                if abs(now - self._tidied_at) >= TIDY_EVERY:
                    self._has_more_to_tidy = await self._services.db.write(housekeeping.tidy)
                    self._tidied_at = self._tidied_at if self._has_more_to_tidy else now

    @concurrent
    def _write(
        self,
        tx: Transaction,
        presences: dict[int, Presence],
        endings: dict[int, str],
        live: Collection[int],
    ) -> tuple[int, dict[int, int]] | None:
        revived = None
        if not processes.check_in(tx, self.process_id, self.kind):
            process_id = processes.start(tx, self.kind)
            revived = process_id, nodes.revive(tx, process_id, sorted(live))
        nodes.report(tx, presences)
        for call_id, ending in endings.items():
            nodes.end_call(tx, call_id, ending)
        return revived

    async def stop(self) -> None:
        # Behind a held lock each of these would wait its turn. One write does for them all.
        for report in self._leaving:
            report.cancel()
        await asyncio.gather(*self._leaving, return_exceptions=True)
        with suppress(Unavailable):  # others will find its lock gone
            await self._services.db.flush()
            await self._services.db.write(_sign_off, self.process_id, dict(self._endings))
        self._services.site.database.locks.release(self.process_id)


def _forget(waiting: dict[int, T], written: dict[int, T]) -> None:
    for call_id, value in written.items():
        if waiting.get(call_id) is value:
            del waiting[call_id]


@concurrent
def _admit(tx: Transaction, process_id: int, caller: Caller) -> tuple[Ticket, Player | None]:
    player = joining.let_in(tx, caller.account_id) if caller.account_id else None
    maintenance.check_open(tx, caller.account_id)
    if caller.browser_id and not browsers.note_use(tx, caller.browser_id):
        raise Refusal(browsers.SIGNED_OUT)
    if caller.origin.via == "rlogin":
        boards.check_room(tx, caller.origin.board or "", caller.return_key)
    ticket = nodes.begin_call(tx, process_id, caller.origin, caller.account_id, caller.return_key)
    return ticket, player


def _sign_off(tx: Transaction, process_id: int, endings: dict[int, str]) -> None:
    for call_id, ending in endings.items():
        nodes.end_call(tx, call_id, ending)
    processes.end(tx, process_id)
    housekeeping.tidy(tx)  # a door may not live long enough to do it otherwise
