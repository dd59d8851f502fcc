"""Watching another node. A watcher is shown only what the player is shown."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial

from sqlalchemy import func, select
from sqlmodel import col

from carddoor.club import daily, nodes, records
from carddoor.club.books import Books
from carddoor.club.records import Record
from carddoor.store.tables import Mode, Node


@dataclass(frozen=True)
class Glimpse:
    """Either the game on a node's table, or why there is none to see."""

    record: Record | None = None
    why_not: str = ""


_AUDIENCES = (
    select(col(Node.watching), func.count())
    .where(col(Node.watching) > 0)
    .group_by(col(Node.watching))
)


def glimpse(books: Books, call_id: int, watcher_id: int | None) -> Glimpse:
    return _for_watcher(books, _table_of(books, call_id), watcher_id)


def glimpses(
    books: Books, wanted: Iterable[tuple[int, int | None]]
) -> dict[tuple[int, int | None], Glimpse]:
    """By watched call and watcher's account. A table is read once, whatever its audience."""
    table_of = cache(partial(_table_of, books))
    return {
        (call_id, watcher_id): _for_watcher(books, table_of(call_id), watcher_id)
        for call_id, watcher_id in wanted
    }


def _table_of(books: Books, call_id: int) -> Glimpse:
    if not (caller := nodes.on_call(books, call_id)):
        return Glimpse(why_not="That caller has left.")
    if not caller.watchable:
        return Glimpse(why_not=f"{caller.user} prefers not to be watched.")
    if caller.game_id is None or not (record := records.find(books, caller.game_id)):
        return Glimpse(why_not=f"{caller.user} is not at a table just now.")
    return Glimpse(record)


def _for_watcher(books: Books, table: Glimpse, watcher_id: int | None) -> Glimpse:
    if (record := table.record) and record.mode is Mode.DAILY:
        own = watcher_id and daily.attempt(books, watcher_id, record.game, record.day)
        if not (own and own.finished):
            return Glimpse(why_not=f"{record.user} is on the daily deal. Finish yours to watch.")
    return table


def audiences(books: Books) -> dict[int, int]:
    """How many are watching each watched call."""
    return {row[0]: row[1] for row in books.run(_AUDIENCES)}
