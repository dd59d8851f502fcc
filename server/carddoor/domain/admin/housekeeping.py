"""Any running process tidies the database now and then. No score depends on its doing so."""

from collections.abc import Callable
from datetime import timedelta

from sqlalchemy import bindparam, delete, exists, select

from carddoor.domain.play import expiry, returning
from carddoor.domain.scores import summing
from carddoor.domain.transaction import Transaction
from carddoor.hooks import BoardHook
from carddoor.store.schema import Call, Moment, Node, StoredGame, StoredNotice

# An answer that returns True has more to do, and is called again soon.
TIDY = BoardHook[Callable[[Transaction], bool | None]]()

KEEP_NOTICES = timedelta(hours=1)
KEEP_GUEST_CALLS = timedelta(days=30)

_LIVE_CALLS = select(Node.call_id)
_BEFORE = bindparam("before", type_=Moment)
_MAY_RETURN = exists().where(
    Call.id == StoredGame.dealt_in, Call.return_key.is_not(None), Call.ended_at > _BEFORE
)
_GUEST_GAMES = delete(StoredGame).where(
    StoredGame.account_id.is_(None),
    StoredGame.match_id == 0,
    StoredGame.dealt_in.not_in(_LIVE_CALLS),
    ~_MAY_RETURN,
)
_OLD_NOTICES = delete(StoredNotice).where(  # but a paused process has yet to read its own
    StoredNotice.at < _BEFORE,
    StoredNotice.call_id.is_(None) | StoredNotice.call_id.not_in(_LIVE_CALLS),
)
_OLD_GUEST_CALLS = delete(Call).where(Call.account_id.is_(None), Call.ended_at < _BEFORE)


def tidy(tx: Transaction) -> bool:
    """Deletes what is no longer needed, and returns whether there is more to do."""
    expiry.sweep(tx)
    tx.run(_GUEST_GAMES, before=tx.now - returning.KEEP_FOR_GUESTS)
    tx.run(_OLD_NOTICES, before=tx.now - KEEP_NOTICES)
    tx.run(_OLD_GUEST_CALLS, before=tx.now - KEEP_GUEST_CALLS)
    has_more = [tidy_part(tx) for tidy_part in (*TIDY, summing.go_on)]
    return any(has_more)
