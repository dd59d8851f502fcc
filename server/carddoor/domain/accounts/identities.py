"""Accounts for callers whom a BBS, or the local machine, vouches for."""

from itertools import chain, count

from sqlalchemy import bindparam, select

from carddoor.domain import board_log
from carddoor.domain.accounts import accounts, handles
from carddoor.domain.accounts.accounts import Player
from carddoor.domain.transaction import Transaction
from carddoor.plaintext import printable
from carddoor.store.schema import Account, DoorIdentity

LONGEST_ALIAS = 30

_KNOWN = (
    select(Account)
    .join(DoorIdentity)
    .where(
        DoorIdentity.board == bindparam("board"),
        DoorIdentity.external_id == bindparam("external_id"),
    )
)


def enter(tx: Transaction, board: str, external_id: str, alias: str) -> Player:
    """The caller's account, made on first entry. An alias alone never matches an account."""
    if row := tx.row(_KNOWN, board=handles.key(board), external_id=external_id):
        return Player.of(row)
    player = accounts.insert(tx, _free_handle(tx, alias, board))
    tx.insert(DoorIdentity, board=handles.key(board), external_id=external_id, account_id=player.id)
    board_log.record(tx, "account", player.handle, f"first came in through {board}")
    return player


def _free_handle(tx: Transaction, alias: str, board: str) -> str:
    shown = printable(handles.tidy(handles.visible(alias)), LONGEST_ALIAS)
    name = handles.tidy(shown) or "Caller"
    choices = chain([name, f"{name} ({board})"], (f"{name} ({board} {n})" for n in count(2)))
    return next(
        handle
        for handle in choices
        if handles.key(handle) not in handles.RESERVED and not accounts.find(tx, handle)
    )
