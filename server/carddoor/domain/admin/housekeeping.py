"""Tidying that any running process does now and then. No score depends on its being done."""

from datetime import timedelta

from sqlalchemy import bindparam, delete, func, select, update

from carddoor.domain.transaction import Transaction
from carddoor.games.rules import Ending
from carddoor.store.schema import Call, Moment, Node, Notice, StoredGame

KEEP_NOTICES = timedelta(hours=1)
KEEP_GUEST_CALLS = timedelta(days=30)

_LIVE_CALLS = select(Node.call_id)
_HOLDER = StoredGame.held_by
_EXPIRE = (
    update(StoredGame)
    .where(
        StoredGame.ended_at.is_(None),
        StoredGame.dealt_on < bindparam("today"),
        _HOLDER.is_(None) | _HOLDER.not_in(_LIVE_CALLS),
    )
    .values(ending=func.coalesce(StoredGame.ending, Ending.EXPIRED.value), held_by=None)
)
_GUEST_GAMES = delete(StoredGame).where(
    StoredGame.account_id.is_(None), StoredGame.dealt_in.not_in(_LIVE_CALLS)
)
_BEFORE = bindparam("before", type_=Moment)
_OLD_NOTICES = delete(Notice).where(Notice.at < _BEFORE)
_OLD_GUEST_CALLS = delete(Call).where(Call.account_id.is_(None), Call.ended_at < _BEFORE)


def expire_games(tx: Transaction) -> None:
    """End the games that were kept for later on a day that is over."""
    tx.run(_EXPIRE, today=tx.today, ended_at=tx.now)


def tidy(tx: Transaction) -> None:
    expire_games(tx)
    tx.run(_GUEST_GAMES)
    tx.run(_OLD_NOTICES, before=tx.now - KEEP_NOTICES)
    tx.run(_OLD_GUEST_CALLS, before=tx.now - KEEP_GUEST_CALLS)
