"""Lets a caller come back to their game after a lost line."""

from datetime import timedelta

from carddoor.domain.play import expiry, records
from carddoor.domain.play.records import Record
from carddoor.domain.play.seating import Holder
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.store.schema import Call, StoredGame

KEEP_FOR_GUESTS = timedelta(days=1)  # after the end of a call that could be returned to


def reclaim(tx: Transaction, holder: Holder, game_id: int) -> Record:
    """Returns the game if it is this caller's and nobody has taken it meanwhile. Raises Refusal.

    A guest has no account, so their game is known by the return key of the call that dealt it.
    """
    record, row = records.find(tx, game_id), None
    if record and record.account_id == holder.account_id:
        row = tx.get(StoredGame, game_id)
    if not (record and row and (holder.player or _is_same_terminal(tx, holder, row.dealt_in))):
        raise Refusal("The game that you were playing is no longer kept.")
    node = expiry.holding_node(tx, row)
    if node and not _is_same_terminal(tx, holder, row.held_by):
        raise Refusal(f"Your {record.rules.unit} has moved to your other call.")
    if not holder.player:
        tx.update(StoredGame, game_id, dealt_in=holder.call_id)
    return record


def _is_same_terminal(tx: Transaction, holder: Holder, call_id: int | None) -> bool:
    earlier, now = tx.get(Call, call_id or 0), tx.get(Call, holder.call_id)
    return bool(earlier and earlier.return_key and earlier.return_key == now.return_key)
