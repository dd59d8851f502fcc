"""A mute or a lock is in force until its time, so nothing has to run for it to end."""

from datetime import datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, and_, select

from carddoor.domain.clock import span_in_words
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.store.schema import Account, StoredSanction

Measure = Literal["locked", "muted"]
MEASURES: tuple[Measure, ...] = ("locked", "muted")


def holds(tx: Transaction, account: Any, measure: Measure) -> bool:
    """Say whether the measure is in force on this row of Account."""
    until = getattr(account, f"{measure}_until")
    return bool(getattr(account, measure) and (until is None or until > tx.now))


def holding(measure: Measure, now: datetime | ColumnElement[datetime]) -> ColumnElement[bool]:
    """Return the condition that selects the accounts on which the measure is in force."""
    until = getattr(Account, f"{measure}_until")
    return and_(getattr(Account, measure), until.is_(None) | (until > now))


def sanction_behind(tx: Transaction, account: Any, measure: Measure) -> Any:
    """Return the history's entry for a measure in force. One from an older release has none."""
    entries = select(StoredSanction).where(
        StoredSanction.account_id == account.id,
        StoredSanction.kind == measure,
        StoredSanction.until == getattr(account, f"{measure}_until"),
    )
    return tx.row(entries.order_by(StoredSanction.id.desc()).limit(1))


def explanation(tx: Transaction, account: Any, measure: Measure) -> str:
    """Tell the player how long the measure lasts and why. It is empty unless one is in force."""
    if not holds(tx, account, measure):
        return ""
    sanction, term, reason = sanction_behind(tx, account, measure), "", ""
    if sanction and sanction.until:
        ending = sanction.until.astimezone(tx.settings.zone)
        term = (
            f" for {span_in_words(sanction.until - sanction.at)}, until {ending:%Y-%m-%d %H:%M %Z}"
        )
    if sanction and sanction.reason:
        reason = f" Reason: {sanction.reason.removesuffix('.')}."
    if measure == "locked":
        return f"This account is locked{term}.{reason}{'' if term else ' Please ask the sysop.'}"
    who = "A moderator" if sanction and not sanction.sysop else "The sysop"
    return f"{who} has muted you{term}.{reason} You can still read and play."


def check(tx: Transaction, account: Any, measure: Measure) -> None:
    if words := explanation(tx, account, measure):
        raise Refusal(words)
