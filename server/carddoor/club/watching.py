"""Watching another node. A watcher is shown only what the player is shown."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import bindparam, func, select
from sqlmodel import col

from carddoor.club import daily, handles, nodes, records
from carddoor.club.books import Books
from carddoor.club.preferences import Preferences
from carddoor.club.records import Record
from carddoor.store.tables import Account, Call, Mode, Node, StoredGame


@dataclass(frozen=True)
class Glimpse:
    """Either the game on a node's table, or why there is none to see."""

    record: Record | None = None
    why_not: str = ""


_WATCHED = (
    select(col(Node.game_id), col(Account.handle), col(Account.preferences))
    .join_from(Node, Call)
    .outerjoin(Account)
    .where(col(Node.call_id) == bindparam("call"))
)
_ITS_GAME = records.RECORDS.where(col(StoredGame.id) == bindparam("game_id"))
_AUDIENCES = (
    select(col(Node.watching), func.count())
    .where(col(Node.watching) > 0)
    .group_by(col(Node.watching))
)


def glimpse(books: Books, call_id: int, watcher_id: int | None) -> Glimpse:
    row = books.run(_WATCHED, call=call_id).first()
    if row is None or nodes.node_of(books, call_id) is None:
        return Glimpse(why_not="That caller has left.")
    user = row.handle or handles.GUEST
    if not Preferences.from_json(row.preferences or {}).watchable:
        return Glimpse(why_not=f"{user} prefers not to be watched.")
    if not (game := books.run(_ITS_GAME, game_id=row.game_id).first()):
        return Glimpse(why_not=f"{user} is not at a table just now.")
    record = Record.of(game)
    if record.mode is Mode.DAILY:
        own = watcher_id and daily.attempt(books, watcher_id, record.game, record.day)
        if not (own and own.finished):
            return Glimpse(why_not=f"{user} is on the daily deal. Finish yours to watch.")
    return Glimpse(record)


def glimpses(
    books: Books, wanted: Iterable[tuple[int, int | None]]
) -> dict[tuple[int, int | None], Glimpse]:
    """By watched call and watcher's account."""
    return {pair: glimpse(books, *pair) for pair in wanted}


def audiences(books: Books) -> dict[int, int]:
    """How many are watching each watched call."""
    return {row[0]: row[1] for row in books.run(_AUDIENCES)}
