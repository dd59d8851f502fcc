"""The staff are the sysop and the moderators. These rules say whom each may act on."""

from typing import NamedTuple

from carddoor.domain import board_log, notices
from carddoor.domain.accounts import accounts, measures
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.talk import lines
from carddoor.store.schema import Account


class Staff(NamedTuple):
    """This is whoever acts. `Staff(name)` is the sysop, and `moderator` makes a moderator."""

    name: str
    moderator_id: int | None = None

    def check_may_act_on(self, tx: Transaction, account_id: int) -> None:
        account = accounts.row_of(tx, account_id)
        if self.moderator_id and account.moderator:
            raise Refusal(f"{account.handle} is a moderator. Only the sysop can act on one.")

    def log(self, tx: Transaction, act: str, reason: str = "") -> None:
        """Log an act. Its text must name its subject first, and every player in double quotes.

        That is how `forgetting` finds the lines about a deleted player, so a reason has no quotes.
        """
        why = f": {reason}".replace('"', "'") if reason else ""
        if self.moderator_id:
            board_log.record(tx, "sysop", "moderator", f'{act}{why} (by "{self.name}")')
        else:
            board_log.record(tx, "sysop", self.name, f"{act}{why}")


def moderator(tx: Transaction, account_id: int | None) -> Staff:
    """Check the right afresh, in the transaction that uses it. A sanction suspends it."""
    account = tx.get(Account, account_id or 0)
    if not (account and account.moderator):
        raise Refusal("That is for moderators. /report HANDLE TEXT tells them of trouble.")
    for measure in measures.MEASURES:
        measures.check(tx, account, measure)
    return Staff(account.handle, account.id)


def appoint(tx: Transaction, account_id: int, is_moderator: bool) -> bool:
    """Give or take the right to moderate, and say whether that changed anything."""
    if accounts.row_of(tx, account_id).moderator == is_moderator:
        return False
    tx.update(Account, account_id, moderator=is_moderator)
    notices.account_changed(tx, account_id)
    return True


def tidied_reason(typed: str) -> str:
    return lines.tidied(typed, "reason") if typed.strip() else ""


def with_reason(text: str, typed: str) -> str:
    """Word for the log the text that an act was about, and the reason if one was given."""
    return f"{text} ({reason})" if (reason := tidied_reason(typed)) else text
