"""Reading the board's log: its calls and its events, as one story."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, time
from typing import Any, get_args

from sqlalchemy import func, select
from sqlmodel import col

from carddoor.club import handles, nodes, standings
from carddoor.club.accounts import Player
from carddoor.club.books import Books
from carddoor.club.journal import EventKind
from carddoor.club.nodes import Origin
from carddoor.club.standings import Standing
from carddoor.games.catalog import GAMES
from carddoor.store.tables import Account, Call, DayTotal, Event

KINDS = ("call", *get_args(EventKind))


@dataclass(frozen=True)
class Line:
    at: datetime
    kind: str
    user: str  # a handle, or for a sysop the name that the machine knows them by
    text: str


def latest(
    books: Books, limit: int, kinds: Collection[str] = KINDS, player: Player | None = None
) -> list[Line]:
    """Oldest first. With `player`: their calls, and the events that name their present handle."""
    lines = _calls(books, limit, player) if "call" in kinds else []
    query = select(Event).where(col(Event.kind).in_(kinds))
    if player:
        own = (col(Event.actor) == player.handle) & (col(Event.kind) != "sysop")
        query = query.where(own | col(Event.text).contains(f'"{player.handle}"', autoescape=True))
    events = books.run(query.order_by(col(Event.id).desc()).limit(limit)).all()
    lines += [Line(row.at, row.kind, row.actor, row.text) for row in reversed(events)]
    return sorted(lines, key=lambda line: line.at)[-limit:]


def _calls(books: Books, limit: int, player: Player | None) -> list[Line]:
    query = select(Call, col(Account.handle)).outerjoin(Account).order_by(col(Call.id).desc())
    if player:
        query = query.where(col(Call.account_id) == player.id)
    rows = books.run(query.limit(limit)).all()
    live = {caller.call_id for caller in nodes.who(books)}
    return [
        Line(row.started_at, "call", row.handle or handles.GUEST, _story(row, row.id in live))
        for row in reversed(rows)
    ]


def _story(call: Any, live: bool) -> str:
    if call.ended_at:
        minutes = max(0, round((call.ended_at - call.started_at).total_seconds() / 60))
        end = f"{minutes} min, {call.ending}"
    else:
        end = "still on" if live else "process ended"
    origin = Origin(call.via, call.address, call.board, call.bbs_node)
    return f"called from {whence(origin)}: node {call.node}, {end}"


def whence(origin: Origin) -> str:
    """Where a call came from, in a few words."""
    if origin.via == "door":
        return f"{origin.board} node {origin.bbs_node}" if origin.bbs_node else str(origin.board)
    return origin.address or "this machine"


@dataclass(frozen=True)
class GameToday:
    players: int
    played: int
    won: int
    leader: Standing | None


@dataclass(frozen=True)
class Today:
    calls: int
    callers: int
    newcomers: int
    games: dict[str, GameToday]


def today(books: Books) -> Today:
    midnight = datetime.combine(books.today, time(), books.settings.zone)
    calls = select(func.count(), func.count(col(Call.account_id).distinct()))
    newcomers = select(func.count()).where(col(Account.created_at) >= midnight)
    call_count, callers = books.run(calls.where(col(Call.started_at) >= midnight)).one()
    return Today(
        calls=call_count,
        callers=callers,
        newcomers=books.run(newcomers).scalar_one(),
        games={game: _game_today(books, game) for game in GAMES},
    )


def _game_today(books: Books, game: str) -> GameToday:
    sums = select(func.count(), func.sum(DayTotal.played), func.sum(DayTotal.won)).where(
        col(DayTotal.game) == game, col(DayTotal.day) == books.today
    )
    players, played, won = books.run(sums).one()
    leader = standings.leader_of_day(books, game, books.today)
    return GameToday(players, played or 0, won or 0, leader)
