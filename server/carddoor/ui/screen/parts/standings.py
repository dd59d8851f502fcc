"""The side of a table shows the leaders of the day and of the month."""

import asyncio
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from carddoor.app.play.seat import Seat
from carddoor.app.session import Session
from carddoor.domain.scores import standings
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.sdk import Area, Tally
from carddoor.ui.screen.parts.side import Block, PanelLine

Scores: TypeAlias = tuple[tuple[int, str], ...]  # points and whose, best first


class PanelLeaders(NamedTuple):
    day: Scores
    month: Scores
    most: int  # rows that were asked for


class Standings:
    """They are read as a game begins and ends, and only for a window with a side panel."""

    def __init__(self, session: Session, seat: Seat) -> None:
        self._session, self._seat = session, seat
        self._leaders: PanelLeaders | None = None
        self._read_for: object = None
        self._reading: asyncio.Task[None] | None = None

    async def refresh(self, side: Area) -> None:
        seat, most = self._seat, min(10, side.rows // 6)
        if self._read_for != (now := (seat.progress, seat.ending, most)):
            self._read_for = now
            with suppress(Refusal):  # the game matters more than the panel
                await self.read(most)

    async def read(self, most: int) -> None:
        seat = self._seat
        self._leaders = await self._session.db.read(_read, seat.game.key, seat.table.day, most)

    def blocks(self, side: Area, tally: Tally | None) -> tuple[Block, ...]:
        if self._read_for is None and not self._reading:  # the window has just been widened
            self._reading = asyncio.create_task(self.refresh(side))
            self._reading.add_done_callback(lambda _: self._session.on_change())
        return self.shown(tally)

    def shown(self, tally: Tally | None) -> tuple[Block, ...]:
        return _blocks(self._leaders, self._session.name, tally) if self._leaders else ()


def _read(tx: Transaction, game: str, day: date, most: int) -> PanelLeaders:
    tables = standings.of_day(tx, game, day, most), standings.of_month(tx, game, limit=most)
    of_day, of_month = (tuple((each.points, each.user) for each in table) for table in tables)
    return PanelLeaders(of_day, of_month, most)


@lru_cache(maxsize=1024)
def _blocks(leaders: PanelLeaders, name: str, tally: Tally | None) -> tuple[Block, ...]:
    """A ranked player's own row climbs as they score, with no query."""
    own = tally if tally and tally.rank != "-" else None
    return (
        Block(
            tally.day_name if tally else "Today",
            _lines(leaders.day, leaders.most, name, own and own.day),
        ),
        Block("This month", _lines(leaders.month, leaders.most, name, own and own.month)),
    )


def _lines(scores: Scores, most: int, name: str, own: int | None) -> tuple[PanelLine, ...]:
    rows = list(scores)
    if own is not None:
        rows = [row for row in scores if row[1] != name]
        at = sum(points >= own for points, _ in rows)
        rows.insert(at, (own, name))
    totals, lines = [points for points, _ in rows], []
    for points, user in rows:
        # Somebody below all the leaders has a place that these rows cannot tell.
        known = len(rows) == len(scores) or len(scores) < most or points >= scores[-1][0]
        place = totals.index(points) + 1 if known else ""
        lines.append(
            PanelLine(f"{place:>2} {user}", f"{points:,}", "accent" if user == name else "plain")
        )
    return tuple(lines) or (PanelLine("Nobody yet.", tone="muted"),)
