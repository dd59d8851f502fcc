"""Keeps watchers up with the tables that they watch, and tells players of their audience.

The database says who may see which game. A move comes over the bus before it has been saved, and
is laid over the stored game until the database has had time to catch up.
"""

import asyncio
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from carddoor.app.crowd import Crowd, for_each
from carddoor.app.session import Session
from carddoor.domain.play import watching
from carddoor.domain.play.watching import WatchedMove, WatchedTable
from carddoor.domain.presence.nodes import WatchingChanged
from carddoor.domain.transaction import Transaction

SAVED_WITHIN = 2.0  # seconds after a move, by when the stored game is the better witness

Seen = dict[tuple[int, int | None], WatchedTable]


class _Move(NamedTuple):
    moves: str
    score: int
    heard_at: float


class Watching:
    def __init__(self, crowd: Crowd) -> None:
        self._services, self._crowd = crowd.services, crowd
        self._audiences: dict[int, int] = {}
        self._watchers: dict[int, list[Session]] = {}  # by the game that they see
        self._latest: dict[int, _Move] = {}  # by game

    async def follow_for_ever(self) -> None:
        services, limits = self._services, self._services.limits
        with services.bus.subscribed(WatchedMove, self._moved):
            await self._crowd.follow(
                WatchingChanged,
                lambda: limits.poll if services.watchers else limits.audience_poll,
                self._look,
            )

    async def _look(self) -> None:
        watchers = self._crowd.among(self._services.watchers)
        wanted = set(map(_watched_by, watchers))
        since = asyncio.get_running_loop().time() - SAVED_WITHIN
        audiences, seen = await self._services.db.read(_look, wanted)

        def count_audience(session: Session) -> None:
            if session.watchers != (audience := audiences.get(session.call_id, 0)):
                session.watchers = audience
                self._services.report_now.set()  # where the player is may not have been told yet
                session.on_change()

        for_each(self._crowd.among(self._audiences | audiences), count_audience)
        self._audiences = audiences
        self._latest = {game: last for game, last in self._latest.items() if last.heard_at > since}
        for_each(watchers, lambda session: self._show(session, seen.get(_watched_by(session))))
        self._watchers = defaultdict(list)
        for session in watchers:
            if session.glimpse and (record := session.glimpse.record):
                self._watchers[record.id].append(session)

    def _moved(self, move: WatchedMove) -> None:
        if self._services.watchers:
            self._latest[move.game_id] = _Move(
                move.moves, move.score, asyncio.get_running_loop().time()
            )
            watchers = self._watchers.get(move.game_id, ())
            for_each(watchers, lambda session: self._show(session, session.glimpse))

    def _show(self, session: Session, table: WatchedTable | None) -> None:
        record = table.record if table else None
        if record and not record.finished and (last := self._latest.get(record.id)):
            table = WatchedTable(replace(record, moves=last.moves, score=last.score))
        if table and table != session.glimpse:
            session.glimpse = table
            session.on_change()


def _look(tx: Transaction, wanted: set[tuple[int, int | None]]) -> tuple[dict[int, int], Seen]:
    return watching.audiences(tx), watching.glimpses(tx, wanted)


def _watched_by(session: Session) -> tuple[int, int | None]:
    return session.presence.watching or 0, session.account_id
