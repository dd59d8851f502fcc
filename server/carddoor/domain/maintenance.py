"""Closes the board for a while. Past closures are kept, since clocks and streaks skip them."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from math import ceil
from typing import NamedTuple
from weakref import WeakKeyDictionary

from sqlalchemy import delete, select

from carddoor.bus import Event
from carddoor.domain.clock import DAY, days_from
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.plaintext import harmless, plural
from carddoor.store.schema import Account, StoredClosure

LONGEST_MESSAGE = 200
REASON = "maintenance"  # This is how the log says that a call was ended.


@dataclass(frozen=True)
class MaintenanceChanged(Event):
    """Maintenance has been planned, changed or ended."""


class Closure(NamedTuple):
    id: int
    message: str
    starts_at: datetime
    ended_at: datetime | None

    def covers(self, moment: datetime) -> bool:
        return self.starts_at <= moment and (self.ended_at is None or moment < self.ended_at)

    def words(self, now: datetime) -> str:
        """Tells a player that the board is closed, or how soon it will be, and the sysop's why."""
        minutes = ceil((self.starts_at - now) / timedelta(minutes=1))
        if minutes <= 0:
            return f"The board is closed for maintenance. {self.message}".strip()
        wait = plural(minutes, "minute") if minutes < 120 else plural(minutes // 60, "hour")
        return f"The board closes for maintenance in {wait}. {self.message}".strip()


_ALL = select(*(getattr(StoredClosure, name) for name in Closure._fields)).order_by(
    StoredClosure.id
)
_CURRENT = _ALL.where(StoredClosure.ended_at.is_(None))
# A list of matches asks for the deadlines of each, so one transaction reads the closures once.
_READ = WeakKeyDictionary[Transaction, list[Closure]]()


def current(tx: Transaction) -> Closure | None:
    """Returns the closure that is planned or in force, if there is one."""
    row = tx.row(_CURRENT)
    return Closure(*row) if row else None


def turn_on(tx: Transaction, message: str | None, delay: timedelta | None) -> Closure:
    """Closes the board after the delay, or now.

    A planned closure takes the new time and message, but keeps either if only the other is given.
    One that is in force takes only the message.
    """
    if message and len(message) > LONGEST_MESSAGE:
        raise Refusal(
            f"That message is {len(message):,} characters; the most is {LONGEST_MESSAGE}."
        )
    starts_at = tx.now + (delay or timedelta())
    if not (closure := current(tx)):
        closure = Closure(
            tx.insert(StoredClosure, message="", starts_at=starts_at), "", starts_at, None
        )
    elif not closure.covers(tx.now) and (delay or message is None):
        closure = closure._replace(starts_at=starts_at)
    elif delay:
        raise Refusal("The board is closed already, so it cannot close later. Nothing was changed.")
    if message is not None:
        closure = closure._replace(message=harmless(" ".join(message.split())))
    tx.update(StoredClosure, closure.id, message=closure.message, starts_at=closure.starts_at)
    _changed(tx)
    return closure


def turn_off(tx: Transaction) -> Closure | None:
    """Opens the board, or calls off a closure that has not begun. Returns what it ended."""
    if closure := current(tx):
        if closure.covers(tx.now):
            tx.update(StoredClosure, closure.id, ended_at=tx.now)
        else:
            tx.run(delete(StoredClosure).where(StoredClosure.id == closure.id))
        _changed(tx)
    return closure


def _changed(tx: Transaction) -> None:
    _READ.pop(tx, None)
    tx.publish(MaintenanceChanged())


def check_open(tx: Transaction, account_id: int | None = None) -> None:
    """Raises Refusal with the sysop's message while the board is closed, except for a moderator."""
    is_closed = (closure := current(tx)) and closure.covers(tx.now)
    if (
        closure
        and is_closed
        and not tx.count(Account.id == account_id, Account.moderator.is_(True))
    ):
        raise Refusal(closure.words(tx.now))


def check_time_for(tx: Transaction, span: timedelta) -> None:
    """Raises Refusal if the board would close before something that takes so long could end."""
    if (closure := current(tx)) and closure.starts_at <= tx.now + span:
        too_long = "" if closure.covers(tx.now) else "There is no time to finish that. "
        raise Refusal(too_long + closure.words(tx.now))


def _begun(tx: Transaction) -> list[Closure]:
    if tx not in _READ:
        _READ[tx] = [Closure(*row) for row in tx.rows(_ALL) if row.starts_at <= tx.now]
    return _READ[tx]


def covering(tx: Transaction, moment: datetime) -> Closure | None:
    """Returns the closure that was in force at that moment, if any was."""
    return next((closure for closure in _begun(tx) if closure.covers(moment)), None)


def deadlines(tx: Transaction) -> Callable[[datetime, timedelta], datetime]:
    """Returns a function that says when a clock runs out, if it stops while the board is closed."""
    closed = [(closure.starts_at, closure.ended_at or tx.now) for closure in _begun(tx)]

    def deadline(start: datetime, span: timedelta) -> datetime:
        end = start + span
        for since, until in closed:
            if since < end:
                end += max(timedelta(), until - max(start, since))
        return end

    return deadline


def closed_days(tx: Transaction) -> set[date]:
    """Returns the days for any part of which the board was closed. None of them breaks a streak."""
    return {
        day
        for closure in _begun(tx)
        for day in days_from(
            tx.day_of(closure.starts_at), tx.day_of(closure.ended_at or tx.now) + DAY
        )
    }
