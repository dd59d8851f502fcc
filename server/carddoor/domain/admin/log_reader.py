"""Reads the board's calls and its logged events as one story."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, time
from typing import Any, get_args

from sqlalchemy import func, select

from carddoor.domain.accounts import handles
from carddoor.domain.accounts.accounts import Player
from carddoor.domain.board_log import EventKind
from carddoor.domain.presence import roster
from carddoor.domain.presence.nodes import Origin
from carddoor.domain.scores import standings
from carddoor.domain.scores.standings import Standing
from carddoor.domain.transaction import Transaction
from carddoor.games.catalog import GAMES
from carddoor.store.schema import Account, Call, DayTotal, LogEntry
from carddoor.store.totals import DAYS_ON_SHOW

KINDS = ("call", *get_args(EventKind))


@dataclass(frozen=True)
class LogLine:
    at: datetime
    kind: str
    user: str  # a handle, or for a sysop the name that the machine knows them by
    text: str


def latest(
    tx: Transaction, limit: int, kinds: Collection[str] = KINDS, player: Player | None = None
) -> list[LogLine]:
    """Lists the latest lines, oldest first. A `player` is looked for by their present handle."""
    lines = _calls(tx, limit, player) if "call" in kinds else []
    query = select(LogEntry).where(LogEntry.kind.in_(kinds))
    if player:
        own = (LogEntry.actor == player.handle) & (LogEntry.kind != "sysop")
        query = query.where(own | LogEntry.text.contains(f'"{player.handle}"', autoescape=True))
    events = tx.rows(query.order_by(LogEntry.id.desc()).limit(limit))
    lines += [LogLine(row.at, row.kind, row.actor, row.text) for row in reversed(events)]
    return sorted(lines, key=lambda line: line.at)[-limit:]


def _calls(tx: Transaction, limit: int, player: Player | None) -> list[LogLine]:
    query = select(Call, Account.handle).outerjoin(Account).order_by(Call.id.desc())
    whose = [Call.account_id == player.id] if player else []
    rows = tx.rows(query.where(*whose).limit(limit))
    since = Call.id >= min((row.id for row in rows), default=0)
    live = {caller.call_id for caller in roster.who(tx, since, *whose)}
    return [
        LogLine(row.started_at, "call", row.handle or handles.GUEST, _story(row, row.id in live))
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
    """Says in a few words where a call came from."""
    if origin.via == "door":
        return f"{origin.board} node {origin.bbs_node}" if origin.bbs_node else str(origin.board)
    if origin.via != "local" and not origin.address:
        return origin.board or f"a forgotten address ({origin.via})"
    if origin.via == "rlogin":
        return f"{origin.board} at {origin.address}"
    if origin.via == "telnet":
        return f"{origin.address} by Telnet"
    if origin.via == "web":
        return f"{origin.address} in a browser"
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


def today(tx: Transaction) -> Today:
    midnight = datetime.combine(tx.today, time(), tx.settings.zone)
    calls = select(func.count(), func.count(Call.account_id.distinct()))
    call_count, callers = tx.row(calls.where(Call.started_at >= midnight))
    return Today(
        calls=call_count,
        callers=callers,
        newcomers=tx.count(Account.created_at >= midnight),
        games={game: _game_today(tx, game) for game in GAMES},
    )


def _game_today(tx: Transaction, game: str) -> GameToday:
    sums = select(func.count(), func.sum(DayTotal.played), func.sum(DayTotal.won)).where(
        DAYS_ON_SHOW, DayTotal.day == tx.today
    )
    players, played, won = tx.row(sums, game=game)
    leader = standings.leader_of_day(tx, game, tx.today)
    return GameToday(players, played or 0, won or 0, leader)
