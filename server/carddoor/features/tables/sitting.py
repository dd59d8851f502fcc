"""One caller at a shared table, as a player or a watcher: what both kinds of page work from."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from random import Random
from typing import TypeAlias

from carddoor.app.requests import Aside, Wish
from carddoor.app.solver_pool import Asker, Urgency
from carddoor.errors import Refusal
from carddoor.features.matches.following import FollowedMatch, alongside
from carddoor.features.matches.match import State
from carddoor.features.tables import rules
from carddoor.features.tables.playback import Playback
from carddoor.features.tables.rules import Answer
from carddoor.features.tables.table import SharedTable
from carddoor.sdk import Level, Move, ScoreSheet, Step, cards_of

TableWish: TypeAlias = Answer | Wish | Aside | None  # With None, a player who was away is back.

AWAY, JOINING = "away", "joining"  # A seat's tag is one of these, its clock, or nothing.

_PRESSING = 15  # seconds left, from when a clock is shown
_PATIENCE = 0.75  # seconds that the pool has for the house's move, after which it plays a quick one


class Sitting:
    def __init__(self, room: FollowedMatch[SharedTable]) -> None:
        self.room, self.session = room, room.session
        self.playback = Playback(self.table, self.seat)
        self._asked = False

    @property
    def table(self) -> SharedTable:
        return self.room.latest

    @property
    def seat(self) -> int | None:
        """None for a watcher, even one who has a seat here that they have not sat down in."""
        side = self.room.side
        return (
            side
            if side is not None and self.table.seats[side].held_by == self.session.call_id
            else None
        )

    @contextmanager
    def heard_by(self, listener: Callable[[], None]) -> Iterator[None]:
        """Keeps the table going within the block, and calls the listener after each change."""

        def changed() -> None:
            self.playback.extend(self.table, self.seat)
            was_asked, self._asked = self._asked, self.seat in self.table.awaited
            if self._asked and not was_asked and not self.is_alone:
                self.session.connection.signal("title", "Your turn")
            listener()

        with self.room.listening(changed), alongside(self._keep_going()):
            yield

    # How things stand

    @property
    def is_alone(self) -> bool:
        return self.table.present == [self.seat]

    @property
    def is_over(self) -> bool:
        return not self.table.is_open and not self.playback.is_behind

    @property
    def is_displaced(self) -> bool:
        return self.table.is_open and self.seat is None and self.room.side in self.table.present

    @property
    def is_away(self) -> bool:
        return self.table.is_open and self.seat is not None and self.table.rows[self.seat].is_away

    @property
    def sheet(self) -> ScoreSheet:
        """The hands before the one on show."""
        return self.table.hands[self.playback.now.hand].setup.sheet

    @property
    def moves(self) -> Sequence[Move]:
        """The moves that the player may make, once they have been shown the present."""
        if self.playback.is_behind or self.seat is None or self.seat not in self.table.awaited:
            return ()
        moves: Sequence[Move] = self.playback.now.position.legal_moves(self.seat)
        return moves

    @property
    def step(self) -> Step | None:
        """The step that a guided hand has reached."""
        table, lesson = self.table, self.table.spec.lesson
        made = sum(len(hand.plies_of(0)) for hand in table.hands)
        return lesson.step(made) if lesson and table.is_lesson else None

    @property
    def _seconds_left(self) -> int | None:
        due = self.table.move_due_at
        left = self.room.seconds_until(due)
        return left if due and self.table.awaited and left <= _PRESSING else None

    @property
    def tags(self) -> tuple[str, ...]:
        return tuple(map(self._tag, range(len(self.table.seats))))

    def _tag(self, seat: int) -> str:
        table = self.table
        if not table.is_open or table.seats[seat].house:
            return JOINING * (table.is_open and table.is_coming(seat))
        if seat in table.awaited and (left := self._seconds_left) is not None:
            return f"{left}s"
        return AWAY * bool(table.stand_in(seat))

    # Moving

    def check_turn(self) -> None:
        if self.seat is None or self.table.is_coming(self.seat):
            raise Refusal("You are watching this hand.")
        if not self.moves:
            raise Refusal("The game is over." if self.is_over else "It is not your turn.")

    def check(self, move: Move) -> None:
        """Raises Refusal, with the reason, unless the player may make this move."""
        self.check_turn()
        cards = sorted(cards_of(move)) or [move]
        if all(cards != (sorted(cards_of(each)) or [each]) for each in self.moves):
            self.playback.now.position.after(self.seat, move)  # The rules say why not.
        if (
            (step := self.step)
            and step.move
            and cards != (sorted(cards_of(step.move)) or [step.move])
        ):
            raise Refusal(f"Not yet. Choose {' '.join(cards_of(step.move)) or step.move}.")

    def answer(self, move: Move) -> Answer:
        return Answer(self.playback.now.hand, self.playback.now.ply, move)

    async def hint(self) -> Move:
        if not self.is_alone:
            raise Refusal("Hints are for when you are alone with the house.")
        self.check_turn()
        if (step := self.step) and step.move:
            return step.move
        level: Level = "sharp" if "sharp" in self.table.spec.house else "steady"
        return await self._thought(level, self.seat or 0, Urgency.AWAITED)

    async def _thought(self, level: Level, seat: int, urgency: Urgency) -> Move:
        asker, seen = (
            Asker.calling_from(self.session.caller.origin, urgency),
            self.table.hands[-1].position.seen_by(seat),
        )
        return await self.session.services.solvers.run(
            asker, self.table.spec.house[level], seen, seat, Random()
        )

    async def house_has_moved(self) -> None:
        await self.room.reached(lambda: self.table.house_to_act is None)

    async def _keep_going(self) -> None:
        """Thinks for the house if this is the first seat that is here, and watches the clock."""
        while self.table.state is State.PLAYING:
            table = self.table
            here = next((seat for seat in table.active if table.seats[seat].is_here), -1)
            with suppress(Refusal):  # The database is away, so this is tried again in a while.
                if self.seat == here and (seat := table.house_to_act) is not None:
                    await self._move_for_house(table, seat)
                    continue
            left = self.room.seconds_until(table.move_due_at)
            pause = max(1, left - _PRESSING) if table.move_due_at else None
            try:
                async with asyncio.timeout(pause):
                    await self.room.reached(partial(self._is_past, table))
            except TimeoutError:
                with suppress(Refusal):
                    await self.room.refresh()

    def _is_past(self, table: SharedTable) -> bool:
        return self.table is not table

    async def _move_for_house(self, table: SharedTable, seat: int) -> None:
        hand, move = table.hands[-1], ""
        with suppress(TimeoutError, Refusal):
            async with asyncio.timeout(_PATIENCE):
                move = await self._thought(table.stand_in(seat) or "steady", seat, Urgency.UNASKED)
        await self.room.change(rules.play_for_house, Answer(hand.number, len(hand.moves), move))
