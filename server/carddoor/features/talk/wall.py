"""The wall is the board's live chat, and its lines stay up for the next caller."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, delete, select, update

from carddoor.bus import Event
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.errors import Refusal
from carddoor.features.talk.lines import TalkLine, checked, lines_of
from carddoor.store.schema import WallLine

KEPT = 1000  # lines

_LATEST = lines_of(WallLine).order_by(WallLine.id.desc()).limit(bindparam("limit"))
_TOO_OLD = select(WallLine.id).order_by(WallLine.id.desc()).offset(KEPT).limit(1)
_LARGEST_ID = 2**31 - 1


@dataclass(frozen=True)
class WallChanged(Event):
    """A line has been written or removed."""


@dataclass(frozen=True)
class LinesRemoved(Event):
    """Some lines have been removed, which may be older than those that a process follows."""


def check_open(tx: Transaction) -> None:
    if not tx.settings.wall.enabled:
        raise Refusal("The wall is turned off on this board.")


@concurrent
def say(tx: Transaction, account_id: int | None, typed: str) -> None:
    check_open(tx)
    _, text = checked(tx, account_id, typed)
    tx.lock("wall")  # so that lines are committed in the order of their ids
    tx.insert(WallLine, account_id=account_id, at=tx.now, text=text)
    if too_old := tx.value(_TOO_OLD):
        tx.run(delete(WallLine).where(WallLine.id <= too_old))
    tx.publish(WallChanged())


def latest(tx: Transaction, limit: int = KEPT) -> list[TalkLine]:
    """Return the newest lines, with the oldest of them first."""
    return [TalkLine(*row) for row in reversed(tx.rows(_LATEST, limit=limit))]


def latest_of(tx: Transaction, account_id: int, limit: int) -> list[TalkLine]:
    theirs = _LATEST.where(WallLine.account_id == account_id)
    return [TalkLine(*row) for row in reversed(tx.rows(theirs, limit=limit))]


def remove(tx: Transaction, line_id: int) -> TalkLine:
    if not (removed := abs(line_id) <= _LARGEST_ID and _remove(tx, WallLine.id == line_id)):
        raise Refusal(f"There is no line {line_id} on the wall.")
    return removed[0]


def remove_all(
    tx: Transaction, account_id: int | None, since: datetime | None = None
) -> list[TalkLine]:
    """Remove one player's lines or everybody's, from a time on if one is given."""
    whose = [WallLine.account_id == account_id] if account_id else []
    return _remove(tx, *whose, *([WallLine.at >= since] if since else []))


def _remove(tx: Transaction, *where: Any) -> list[TalkLine]:
    if removed := [TalkLine(*row) for row in tx.rows(lines_of(WallLine).where(*where))]:
        tx.run(delete(WallLine).where(*where))
        tx.publish(WallChanged())
        tx.publish(LinesRemoved())
    return removed


def move(tx: Transaction, from_id: int, into_id: int) -> None:
    tx.publish(WallChanged())
    tx.run(update(WallLine).where(WallLine.account_id == from_id).values(account_id=into_id))
