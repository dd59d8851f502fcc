"""A key is pending when a player has asked us to remember it and it has not signed yet.

Anybody can offer anybody's public key. So a pending key is nobody's: it opens only its account,
only under that account's login name, and is bound the first time that it signs.
"""

from datetime import timedelta

from sqlalchemy import delete

from carddoor.domain import board_log
from carddoor.domain.accounts import accounts, keys
from carddoor.domain.accounts.keys import Key
from carddoor.domain.transaction import Transaction
from carddoor.store.schema import PendingKey

KEPT_FOR = timedelta(days=30)


def add(tx: Transaction, account_id: int, key: Key) -> None:
    lapsed = PendingKey.added_at <= tx.now - KEPT_FOR
    again = PendingKey.fingerprint == key.fingerprint
    tx.run(delete(PendingKey).where(PendingKey.account_id == account_id, lapsed | again))
    keys.check_room(tx, account_id, besides=tx.count(PendingKey.account_id == account_id))
    tx.insert(PendingKey, account_id=account_id, fingerprint=key.fingerprint, added_at=tx.now)


def opens(tx: Transaction, account_id: int, key: Key) -> bool:
    own = (PendingKey.account_id == account_id, PendingKey.fingerprint == key.fingerprint)
    return tx.count(*own, PendingKey.added_at > tx.now - KEPT_FOR) > 0


def bind(tx: Transaction, account_id: int, key: Key) -> None:
    """Makes a pending key the account's own, now that it has signed."""
    if opens(tx, account_id, key) and keys.add(tx, account_id, key):
        handle = accounts.row_of(tx, account_id).handle
        board_log.record(tx, "account", handle, f"added the key {key.fingerprint}")
