"""An announcement stands on the front page until it ends, and each player is told it once."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select, update

from carddoor.domain.clock import span_in_words
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.moderation.events import StaffSpoke
from carddoor.features.moderation.staff import Staff, with_reason
from carddoor.features.talk import lines
from carddoor.store.schema import Account, Moment, StoredAnnouncement

MOST = 10  # This many may stand at once.


class Announcement(NamedTuple):
    id: int
    at: datetime
    text: str
    expires_at: datetime | None

    @property
    def worded(self) -> str:
        return f"Announcement: {self.text}"


_ENDS = StoredAnnouncement.expires_at
_STANDING = (
    select(*(getattr(StoredAnnouncement, name) for name in Announcement._fields))
    .where(_ENDS.is_(None) | (bindparam("now", type_=Moment) < _ENDS))
    .order_by(StoredAnnouncement.id)
)


def add(
    tx: Transaction, by: Staff, typed: str, span: timedelta | None = None, reason: str = ""
) -> Announcement:
    text, ends = lines.tidied(typed, "announcement"), tx.now + span if span else None
    if len(standing(tx)) >= MOST:
        raise Refusal(f"{MOST} announcements are standing, which is the most. Remove one first.")
    made = tx.insert(StoredAnnouncement, at=tx.now, text=text, expires_at=ends)
    tx.publish(StaffSpoke())
    term = f" for {span_in_words(span)}" if span else ""
    by.log(tx, f"made announcement {made}{term}", with_reason(text, reason))
    return Announcement(made, tx.now, text, ends)


def remove(tx: Transaction, by: Staff, announcement_id: int, reason: str = "") -> None:
    if not (found := [each for each in standing(tx) if each.id == announcement_id]):
        raise Refusal(f"There is no announcement {announcement_id}.")
    tx.run(delete(StoredAnnouncement).where(StoredAnnouncement.id == announcement_id))
    tx.publish(StaffSpoke())
    by.log(tx, f"removed announcement {announcement_id}", with_reason(found[0].text, reason))


def standing(tx: Transaction) -> list[Announcement]:
    """List those that have not ended, oldest first."""
    return [Announcement(*row) for row in tx.rows(_STANDING, now=tx.now)]


def unheard(tx: Transaction, account_id: int | None) -> list[Announcement]:
    """List those that the player has yet to be told. A guest has been told none."""
    if (found := standing(tx)) and (account := tx.get(Account, account_id or 0)):
        return [each for each in found if each.id > account.heard_announcement]
    return found


def mark_heard(tx: Transaction, account_ids: Collection[int], up_to: int) -> None:
    behind = update(Account).where(Account.id.in_(account_ids), Account.heard_announcement < up_to)
    tx.run(behind.values(heard_announcement=up_to))


def tidy(tx: Transaction) -> None:
    tx.run(delete(StoredAnnouncement).where(tx.now >= _ENDS))
