"""Finds what a watcher may see of another call, which is only what its player is shown."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial

from sqlalchemy import func, select

from carddoor.bus import Event
from carddoor.domain.play import records, sealing
from carddoor.domain.play.records import Record
from carddoor.domain.presence import roster
from carddoor.domain.transaction import Transaction
from carddoor.store.schema import Node


@dataclass(frozen=True)
class WatchedMove(Event):
    """This is sent before a move is saved. It holds all the moves, so a lost one does no harm."""

    game_id: int
    moves: str
    score: int


@dataclass(frozen=True)
class WatchedTable:
    """This holds either the game on a node's table, or the reason why there is none to see."""

    record: Record | None = None
    why_not: str = ""


_AUDIENCES = select(Node.watching, func.count()).where(Node.watching > 0).group_by(Node.watching)


def glimpses(
    tx: Transaction, wanted: Iterable[tuple[int, int | None]]
) -> dict[tuple[int, int | None], WatchedTable]:
    """Answers each pair of a watched call and a watcher's account, reading each table once."""
    table_of = cache(partial(_table_of, tx))
    return {
        (call_id, watcher_id): _for_watcher(tx, table_of(call_id), watcher_id)
        for call_id, watcher_id in wanted
    }


def _table_of(tx: Transaction, call_id: int) -> WatchedTable:
    if not (caller := roster.on_call(tx, call_id)):
        return WatchedTable(why_not="That caller has left.")
    if not caller.watchable:
        return WatchedTable(why_not=f"{caller.user} prefers not to be watched.")
    if caller.game_id is None or not (record := records.find(tx, caller.game_id)):
        return WatchedTable(why_not=f"{caller.user} is not at a table just now.")
    return WatchedTable(record)


def _for_watcher(tx: Transaction, table: WatchedTable, watcher_id: int | None) -> WatchedTable:
    if table.record and (why_not := sealing.why_not_watch(tx, table.record, watcher_id)):
        return WatchedTable(why_not=why_not)
    return table


def audiences(tx: Transaction) -> dict[int, int]:
    """Counts the watchers of each watched call."""
    return {row[0]: row[1] for row in tx.rows(_AUDIENCES)}
