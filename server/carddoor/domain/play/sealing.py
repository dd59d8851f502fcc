"""A deal is sealed while somebody has yet to play it. Whatever shows stored cards asks here."""

from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from carddoor.domain.transaction import Transaction
from carddoor.hooks import BoardHook

if TYPE_CHECKING:
    from carddoor.domain.play.records import Record


class Seal(NamedTuple):
    why: str  # it is kept from replay, review, practice and deal codes
    why_not_watch: str | None  # unless this watcher may see it all the same


# Each answer is given a stored game and a watcher's account, and returns its seal if it has one.
SEALS = BoardHook[Callable[[Transaction, "Record", int | None], Seal | None]]()
# Each answer is given a game and a day, and says why that day's deal is sealed if it is.
SEALED_DAYS = BoardHook[Callable[[Transaction, str, date], str | None]]()


def _seal(tx: Transaction, record: "Record", watcher_id: int | None = None) -> Seal | None:
    return next(filter(None, (answer(tx, record, watcher_id) for answer in SEALS)), None)


def why_not_replay(tx: Transaction, record: "Record") -> str | None:
    return seal.why if (seal := _seal(tx, record)) else None


def is_sealed(tx: Transaction, record: "Record") -> bool:
    return _seal(tx, record) is not None


def why_not_watch(tx: Transaction, record: "Record", watcher_id: int | None) -> str | None:
    return seal.why_not_watch if (seal := _seal(tx, record, watcher_id)) else None


def why_not_daily(tx: Transaction, game: str, day: date) -> str | None:
    """Says why a day's deal is sealed. A deal code asks this, having no game behind it."""
    return next(filter(None, (answer(tx, game, day) for answer in SEALED_DAYS)), None)
