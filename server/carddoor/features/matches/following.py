"""A match, kept up to date for one session.

The database says where it stands. A score comes over the bus before it has been saved, and is laid
over the stored one until the database has had time to catch up.
"""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from datetime import datetime
from typing import Any, Generic, Self, TypeVar, cast

from carddoor.app.database import AsyncDatabase
from carddoor.app.session import Session
from carddoor.bus import Wakeup
from carddoor.errors import Refusal
from carddoor.features.matches import advancing
from carddoor.features.matches.events import MatchChanged, SeatScored
from carddoor.features.matches.match import Match, State, Turn
from carddoor.games.rules import AnyPlay
from carddoor.plaintext import plural
from carddoor.sdk import words

M = TypeVar("M", bound=Match)

SAVED_WITHIN = 2.0  # seconds after a move, by when the stored game is the better witness
HURRY = 30  # seconds left, from when a player's clock is picked out


class _Reads(dict[int, asyncio.Task[Match]]):
    """An event wakes all of a match's followers in a process at once, and they share one read."""

    async def of(self, db: AsyncDatabase, match_id: int) -> Match:
        async def read() -> Match:
            del self[match_id]  # whoever comes later may have heard of a later change
            return await db.read(Match.get, match_id)

        if match_id not in self:
            self[match_id] = asyncio.create_task(read())
            self[match_id].add_done_callback(lambda task: task.cancelled() or task.exception())
        return await asyncio.shield(self[match_id])


