"""Tidying that any running process does now and then. No score depends on its being done."""

from datetime import timedelta

from sqlalchemy import delete, select, update
from sqlmodel import col

from carddoor.club.books import Books
from carddoor.games.rules import Ending
from carddoor.store.tables import Call, Node, Notice, StoredGame

KEEP_NOTICES = timedelta(hours=1)
KEEP_GUEST_CALLS = timedelta(days=30)

_LIVE_CALLS = select(col(Node.call_id))


def expire_games(books: Books) -> None:
    """End the games that were kept for later on a day that is over."""
    holder = col(StoredGame.held_by)
    stale = update(StoredGame).where(
        col(StoredGame.ended_at).is_(None),
        col(StoredGame.dealt_on) < books.today,
        holder.is_(None) | holder.not_in(_LIVE_CALLS),
    )
    books.run(stale.values(ending=Ending.EXPIRED.value, ended_at=books.now, held_by=None))


def tidy(books: Books) -> None:
    expire_games(books)
    guests_game = col(StoredGame.account_id).is_(None)
    books.run(delete(StoredGame).where(guests_game, col(StoredGame.dealt_in).not_in(_LIVE_CALLS)))
    books.run(delete(Notice).where(col(Notice.at) < books.now - KEEP_NOTICES))
    long_ago = col(Call.ended_at) < books.now - KEEP_GUEST_CALLS
    books.run(delete(Call).where(col(Call.account_id).is_(None), long_ago))
