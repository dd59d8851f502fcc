"""Accounts for callers whom a BBS, or the local machine, vouches for."""

from itertools import chain, count

from sqlalchemy import bindparam, select
from sqlmodel import col

from carddoor.club import accounts, handles, journal
from carddoor.club.accounts import Player
from carddoor.club.books import Books
from carddoor.plaintext import printable
from carddoor.store.tables import Account, DoorIdentity

LONGEST_ALIAS = 30

_KNOWN = (
    select(Account)
    .join(DoorIdentity)
    .where(
        col(DoorIdentity.board) == bindparam("board"),
        col(DoorIdentity.external_id) == bindparam("external_id"),
    )
)


def enter(books: Books, board: str, external_id: str, alias: str) -> Player:
    """The caller's account, made on first entry. An alias alone never matches an account."""
    if row := books.run(_KNOWN, board=handles.key(board), external_id=external_id).first():
        return Player.of(row)
    player = accounts.insert(books, _free_handle(books, alias, board))
    books.add(DoorIdentity(board=handles.key(board), external_id=external_id, account_id=player.id))
    journal.record(books, "account", player.handle, f"first came in through {board}")
    return player


def _free_handle(books: Books, alias: str, board: str) -> str:
    shown = printable(handles.tidy(handles.visible(alias)), LONGEST_ALIAS)
    name = handles.tidy(shown) or "Caller"
    choices = chain([name, f"{name} ({board})"], (f"{name} ({board} {n})" for n in count(2)))
    return next(
        handle
        for handle in choices
        if handles.key(handle) not in handles.RESERVED and not accounts.find(books, handle)
    )
