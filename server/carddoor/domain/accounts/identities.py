"""Accounts for callers whom a BBS, or the local machine, vouches for."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, count
from typing import Any

from sqlalchemy import bindparam, select

from carddoor.domain import board_log
from carddoor.domain.accounts import accounts, handles
from carddoor.domain.accounts.accounts import Player
from carddoor.domain.accounts.boards import Board
from carddoor.domain.accounts.preferences import OF_THE_TERMINAL, made_at_door
from carddoor.domain.transaction import Transaction
from carddoor.plaintext import printable
from carddoor.store.schema import Account, DoorIdentity, PublicKey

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
    identity, name = {"board": handles.key(board), "external_id": external_id}, _shown(alias)
    if row := tx.row(_KNOWN, **identity):
        return _with_door_options(tx, row)
    choices = chain([name, f"{name} ({board})"], (f"{name} ({board} {n})" for n in count(2)))
    return _create(tx, choices, board, **identity)


def _with_door_options(tx: Transaction, row: Any) -> Player:
    """Version 1.0.0 saved one set. In an account that SSH cannot reach, it was for the door."""
    player, saved = Player.of(row), row.preferences
    chosen = {name: saved[name] for name in OF_THE_TERMINAL if saved.get(name) is not None}
    if not chosen or "door_charset" in saved or player.has_password:
        return player
    if tx.count(PublicKey.account_id == player.id):
        return player
    moved = accounts.set_preferences(tx, player.id, made_at_door(chosen))
    return replace(player, preferences=moved)


def enter_from(tx: Transaction, member: Board, alias: str) -> Player:
    """Likewise for a member board's caller, who is known by their alias in any letter case."""
    # The key of a `[door] board` has no capitals, so it is never this.
    identity = {"board": f"Member {member.id} [{member.tag}]", "external_id": handles.key(alias)}
    if row := tx.row(_KNOWN, **identity):
        return Player.of(row)
    name = f"[{member.tag}]{_shown(alias)}"[:LONGEST_ALIAS].rstrip()
    choices = chain([name], (f"{name} ({n})" for n in count(2)))
    return _create(tx, choices, member.name, **identity, member_id=member.id)


def _shown(alias: str) -> str:
    return handles.tidy(printable(handles.tidy(handles.visible(alias)), LONGEST_ALIAS)) or "Caller"


def _create(tx: Transaction, choices: Iterable[str], through: str, **identity: object) -> Player:
    player = accounts.insert(tx, next(handle for handle in choices if _is_free(tx, handle)))
    tx.insert(DoorIdentity, account_id=player.id, **identity)
    board_log.record(tx, "account", player.handle, f"first came in through {through}")
    return player


def _is_free(tx: Transaction, handle: str) -> bool:
    is_taken = handles.key(handle) in handles.RESERVED or accounts.find(tx, handle)
    return not (is_taken or accounts.lookalike(tx, handle))
