"""Removing a member board, which reaches its live calls too."""

from carddoor.domain import notices
from carddoor.domain.accounts.boards import SHUT_OUT, Board, is_shut_out
from carddoor.domain.presence import nodes
from carddoor.domain.transaction import Transaction
from carddoor.store.schema import MemberBoard


def remove(tx: Transaction, board: Board) -> None:
    """Ends its calls and frees its name and tag. The row stays, and so its callers stay its own."""
    freed = {"name_key": None, "tag_key": None, "secret_hash": None}
    tx.update(MemberBoard, board.id, removed_at=tx.now, **freed)
    for caller in nodes.who(tx):
        is_through_it = (caller.origin.via, caller.origin.board) == ("rlogin", board.name)
        if is_through_it or is_shut_out(tx, caller.account_id):
            nodes.kick(tx, caller.node, SHUT_OUT)
    notices.standings_changed(tx)
