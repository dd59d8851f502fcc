"""All the calls of one process. It polls the database once, on behalf of them all."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from typing import Any, NamedTuple, Self

from carddoor.call.call import Call
from carddoor.call.roster import Roster
from carddoor.call.time_limits import Ending
from carddoor.club import notices, watching
from carddoor.club.books import Books
from carddoor.club.nodes import Via
from carddoor.club.notices import Kind, Word
from carddoor.club.watching import Glimpse
from carddoor.errors import Refusal
from carddoor.terminal.line import Line
from carddoor.visit.caller import Caller
from carddoor.visit.house import House
from carddoor.visit.visit import Visit

log = logging.getLogger(__name__)

POLL, POLL_WHILE_WATCHING = 0.5, 0.15  # seconds
NEWS_GAP_PER_NODE = 0.03  # seconds: each line of news repaints every node, so a crowd gets fewer
TOLD_AT_ONCE = 5  # nodes, before keys get their turn

SHUTDOWN = Ending("shutdown", "The board is shutting down. Any game in progress is kept.")
CANNOT_SAVE = "The board cannot save just now. Your moves are held until it can."
SAVING_AGAIN = "The board is saving again. No move was lost."


class Heard(NamedTuple):
    words: list[Word]
    audiences: dict[int, int]
    glimpses: dict[tuple[int, int | None], Glimpse]


def _listen(books: Books, after: int, wanted: set[tuple[int, int | None]]) -> Heard:
    words = notices.since(books, after)
    return Heard(words, watching.audiences(books), watching.glimpses(books, wanted))


class Switchboard:
    """Use it in an `async with` block, whose end tells every caller and saves their games."""

    def __init__(self, house: House, kind: Via) -> None:
        self.house = house
        self.on_bans: Callable[[], Awaitable[None]] | None = None
        self.calls: dict[Call, asyncio.Task[None]] = {}
        self._live: dict[int, Call] = {}  # those with a node, by call id
        self._roster = Roster(house, kind, self._renumber)
        self._chores: set[asyncio.Task[None]] = set()
        self._today = house.club.clock.now().astimezone(house.club.settings.zone).date()
        self._quiet_until = 0.0
        self._closing = False
        house.desk.on_saving_change = self._tell_of_saving

    async def __aenter__(self) -> Self:
        try:
            self._heard_up_to = await self.house.desk.read(notices.latest_id)
            await self._roster.start()
        except Refusal:
            await self.house.close()
            raise
        self._start(self._poll_for_ever())
        self._start(self._report_for_ever())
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
        await self._roster.stop()
        await self.house.close()

    def connect(self, line: Line, caller: Caller) -> tuple[Call, asyncio.Task[None]]:
        """Start a call. The task ends when the last word has been written to the line."""
        call = Call(self.house, line, caller)
        if self._closing:
            call.end(SHUTDOWN)
        task = self.calls[call] = asyncio.create_task(call.run(self._roster, self._live))
        task.add_done_callback(lambda _: self.calls.pop(call))
        return call, task

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        chore = asyncio.create_task(work)
        self._chores.add(chore)
        chore.add_done_callback(self._chores.discard)

    def _visits(self) -> list[Visit]:
        return [call.visit for call in self._live.values() if call.visit]

    def _renumber(self, call_id: int, node: int) -> None:
        if (call := self._live.get(call_id)) and call.visit:
            call.visit.node, self.house.presences[call_id] = node, call.visit.presence

    async def _report_for_ever(self) -> None:
        # Apart from polling, which a held write lock must not stop.
        while True:
            await asyncio.sleep(POLL)
            await _surviving(self._roster.report())

    async def _poll_for_ever(self) -> None:
        while True:
            self.house.poll_now.clear()
            watchers = [visit for visit in self._visits() if visit.presence.watching]
            await _surviving(self._poll(watchers))
            self._watch_the_clock()
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_WHILE_WATCHING if watchers else POLL):
                    await self.house.poll_now.wait()

    async def _poll(self, watchers: list[Visit]) -> None:
        wanted = {visit: (visit.presence.watching or 0, visit.account_id) for visit in watchers}
        heard = await self.house.desk.read(_listen, self._heard_up_to, set(wanted.values()))
        for word in heard.words:
            self._heard_up_to = word.id
            self._deliver(word)
        for visit in self._visits():
            if visit.watchers != (audience := heard.audiences.get(visit.call_id, 0)):
                visit.watchers = audience
                visit.on_change()
        for visit, pair in wanted.items():
            if visit.presence.watching == pair[0] and visit.glimpse != heard.glimpses[pair]:
                visit.glimpse = heard.glimpses[pair]
                visit.on_change()

    def _watch_the_clock(self) -> None:
        club = self.house.club
        now, today = club.clock.elapsed(), club.clock.now().astimezone(club.settings.zone).date()
        for call in self._live.values():
            call.check_time(now)
        if today != self._today:
            self._today = today
            self._start(_refresh(list(self._live.values())))

    def _deliver(self, word: Word) -> None:
        if word.kind == Kind.NEWS:
            self._spread_news(word)
            return
        calls = self._addressed(word)
        visits = [call.visit for call in calls if call.visit]
        match word.kind:
            case Kind.MESSAGE:
                self._start(_tell(visits, f"Sysop: {word.text}"))
            case Kind.KICK:
                for call in calls:
                    call.end(
                        Ending("kicked", f"The sysop has ended this call. {word.text}".strip())
                    )
            case Kind.TAKEOVER:
                for seat in filter(None, (visit.seat for visit in visits)):
                    seat.give_up(word.game_id, word.text)
            case Kind.CHANGED:
                self._start(_refresh(calls))
            case Kind.BANS if self.on_bans:
                self._start(_surviving(self.on_bans()))

    def _addressed(self, word: Word) -> list[Call]:
        if word.call_id is not None:
            return [self._live[word.call_id]] if word.call_id in self._live else []
        return [
            call
            for call in self._live.values()
            if call.visit and word.account_id in (None, call.visit.account_id)
        ]

    def _spread_news(self, word: Word) -> None:
        now = asyncio.get_running_loop().time()
        if now >= self._quiet_until:
            self._quiet_until = now + NEWS_GAP_PER_NODE * len(self._live)
            others = [visit for visit in self._visits() if visit.account_id != word.account_id]
            listeners = [visit for visit in others if visit.preferences.news]
            self._start(_tell(listeners, word.text, urgent=False))

    def _tell_of_saving(self) -> None:
        seated = [visit for visit in self._visits() if visit.seat]
        self._start(_tell(seated, CANNOT_SAVE if self.house.desk.cannot_save else SAVING_AGAIN))


async def _tell(visits: Iterable[Visit], text: str, urgent: bool = True) -> None:
    for count, visit in enumerate(visits, 1):
        visit.announce(text, urgent=urgent)
        if count % TOLD_AT_ONCE == 0:
            await asyncio.sleep(0.004)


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
