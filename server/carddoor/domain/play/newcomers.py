"""Tells a player's first visit from the later ones."""

from sqlalchemy import bindparam, exists, select

from carddoor.domain.transaction import Transaction
from carddoor.store.schema import Account, StoredGame

_JOINED_IF_UNPLAYED = select(Account.created_at).where(
    Account.id == bindparam("account"), ~exists().where(StoredGame.account_id == Account.id)
)


def is_new(tx: Transaction, account_id: int) -> bool:
    """Say whether the player joined today and has yet to be dealt a game."""
    joined = tx.value(_JOINED_IF_UNPLAYED, account=account_id)
    return joined is not None and tx.day_of(joined) == tx.today
