"""The wall is the board's live chat, and its lines stay up for the next caller."""

from dataclasses import dataclass

from sqlalchemy import bindparam, delete, select, update

from carddoor.bus import Event
from carddoor.domain.transaction import Transaction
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


def check_open(tx: Transaction) -> None:
    if not tx.settings.wall.enabled:
        raise Refusal("The wall is turned off on this board.")


def say(tx: Transaction, account_id: int | None, typed: str) -> None:
    check_open(tx)
    _, text = checked(tx, account_id, typed)
    tx.insert(WallLine, account_id=account_id, at=tx.now, text=text)
    if too_old := tx.value(_TOO_OLD):
        tx.run(delete(WallLine).where(WallLine.id <= too_old))
    tx.publish(WallChanged())


def latest(tx: Transaction, limit: int = KEPT) -> list[TalkLine]:
    """Return the newest lines, with the oldest of them first."""
    return [TalkLine(*row) for row in reversed(tx.rows(_LATEST, limit=limit))]


def remove(tx: Transaction, line_id: int) -> TalkLine:
    wanted = lines_of(WallLine).where(WallLine.id == line_id)
    if not (row := abs(line_id) <= _LARGEST_ID and tx.row(wanted)):
        raise Refusal(f"There is no line {line_id} on the wall.")
    tx.run(delete(WallLine).where(WallLine.id == line_id))
    tx.publish(WallChanged())
    return TalkLine(*row)


def move(tx: Transaction, from_id: int, into_id: int) -> None:
    tx.run(update(WallLine).where(WallLine.account_id == from_id).values(account_id=into_id))
