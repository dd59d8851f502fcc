"""A claim asks the call that holds a game to let go of it.

A holder shows new cards only for a short lease after each time that it reads its notices. So once
a claim has stood for longer than a lease, the holder has either heard it or stopped showing cards,
and the game may be taken without its answer.
"""

from sqlalchemy import bindparam, delete, func, select

from carddoor.domain import notices
from carddoor.domain.transaction import Transaction
from carddoor.store.schema import StoredNotice

_AGAINST = (
    StoredNotice.kind == notices.Kind.TAKEOVER.value,
    StoredNotice.call_id == bindparam("call"),
    StoredNotice.game_id == bindparam("game"),
)
_OLDEST = select(func.min(StoredNotice.id)).where(*_AGAINST)
_DROP = delete(StoredNotice).where(*_AGAINST)


def lodge(tx: Transaction, game_id: int, held_by: int) -> int:
    """Posts a claim, and returns the id of the oldest that stands, which may be this one."""
    notices.post(tx, notices.Kind.TAKEOVER, "your other call", call_id=held_by, game_id=game_id)
    return tx.value(_OLDEST, call=held_by, game=game_id) or 0


def void(tx: Transaction, game_id: int, taken_by: int) -> None:
    """A call that takes a game back starts afresh: an old claim does not count against it."""
    tx.run(_DROP, call=taken_by, game=game_id)
