"""Players who will hear nothing from certain others. The others are never told."""

from carddoor.domain import notices
from carddoor.domain.accounts import accounts
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal

MOST_IGNORED = 100


def ignored_by(tx: Transaction, account_id: int | None) -> tuple[int, ...]:
    player = accounts.get(tx, account_id) if account_id else None
    return player.preferences.ignoring if player else ()


def changed(ignored: tuple[int, ...], other_id: int, ignore: bool) -> tuple[int, ...]:
    if ignore and len(ignored) >= MOST_IGNORED:
        raise Refusal(f"You can ignore at most {MOST_IGNORED} players. /quiet silences the lot.")
    return tuple(sorted({*ignored, other_id} if ignore else {*ignored} - {other_id}))


def change(tx: Transaction, account_id: int, other_id: int, ignore: bool) -> tuple[int, ...]:
    """It starts from the stored list, and every call of the player hears of the new one."""
    ignored = changed(ignored_by(tx, account_id), other_id, ignore)
    accounts.set_preferences(tx, account_id, {"ignoring": ignored})
    notices.account_changed(tx, account_id)
    return ignored
