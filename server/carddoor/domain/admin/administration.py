"""Only a sysop may do these things to an account."""

from datetime import datetime
from typing import Any

from sqlalchemy import delete, select

from carddoor.domain import notices
from carddoor.domain.accounts import accounts, browsers, handles, keys, measures
from carddoor.domain.accounts.boards import SHUT_OUT, Board, is_shut_out
from carddoor.domain.accounts.keys import Key
from carddoor.domain.accounts.preferences import Preferences
from carddoor.domain.admin import forgetting, purging
from carddoor.domain.admin.corrections import GAMES_CHANGED, Change
from carddoor.domain.admin.holdings import PLAYER_DATA
from carddoor.domain.presence import interrupting, roster
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.plaintext import printable
from carddoor.store.schema import (
    Account,
    Call,
    Correction,
    DoorIdentity,
    MemberBoard,
    PublicKey,
    StoredGame,
    StoredNotice,
)


def edit(
    tx: Transaction,
    account_id: int,
    *,
    name: str | None = None,
    locked: bool | None = None,
    ranked: bool | None = None,
    muted: bool | None = None,
    until: datetime | None = None,  # A lock or a mute that is imposed ends then.
) -> list[Change]:
    """Sets whatever is not None, and returns what changed. Locking ends the account's calls."""
    account, changes = accounts.row_of(tx, account_id), []
    # Only a new name is checked: a BBS may have given one that could not be chosen here.
    if name is not None and handles.tidy(name) != account.handle:
        handle = accounts.available(tx, name, owner_id=account_id)
        changes.append(Change("name", account.handle, handle))
        tx.update(Account, account_id, handle=handle, handle_key=handles.key(handle))
    if ranked not in (None, account.ranked):
        changes.append(Change("ranked", not ranked, ranked))
        tx.update(Account, account_id, ranked=ranked)
        for on_change in GAMES_CHANGED:
            on_change(tx, account_id)
    for measure, value in zip(measures.MEASURES, (locked, muted), strict=True):
        if value is not None:
            if value != measures.holds(tx, account, measure):
                changes.append(Change(measure, not value, value))
            tx.update(Account, account_id, **{measure: value, f"{measure}_until": until})
    if locked:
        browsers.sign_out_all(tx, account_id)
    if any(change.name not in measures.MEASURES for change in changes):
        notices.standings_changed(tx, account_id)
    elif changes:  # Muting a raider must not make every call read its scores again.
        notices.account_changed(tx, account_id)
    return changes


def belongings(tx: Transaction, account_id: int) -> dict[str, int]:
    """Count what deleting the account would take with it, under the noun for each kind."""
    own: dict[str, Any] = {
        "game": StoredGame,
        "correction": Correction,
        "call": Call,
        "key": PublicKey,
        "BBS link": DoorIdentity,
    }
    theirs = {noun: table.account_id == account_id for noun, table in own.items()}
    theirs |= {noun: of(account_id) for data in PLAYER_DATA for noun, of in data.counted}
    return {noun: tx.count(condition) for noun, condition in theirs.items()}


def remove(tx: Transaction, account_id: int) -> None:
    """Delete the account and all that is its, and end its calls."""
    for before_removal in (each for data in PLAYER_DATA for each in data.on_removal):
        before_removal(tx, account_id)
    if not tx.run(delete(Account).where(Account.id == account_id)):
        raise Refusal("That account no longer exists.")
    notices.standings_changed(tx, account_id)


def erase(tx: Transaction, account_id: int) -> None:
    """Remove the account, and all mention of it from the log."""
    handle = accounts.row_of(tx, account_id).handle
    calls = select(Call.id).where(Call.account_id == account_id)
    tx.run(
        delete(StoredNotice).where(
            (StoredNotice.account_id == account_id) | StoredNotice.call_id.in_(calls)
        )
    )
    remove(tx, account_id)
    forgetting.forget(tx, handle)  # last, since ending their matches may make news
    purging.note_deletion(tx)


def add_key(tx: Transaction, account_id: int, key: Key) -> bool:
    """Adds a key as `keys.add` does, but a refusal tells the sysop whose key it is."""
    owner_id = keys.owner(tx, key.fingerprint)
    if owner_id is not None and owner_id != account_id:
        owner = accounts.row_of(tx, owner_id).handle
        raise Refusal(f'The key {key.fingerprint} belongs to "{owner}". Nothing was changed.')
    return keys.add(tx, account_id, key)


def remove_key(tx: Transaction, account_id: int, naming: str) -> Key:
    """Remove the key with this comment or this start of a fingerprint, even if it is the last."""
    start = naming.strip().removeprefix("SHA256:")
    matches = [
        key
        for key in keys.of_account(tx, account_id)
        if start and (key.fingerprint.startswith(f"SHA256:{start}") or key.comment == start)
    ]
    if len(matches) != 1:
        how_many = f"{len(matches)} keys match" if matches else "No key of this account matches"
        raise Refusal(
            f'{how_many} "{printable(naming, 60)}". Give a fingerprint from'
            " `cardsysop user key list`."
        )
    keys.remove(tx, account_id, matches[0].fingerprint, even_last=True)
    return matches[0]


def clear_options(tx: Transaction, account_id: int) -> dict[str, Any]:
    """Resets the options and returns their old values. Those about privacy are left alone."""
    chosen = accounts.set_preferences(tx, account_id, {}).chosen()
    for name in ("watchable", "quiet", "invitations"):
        chosen.pop(name, None)
    accounts.set_preferences(
        tx, account_id, {name: getattr(Preferences(), name) for name in chosen}
    )
    return chosen


def remove_board(tx: Transaction, board: Board) -> None:
    """Ends a member board's calls and frees its names. Its row stays, to keep its callers apart."""
    freed = {"name_key": None, "tag_key": None, "secret_hash": None}
    tx.update(MemberBoard, board.id, removed_at=tx.now, **freed)
    for caller in roster.who(tx):
        is_through_it = (caller.origin.via, caller.origin.board) == ("rlogin", board.name)
        if is_through_it or is_shut_out(tx, caller.account_id):
            interrupting.kick(tx, caller.node, SHUT_OUT)
    notices.standings_changed(tx)
