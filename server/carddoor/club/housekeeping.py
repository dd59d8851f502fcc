"""Tidying that any running process does now and then. No score depends on its being done."""

from datetime import timedelta

from sqlalchemy import bindparam, delete, func, select, update
from sqlmodel import col

from carddoor.club.books import Books
from carddoor.games.rules import Ending
from carddoor.store.tables import Call, Moment, Node, Notice, StoredGame

KEEP_NOTICES = timedelta(hours=1)
KEEP_GUEST_CALLS = timedelta(days=30)

_LIVE_CALLS = select(col(Node.call_id))
_HOLDER = col(StoredGame.held_by)
_EXPIRE = (
    update(StoredGame)
    .where(
        col(StoredGame.ended_at).is_(None),
        col(StoredGame.dealt_on) < bindparam("today"),
        _HOLDER.is_(None) | _HOLDER.not_in(_LIVE_CALLS),
    )
    .values(ending=func.coalesce(StoredGame.ending, Ending.EXPIRED.value), held_by=None)
)
_GUEST_GAMES = delete(StoredGame).where(
    col(StoredGame.account_id).is_(None), col(StoredGame.dealt_in).not_in(_LIVE_CALLS)
)
_BEFORE = bindparam("before", type_=Moment)
_OLD_NOTICES = delete(Notice).where(col(Notice.at) < _BEFORE)
_OLD_GUEST_CALLS = delete(Call).where(col(Call.account_id).is_(None), col(Call.ended_at) < _BEFORE)


def expire_games(books: Books) -> None:
    """End the games that were kept for later on a day that is over."""
    books.run(_EXPIRE, today=books.today, ended_at=books.now)


def tidy(books: Books) -> None:
    expire_games(books)
    books.run(_GUEST_GAMES)
    books.run(_OLD_NOTICES, before=books.now - KEEP_NOTICES)
    books.run(_OLD_GUEST_CALLS, before=books.now - KEEP_GUEST_CALLS)
