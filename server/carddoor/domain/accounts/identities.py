"""Finds or makes the account of a caller whom a BBS, or the local machine, vouches for."""

import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256
from itertools import chain, count
from typing import Any

from sqlalchemy import func, select, update

from carddoor.domain import board_log
from carddoor.domain.accounts import accounts, handles
from carddoor.domain.accounts.accounts import Player
from carddoor.domain.accounts.boards import Board
from carddoor.domain.accounts.preferences import OF_THE_TERMINAL, made_at_door
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.plaintext import printable
from carddoor.store.schema import DoorIdentity, PublicKey

LONGEST_ALIAS = 30
COMPARED = 20  # characters of a name: all that an earlier release's handle is sure to hold
# The second person to hold `user:7` is stored as `user:7/No.2`. No id can end like that by itself:
# a door's has its slashes escaped, and a member board's has no capitals.
_LATER_HOLDER = "/No."


def enter(
    tx: Transaction, board: str, external_id: str, alias: str, names: Iterable[str] = ()
) -> Player:
    """Returns the caller's account, made on first entry. An alias alone never matches an account.

    Give the caller's `names` if the id is a number, which may once have been somebody else's.
    """
    row, identity = _recognise(tx, handles.key(board), external_id, names)
    if row:
        return _with_door_options(tx, row)
    name = _shown(tx, alias)
    choices = chain([name, f"{name} ({board})"], (f"{name} ({board} {n})" for n in count(2)))
    return _create(tx, choices, board, **identity)


def _recognise(
    tx: Transaction, board: str, external_id: str, names: Iterable[str]
) -> tuple[Any, dict[str, Any]]:
    """Returns the caller's account row or, for a newcomer, None and the identity to store.

    The latest holder of an id is known by any one of their names, so that they can change the
    other. An earlier holder needs them all, since a name that they gave up is free for anybody.
    """
    hashes, prefix = {_hashed(name) for name in names}, external_id + _LATER_HOLDER
    stored, on_board = DoorIdentity.external_id, DoorIdentity.board == board
    of_this_id = (stored == external_id) | (func.substr(stored, 1, len(prefix)) == prefix)
    holders = {
        int(row.external_id[len(prefix) :] or 1): row
        for row in tx.rows(select(DoorIdentity).where(on_board, of_this_id))
    }
    latest = max(holders, default=0)
    for number, holder in sorted(holders.items(), reverse=True):
        known = set(holder.name_hashes or ())
        if hashes <= known or (number == latest and (hashes & known or not known)):
            if hashes:
                theirs = update(DoorIdentity).where(on_board, stored == holder.external_id)
                tx.run(theirs.values(name_hashes=sorted(hashes)))
            return accounts.row_of(tx, holder.account_id), {}
    new_id = f"{prefix}{latest + 1}" if holders else external_id
    return None, {"board": board, "external_id": new_id, "name_hashes": sorted(hashes)}


def _hashed(name: str) -> str:
    """Names are only ever compared, so a caller's real name need not be kept."""
    spelling = unicodedata.normalize("NFC", name)[:COMPARED].strip().lower()
    return sha256(spelling.encode()).hexdigest()[:16]


def _with_door_options(tx: Transaction, row: Any) -> Player:
    """Moves the terminal options that 1.0.0 saved to the door's set, if only a door calls in."""
    player, saved = Player.of(tx, row), row.preferences
    chosen = {name: saved[name] for name in OF_THE_TERMINAL if saved.get(name) is not None}
    if not chosen or "door_charset" in saved or player.has_password:
        return player
    if tx.count(PublicKey.account_id == player.id):
        return player
    moved = accounts.set_preferences(tx, player.id, made_at_door(chosen))
    return replace(player, preferences=moved)


def enter_from(tx: Transaction, member: Board, alias: str) -> Player:
    """Returns the account of a member board's caller, known by their alias in any letter case."""
    # The key of a `[door] board` has no capitals, so it is never this.
    board = f"Member {member.id} [{member.tag}]"
    # Voß and Voss have one key, but can be two users of that board, so the spelling counts too.
    row, identity = _recognise(tx, board, handles.key(alias), [alias])
    if row:
        return Player.of(tx, row)
    name = f"[{member.tag}]{_shown(tx, alias)}"[:LONGEST_ALIAS].rstrip()
    choices = chain([name], (f"{name} ({n})" for n in count(2)))
    return _create(tx, choices, member.name, **identity, member_id=member.id)


def _shown(tx: Transaction, alias: str) -> str:
    """A caller whose alias the board does not allow still gets in, under a plain name."""
    name = handles.tidy(printable(handles.tidy(handles.visible(alias)), LONGEST_ALIAS))
    try:
        for vet in accounts.VETTING_HANDLE:
            vet(tx, name)
    except Refusal:
        name = ""
    return name or "Caller"


def _create(tx: Transaction, choices: Iterable[str], through: str, **identity: object) -> Player:
    handle = next(handle for handle in choices if _is_free(tx, handle))
    player = accounts.insert(tx, handle, from_member_board="member_id" in identity)
    tx.insert(DoorIdentity, account_id=player.id, **identity)
    board_log.record(tx, "account", player.handle, f"first came in through {through}")
    return player


def _is_free(tx: Transaction, handle: str) -> bool:
    is_taken = handles.key(handle) in handles.RESERVED or accounts.find(tx, handle)
    return not (is_taken or accounts.lookalike(tx, handle))
