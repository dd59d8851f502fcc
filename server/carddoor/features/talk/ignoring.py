"""A player hears nothing from those whom they ignore, and those are never told."""

from sqlalchemy import String, cast, select

from carddoor.domain import notices
from carddoor.domain.accounts import accounts
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.store.schema import Account

MOST_IGNORED = 100


def ignored_by(tx: Transaction, account_id: int | None) -> tuple[int, ...]:
    player = accounts.get(tx, account_id) if account_id else None
    return player.preferences.ignoring if player else ()


def changed(ignored: tuple[int, ...], other_id: int, ignore: bool) -> tuple[int, ...]:
    if ignore and len(ignored) >= MOST_IGNORED:
        raise Refusal(f"You can ignore at most {MOST_IGNORED} players. /quiet silences the lot.")
    return tuple(sorted({*ignored, other_id} if ignore else {*ignored} - {other_id}))


def change(tx: Transaction, account_id: int, other_id: int, ignore: bool) -> tuple[int, ...]:
    """Change the stored list, and tell every call of the player."""
    ignored = changed(ignored_by(tx, account_id), other_id, ignore)
    _store(tx, account_id, set(ignored))
    return ignored


def pass_on(tx: Transaction, account_id: int, successor_id: int | None = None) -> None:
    """Make whoever ignores this account ignore its successor instead, if it has one."""
    may_ignore = cast(Account.preferences, String).contains(str(account_id))
    for row in tx.rows(select(Account.id, Account.preferences).where(may_ignore)):
        if account_id in (ignored := row.preferences.get("ignoring", ())):
            _store(tx, row.id, {*ignored, successor_id or row.id} - {account_id})


def merge(tx: Transaction, from_id: int, into_id: int) -> None:
    """Linking two accounts frees nobody from being ignored, by either of them or by others."""
    _store(tx, into_id, {*ignored_by(tx, from_id), *ignored_by(tx, into_id)})
    pass_on(tx, from_id, into_id)


def _store(tx: Transaction, account_id: int, ignored: set[int]) -> None:
    accounts.set_preferences(tx, account_id, {"ignoring": tuple(sorted(ignored - {account_id}))})
    notices.account_changed(tx, account_id)
