"""A seat at one deal of a duel: an ordinary seat with a clock, and a word for the other side."""

import asyncio
from contextlib import ExitStack
from datetime import datetime
from typing import Self

from carddoor.app.play.seat import Seat
from carddoor.domain.play.seating import NotHeld
from carddoor.errors import Refusal
from carddoor.features.matches import turns
from carddoor.features.matches.following import FollowedMatch, alongside
from carddoor.games.catalog import GAMES
from carddoor.games.rules import AnyPlay, Ending, Move
from carddoor.store.schema import Mode


class DuelSeat(Seat):
    match: FollowedMatch
    number: int  # of the deal
    _one_ending: asyncio.Lock  # the clock and the last move may come together

    @classmethod
    async def next_in(cls, match: FollowedMatch) -> Self | None:
        """At the player's present deal, unless they turn out to have none."""
        session = match.session
        async with match.one_at_a_time:
            duel, dealt = await session.db.write_with_moves(
                turns.deal, session.holder, match.duel.id
            )
            match.adopt(duel)
        own = match.duel.seats[match.near]
        if not (match.awaits_us and (game_id := own.turns[own.at].game_id)):
            return None
        if not (game := GAMES.get(match.duel.game)):
            raise Refusal("That duel's game is not installed just now.")
        if game in session.games:
            session.last_game = game
        try:
            if dealt:
                seat = cls(session, dealt, None, None)
            else:
                seat = await cls.take(session, game, Mode.DUEL, game_id=game_id)
        except NotHeld:  # it has just ended
            return None
        seat.match, seat.number, seat._one_ending = match, own.at, asyncio.Lock()
        return seat

    async def __aenter__(self) -> Self:
        await super().__aenter__()
        self._clock = ExitStack()
        self._clock.enter_context(alongside(self._keep_time()))
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._clock.close()
        await super().__aexit__(*exception)

    @property
    def closes_at(self) -> datetime | None:
        return self.match.duel.seats[self.match.near].turns[self.number].closes_at

    @property
    def is_out_of_time(self) -> bool:
        return self.match.has_come(self.closes_at)

    def consider(self, move: Move) -> AnyPlay:
        if self.in_play and self.is_out_of_time:
            raise Refusal("Time is up.")
        return super().consider(move)

    def accept(self, play: AnyPlay) -> None:
        super().accept(play)
        self.match.report(self.match.near, self.number, play)

    async def finish(self, play: AnyPlay | None = None, ending: Ending = Ending.RESIGNED) -> None:
        async with self._one_ending:
            if not self.in_play:
                return
            async with self.match.one_at_a_time:
                await super().finish(play, ending)
                if self.ending:  # only now, or the deal's result would be told before its end
                    self.match.adopt(self._as_it_ended)
                    return
            if self.is_out_of_time:  # the other side's node was first to store that
                self.lost, self.ending = None, Ending.EXPIRED
            await self.match.refresh()

    async def _store_end(self, play: AnyPlay, ending: Ending) -> None:
        end = (self._session.holder, self.match.duel.id, self.table, play, ending)
        self._as_it_ended = await self._session.db.write_with_moves(turns.finish, *end)

    async def _keep_time(self) -> None:
        match = self.match
        await match.reached(lambda: self.is_out_of_time or not match.duel.is_open)
        while self.in_play and self.is_out_of_time:
            try:
                await self.finish(ending=Ending.EXPIRED)
            except Refusal:  # the database is away
                await asyncio.sleep(self._session.services.limits.poll)
        async with self._one_ending:
            if self.in_play:
                self.lost = match.duel.headline(match.near)
                self._session.on_change()