class FollowedMatch(Generic[M]):
    """It follows the match within a `with` block. It knows no cards, so it suits a watcher too."""

    def __init__(self, session: Session, match: M) -> None:
        self.session, self.latest, self._clock = session, match, session.services.site.clock
        self._find_seat()
        self.told: set[str] = set()  # what text mode has said of it, so that it says nothing twice
        self.quiet_until = 0.0  # until when text mode gives no running score unasked
        self._heard: dict[tuple[int, int], tuple[SeatScored, float]] = {}  # by side and deal
        self.edition = 0  # goes up when the match changes, or another side is heard from
        self._reported: SeatScored | None = None
        self._listeners: list[Callable[[], None]] = []
        self.one_at_a_time = asyncio.Lock()  # or an older answer could come in after a newer one
        self._stale, self._stack = Wakeup(), ExitStack()
        self._ticking: asyncio.TimerHandle | None = None
        self._lost_since: datetime | None = None  # when the database went away

    def _find_seat(self) -> None:
        session = self.session
        self.side = self.latest.seat_of(session.account_id, session.call_id)  # None for a watcher
        self.near = self.side or 0  # the seat that is shown first

    def __enter__(self) -> Self:
        bus = self.session.services.bus
        self._stack.enter_context(bus.subscribed(SeatScored, self._hear, self.latest.id))
        self._stack.enter_context(bus.subscribed(MatchChanged, self._changed_by, self.latest.id))
        self._stack.enter_context(alongside(self._follow()))
        if self.latest.live:
            self._await_tick()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stack.close()
        if self._ticking:
            self._ticking.cancel()

    @property
    def others(self) -> list[int]:
        return [seat for seat in range(len(self.latest.seats)) if seat != self.side]

    def name(self, seat: int) -> str:
        """Gives a seat's name for the start of a sentence or a column."""
        return "You" if seat == self.side else capital(self.latest.seats[seat].name)

    def progress(self, seat: int, deal: int) -> str:
        """Says all that one seat may know of another's game."""
        who, turn = self.name(seat), self.turn(seat, deal)
        which = f" deal {deal + 1}" if self.latest.deals > 1 else ""
        if turn.ended_at:
            return f"{who} ended{which} with {words.points(turn.score)}."
        if not self.has_begun(seat, deal):
            return f"{who} {'have' if seat == self.side else 'has'} not begun{which}."
        left = "" if turn.left is None else f", {plural(turn.left, 'card')} left"
        return f"{who}: {words.points(turn.score)}{left}."

    def turn(self, side: int, deal: int) -> Turn:
        turn, latest = self.latest.seats[side].turns[deal], self.latest_score(side, deal)
        return turn if latest is turn else turn._replace(score=latest.score, left=latest.left)

    def latest_score(self, side: int, deal: int) -> Turn | SeatScored:
        """Gives whichever has a seat's latest `score` and cards `left`. It is cheap to ask."""
        heard = self._heard.get((side, deal))
        return heard[0] if heard else self.latest.seats[side].turns[deal]

    def has_begun(self, side: int, deal: int) -> bool:
        turn = self.turn(side, deal)
        return bool(turn.game_id or turn.ended_at) or (side, deal) in self._heard

    @property
    def awaits_us(self) -> bool:
        return self.latest.awaits(self.side)

    @property
    def count(self) -> int:
        """Seconds until the first deal of a live match."""
        is_starting = self.latest.live and self.latest.state is State.PLAYING
        return self.seconds_until(self.latest.started_at) if is_starting else 0

    def seconds_until(self, moment: datetime | None) -> int:
        return max(0, math.ceil((moment - self._clock.now()).total_seconds())) if moment else 0

    def has_come(self, moment: datetime | None) -> bool:
        return moment is not None and moment <= self._clock.now()

    def scored(self, side: int, deal: int, play: AnyPlay) -> SeatScored:
        progress = play.game.progress
        left = progress(play.position) if progress else None
        return SeatScored(self.latest.id, side, deal, play.position.score, left)

    def report(self, side: int, deal: int, play: AnyPlay) -> None:
        """Sends only what other seats may know, and only when it changes: a draw says nothing."""
        if (news := self.scored(side, deal, play)) != self._reported:
            self._reported = news
            self.session.services.bus.publish(news)

    async def refresh(self) -> None:
        """An end that the clocks have brought is stored before it is shown."""
        db = self.session.db
        async with self.one_at_a_time:
            if self._lost_since:
                await db.write(advancing.excuse_outage, self.latest.id, self._lost_since)
                self._lost_since = None
            match = await self.session.services.state(_Reads).of(db, self.latest.id)
            self.adopt(await db.write(advancing.advance, match.id) if match.is_behind else match)

    async def change(self, rule: Callable[..., Match], *args: Any) -> None:
        """Writes with a rule that takes the match's id first, and adopts the match it returns."""
        async with self.one_at_a_time:
            self.adopt(await self.session.db.write_with_moves(rule, self.latest.id, *args))

    def adopt(self, match: Match) -> None:
        if self.awaits_us and not match.awaits(self.side):
            self._stale.set()  # to look more often from now on
        since, self.latest = time.monotonic() - SAVED_WITHIN, cast(M, match)
        self._heard = {
            key: (scored, at)
            for key, (scored, at) in self._heard.items()
            if self._is_open_for(scored)
            and (at > since or not match.seats[scored.seat].turns[scored.deal].game_id)
        }
        self.edition += 1
        self._find_seat()
        self._changed()

    async def reached(self, condition: Callable[[], object]) -> None:
        wakeup = asyncio.Event()
        with self.listening(lambda: wakeup.set() if condition() else None):
            while not condition():
                wakeup.clear()
                await wakeup.wait()

    @asynccontextmanager
    async def until(self, condition: Callable[[], object]) -> AsyncIterator[None]:
        """Cuts the block short once this is so, whatever page the caller is on."""
        async with cut_short(self.session, self.reached(condition)):
            yield

    @contextmanager
    def listening(self, listener: Callable[[], None]) -> Iterator[None]:
        """Within the block, the listener is called whenever the match has been read again."""
        self._listeners.append(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    def _changed(self, can_wait: bool = False) -> None:
        for listener in self._listeners:
            listener()
        self.session.on_change(can_wait)

    def _changed_by(self, change: MatchChanged) -> None:
        if change.by_call != self.session.call_id:
            self._stale.set()

    def _is_open_for(self, scored: SeatScored) -> bool:
        turn = self.latest.seats[scored.seat].turns[scored.deal]
        return self.latest.is_open and not turn.ended_at

    def _hear(self, scored: SeatScored) -> None:
        if not self._is_open_for(scored):
            return
        self._heard[scored.seat, scored.deal] = scored, time.monotonic()
        if scored.seat != self.side:  # one's own move has been drawn already
            self.edition += 1
            self.session.on_change()

    async def _follow(self) -> None:
        async for _ in self._stale.each(self._poll):
            with suppress(Refusal):  # the database is away: what is on show can wait
                await self.refresh()

    def _poll(self) -> float:
        limits = self.session.services.limits
        pause = limits.poll if self.latest.is_open and self.latest.deals else limits.audience_poll
        if self.latest.live and self.latest.state is State.PLAYING:
            pause *= limits.playing_polls if self.awaits_us else limits.live_match_polls
        return pause

    def _await_tick(self) -> bool:
        """Ticks when the caller's clock next shows another second. Says if that is pressing."""
        own, now = self.latest.seats[self.near], self._clock.now()
        turn = own.turns[min(own.at, self.latest.deals - 1)]
        opens_in = ((turn.opens_at or now) - now).total_seconds()
        self._ticking = asyncio.get_running_loop().call_later(opens_in % 1 or 1, self._tick)
        if (due_at := self.latest.due_at) and due_at <= now:
            self._stale.set()  # no event tells that a clock has run out
        return opens_in > 0 or ((turn.closes_at or now) - now).total_seconds() <= HURRY

    def _tick(self) -> None:
        if self.session.services.out_of_service and self.side is not None:
            self._lost_since = self._lost_since or self._clock.now()
        elif self._lost_since:
            self._stale.set()
        if self.latest.is_open:
            self._changed(can_wait=not self._await_tick())


def clock(seconds: int) -> str:
    return "{}:{:02}".format(*divmod(seconds, 60))


def capital(text: str) -> str:
    """Begins a sentence that may start with the house or a guest. A handle stays as it is."""
    return (
        text[0].upper() + text[1:]
        if text.startswith(("the house (", "a former", "guest "))
        else text
    )


@contextmanager
def alongside(work: Coroutine[Any, Any, object]) -> Iterator[asyncio.Task[object]]:
    task = asyncio.create_task(work)
    try:
        yield task
    finally:
        task.cancel()


@asynccontextmanager
async def cut_short(session: Session, reason: Coroutine[Any, Any, object]) -> AsyncIterator[None]:
    """Ends the block when `reason` ends, as it would end if the call were ending."""
    parting, scope = session.parting, asyncio.timeout(None)

    async def interrupt() -> None:
        await waiting
        scope.reschedule(0)

    try:
        with alongside(reason) as waiting:
            async with scope:
                with alongside(interrupt()):
                    yield
    except TimeoutError:
        if not scope.expired():
            raise
        session.parting = parting
