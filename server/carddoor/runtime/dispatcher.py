"""All the calls of one process. It polls the database once, on behalf of them all."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, Self

from carddoor.app.caller import Caller
from carddoor.app.services import Services
from carddoor.app.session import Session
from carddoor.domain.presence import notices, watching
from carddoor.domain.presence.nodes import Via
from carddoor.domain.presence.notices import Kind, Word
from carddoor.domain.presence.watching import WatchedTable
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.runtime.call import FAULT, Call
from carddoor.runtime.registration import Registration
from carddoor.runtime.time_limits import Ending
from carddoor.terminal.connection import Connection

log = logging.getLogger(__name__)

NEWS_GAP_PER_NODE = 0.03  # seconds: each line of news repaints every node, so a crowd gets fewer
CHECK_GAP_PER_NODE = 0.005  # seconds: likewise, a crowd's time limits are checked less often
TOLD_AT_ONCE = 5  # nodes, before keys get their turn
URGENT_PAUSE, NEWS_PAUSE = 0.004, 0.05  # seconds that turn lasts; news can take its time

SHUTDOWN = Ending("shutdown", "The board is shutting down. Any game in progress is kept.")
CANNOT_SAVE = "The board cannot save just now. Your moves are held until it can."
SAVING_AGAIN = "The board is saving again. No move was lost."


class Heard(NamedTuple):
    words: list[Word]
    audiences: dict[int, int]
    glimpses: dict[tuple[int, int | None], WatchedTable]


def _listen(tx: Transaction, after: int, wanted: set[tuple[int, int | None]]) -> Heard:
    words = notices.since(tx, after)
    return Heard(words, watching.audiences(tx), watching.glimpses(tx, wanted))


class Dispatcher:
    """Use it in an `async with` block, whose end tells every caller and saves their games."""

    def __init__(self, services: Services, kind: Via) -> None:
        self.services = services
        self.on_bans: Callable[[], Awaitable[None]] | None = None
        self.calls: dict[Call, asyncio.Task[None]] = {}
        self._live: dict[int, Call] = {}  # those with a node, by call id
        self._registration = Registration(services, kind, self._renumber)
        self._chores: set[asyncio.Task[None]] = set()
        self._today = services.site.clock.now().astimezone(services.site.settings.zone).date()
        self._all_stale = asyncio.Event()
        self._quiet_until = self._checked_until = 0.0
        self._audiences: dict[int, int] = {}
        self._closing = False
        services.db.on_saving_change = self._tell_of_saving

    async def __aenter__(self) -> Self:
        try:
            self._heard_up_to = await self.services.db.read(notices.latest_id)
            await self._registration.start()
        except Refusal:
            await self.services.close()
            raise
        self._start(self._poll_for_ever())
        self._start(self._report_for_ever())
        self._start(self._refresh_for_ever())
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._closing = True
        for call in self.calls:
            call.end(SHUTDOWN)
        while self.calls:
            await asyncio.wait(self.calls.values())
        for chore in self._chores:
            chore.cancel()
        await asyncio.gather(*self._chores, return_exceptions=True)
        await self._registration.stop()
        await self.services.close()

    def connect(self, connection: Connection, caller: Caller) -> tuple[Call, asyncio.Task[None]]:
        """Start a call. The task ends when the last word has been written to the line."""
        call = Call(self.services, connection, caller)
        if self._closing:
            call.end(SHUTDOWN)
        task = self.calls[call] = asyncio.create_task(call.run(self._registration, self._live))
        task.add_done_callback(lambda _: self.calls.pop(call))
        return call, task

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        chore = asyncio.create_task(work)
        self._chores.add(chore)
        chore.add_done_callback(self._chores.discard)

    def _calls_of(self, wanted: Callable[[Session], object]) -> list[Call]:
        return [call for call in self._live.values() if call.session and wanted(call.session)]

    def _calls_among(self, call_ids: Iterable[int]) -> list[Call]:
        return [self._live[call_id] for call_id in call_ids if call_id in self._live]

    def _renumber(self, call_id: int, node: int) -> None:
        if (call := self._live.get(call_id)) and call.session:
            call.session.node, self.services.presences[call_id] = node, call.session.presence

    async def _report_for_ever(self) -> None:
        # Apart from polling, which a held write lock must not stop.
        while True:
            await asyncio.sleep(self.services.limits.poll)
            await _surviving(self._registration.report())

    async def _refresh_for_ever(self) -> None:
        # One round at a time, so that a script's many changes do not each cost a round.
        while await self._all_stale.wait():
            self._all_stale.clear()
            await _refresh(list(self._live.values()))

    async def _poll_for_ever(self) -> None:
        while True:
            self.services.poll_now.clear()
            watchers = self._calls_among(self.services.watchers)
            await _surviving(self._poll(watchers))
            self._watch_the_clock()
            with suppress(TimeoutError):
                async with asyncio.timeout(self.services.limits.poll * (0.3 if watchers else 1)):
                    await self.services.poll_now.wait()

    async def _poll(self, watchers: list[Call]) -> None:
        wanted = {_watched_by(call.session) for call in watchers if call.session}
        heard = await self.services.db.read(_listen, self._heard_up_to, wanted)
        for word in heard.words:
            self._heard_up_to = word.id
            self._deliver(word)

        def count_audience(session: Session) -> None:
            if session.watchers != (audience := heard.audiences.get(session.call_id, 0)):
                session.watchers = audience
                session.on_change()

        def show_glimpse(session: Session) -> None:
            if (glimpse := heard.glimpses.get(_watched_by(session))) and glimpse != session.glimpse:
                session.glimpse = glimpse
                session.on_change()

        _for_each(self._calls_among(self._audiences | heard.audiences), count_audience)
        self._audiences = heard.audiences
        _for_each(watchers, show_glimpse)

    def _watch_the_clock(self) -> None:
        site = self.services.site
        now, today = site.clock.elapsed(), site.clock.now().astimezone(site.settings.zone).date()
        if today != self._today:
            self._today = today
            self._all_stale.set()
        if now >= self._checked_until:
            self._checked_until = now + CHECK_GAP_PER_NODE * (len(self._live) - 1)
            for call in self._live.values():
                try:
                    call.check_time(now)
                except Exception:
                    _fail(call)

    def _deliver(self, word: Word) -> None:
        if word.kind == Kind.NEWS:
            self._spread_news(word)
            return
        calls = self._addressed(word)
        match word.kind:
            case Kind.MESSAGE:
                self._start(_tell(calls, f"Sysop: {word.text}"))
            case Kind.KICK:
                for call in calls:
                    call.end(
                        Ending("kicked", f"The sysop has ended this call. {word.text}".strip())
                    )
            case Kind.TAKEOVER:
                _for_each(calls, partial(_give_up, word))
            case Kind.CHANGED if word.account_id is None:
                self._all_stale.set()
            case Kind.CHANGED:
                self._start(_refresh(calls))
            case Kind.BANS if self.on_bans:
                self._start(_surviving(self.on_bans()))

    def _addressed(self, word: Word) -> list[Call]:
        if word.call_id is not None:
            return self._calls_among([word.call_id])
        return self._calls_of(lambda session: word.account_id in (None, session.account_id))

    def _spread_news(self, word: Word) -> None:
        now = asyncio.get_running_loop().time()
        if now >= self._quiet_until:
            self._quiet_until = now + NEWS_GAP_PER_NODE * len(self._live)
            listeners = self._calls_of(
                lambda session: session.preferences.news and session.account_id != word.account_id
            )
            self._start(_tell(listeners, word.text, urgent=False))

    def _tell_of_saving(self) -> None:
        seated = self._calls_of(lambda session: session.seat)
        self._start(_tell(seated, CANNOT_SAVE if self.services.db.cannot_save else SAVING_AGAIN))


def _watched_by(session: Session) -> tuple[int, int | None]:
    return session.presence.watching or 0, session.account_id


def _give_up(word: Word, session: Session) -> None:
    if session.seat:
        session.seat.give_up(word.game_id, word.text)


def _for_each(calls: Iterable[Call], act: Callable[[Session], object]) -> None:
    """This runs a node's own code, whose faults must not cost the next node its turn."""
    for call in calls:
        try:
            if call.session:
                act(call.session)
        except Exception:
            _fail(call)


def _fail(call: Call) -> None:
    log.exception("Fault on node %s", call.session.node if call.session else "-")
    call.end(FAULT)


async def _tell(calls: list[Call], text: str, urgent: bool = True) -> None:
    for start in range(0, len(calls), TOLD_AT_ONCE):
        _for_each(
            calls[start : start + TOLD_AT_ONCE],
            lambda session: session.announce(text, urgent=urgent),
        )
        await asyncio.sleep(URGENT_PAUSE if urgent else NEWS_PAUSE)


async def _refresh(calls: Iterable[Call]) -> None:
    for call in calls:
        await _surviving(call.refresh())


async def _surviving(work: Awaitable[None]) -> None:
    """Background work serves every caller, so it outlives any one failure."""
    try:
        await work
    except Refusal as refusal:
        log.debug("Put off: %s", refusal)
    except Exception:
        log.exception("Fault in the switchboard")
