"""Deleting one's own account, and forgetting callers' addresses once they are old."""

from datetime import timedelta

from sqlalchemy import select, update

from carddoor.domain import board_log
from carddoor.domain.accounts import accounts, measures
from carddoor.domain.admin import administration, forgetting
from carddoor.domain.admin.holdings import PLAYER_DATA
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.store.schema import Account, Call, LogEntry

BATCH = 1000  # calls to a transaction


def check_may_leave(tx: Transaction, account_id: int) -> None:
    """Refuses a player who would gain by coming back new, such as one under a sanction."""
    account = accounts.row_of(tx, account_id)
    in_force = (each for each in measures.MEASURES if measures.holds(tx, account, each))
    if measure := next(in_force, None if account.ranked else "unranked"):
        raise Refusal(f"While your account is {measure}, only the sysop can delete it.")
    for why_not in (each for data in PLAYER_DATA for each in data.why_not_retire):
        if reason := why_not(tx, account_id):
            raise Refusal(f"{reason} Until then only the sysop can delete your account.")


def delete_own(tx: Transaction, account_id: int) -> None:
    check_may_leave(tx, account_id)
    for keep_results in (each for data in PLAYER_DATA for each in data.on_retiring):
        keep_results(tx, account_id)
    administration.erase(tx, account_id)
    board_log.record(tx, "account", forgetting.NOBODY, f"deleted their own account, {account_id}")


def forget_addresses(tx: Transaction) -> bool:
    """Erases the addresses that are past `address_days`. Returns whether there may be more."""
    if not (days := tx.settings.privacy.address_days):
        return False
    before = tx.now - timedelta(days=days)
    old = select(Call.id).where(Call.address.is_not(None), Call.ended_at < before).limit(BATCH)
    calls = tx.run(update(Call).where(Call.id.in_(old.correlate(None))).values(address=None))
    joined = update(Account).where(Account.created_from > "", Account.created_at < before)
    # The log is long, so it is searched only when one of its addresses can have become old.
    if tx.run(joined.values(created_from=None)) or calls:
        sign_ups = (LogEntry.kind == "account", LogEntry.text.startswith("signed up from "))
        tx.run(update(LogEntry).where(*sign_ups, LogEntry.at < before).values(text="signed up"))
    return calls == BATCH
