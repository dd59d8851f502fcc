"""The staff mute, lock and kick players, and each mute and lock goes in the player's history."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import select

from carddoor.domain import notices
from carddoor.domain.accounts import accounts, measures
from carddoor.domain.accounts.measures import Measure
from carddoor.domain.admin import administration
from carddoor.domain.admin.forgetting import NOBODY
from carddoor.domain.clock import span_in_words
from carddoor.domain.presence import roster
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.moderation.events import MuteChanged
from carddoor.features.moderation.staff import Staff, tidied_reason
from carddoor.store.schema import Account, StoredSanction


class Order(NamedTuple):
    """It imposes a measure, for good unless it has a span, or else lifts it."""

    measure: Measure
    imposes: bool = True
    span: timedelta | None = None
    reason: str = ""


class Sanction(NamedTuple):
    at: datetime
    kind: str  # It is muted, unmuted, locked or unlocked.
    until: datetime | None
    reason: str
    by: str  # The player is never told this.

    @property
    def worded(self) -> str:
        return f"{self.kind} for {span_in_words(self.until - self.at)}" if self.until else self.kind


def carry_out(tx: Transaction, by: Staff, account_id: int, order: Order) -> Sanction | None:
    """Apply an order and log it. None means that nothing changed."""
    if sanction := apply(tx, by, account_id, order):
        handle = accounts.row_of(tx, account_id).handle
        by.log(tx, f'edited "{handle}": {sanction.worded}', sanction.reason)
    return sanction


def apply(tx: Transaction, by: Staff, account_id: int, order: Order) -> Sanction | None:
    """Put the order in place of any that is in force, and leave the logging to the caller."""
    by.check_may_act_on(tx, account_id)
    account, (measure, imposes, span, reason) = accounts.row_of(tx, account_id), order
    reason, was_in_force = tidied_reason(reason), measures.holds(tx, account, measure)
    if by.moderator_id and was_in_force:
        standing = measures.sanction_behind(tx, account, measure)
        if not standing or standing.sysop:
            raise Refusal(f"The sysop has {measure} {account.handle}, and alone can change that.")
    has_new_terms = span or reason or getattr(account, f"{measure}_until")
    if imposes == was_in_force and not (imposes and has_new_terms):
        return None
    until = tx.now + span if imposes and span else None
    sanction = Sanction(tx.now, measure if imposes else f"un{measure}", until, reason, by.name)
    tx.insert(
        StoredSanction,
        account_id=account_id,
        kind=sanction.kind,
        at=tx.now,
        until=until,
        reason=reason,
        sysop=None if by.moderator_id else by.name,
        moderator_id=by.moderator_id,
    )
    change: dict[str, Any] = {measure: imposes, "until": until}
    administration.edit(tx, account_id, **change)
    if measure == "muted":
        words = measures.explanation(tx, accounts.row_of(tx, account_id), measure)
        tx.publish(MuteChanged(account_id, words or "You are no longer muted."))
    return sanction


def kick(tx: Transaction, by: Staff, account_id: int, reason: str) -> None:
    """End every call of the player's. Their games are kept, and they may come straight back."""
    by.check_may_act_on(tx, account_id)
    handle, reason = accounts.row_of(tx, account_id).handle, tidied_reason(reason)
    if not any(caller.account_id == account_id for caller in roster.who(tx)):
        raise Refusal(f"{handle} is not on.")
    words = f"A moderator asked for it: {reason}" if by.moderator_id else reason
    notices.post(tx, notices.Kind.KICK, words, account_id=account_id)
    by.log(tx, f'kicked "{handle}"', reason)


def history(tx: Transaction, account_id: int) -> list[Sanction]:
    """List the player's mutes and locks, and the liftings of them, oldest first."""
    entries = select(StoredSanction, Account.handle).where(StoredSanction.account_id == account_id)
    entries = entries.outerjoin(Account, Account.id == StoredSanction.moderator_id)
    return [
        Sanction(row.at, row.kind, row.until, row.reason, row.sysop or row.handle or NOBODY)
        for row in tx.rows(entries.order_by(StoredSanction.id))
    ]
