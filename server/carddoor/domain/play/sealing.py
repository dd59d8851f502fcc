"""Sealed deals: those that somebody has yet to play. Whatever shows stored cards asks here."""

from datetime import date
from typing import TYPE_CHECKING

from carddoor.domain.transaction import Transaction
from carddoor.features.daily import daily
from carddoor.features.matches.match import Match
from carddoor.store.schema import Mode

if TYPE_CHECKING:
    from carddoor.domain.play.records import Record

_UNTIL_MIDNIGHT = "The daily deal opens for review and practice when its day ends."


def is_sealed(tx: Transaction, record: "Record") -> bool:
    """Whether its deal must be kept from replay, review, practice and deal codes."""
    if record.match_id:
        return Match.get(tx, record.match_id).is_sealed(record.match_deal or 0)
    return record.mode is Mode.DAILY and daily.is_secret(tx, record.game, record.day)


def why_not_replay(tx: Transaction, record: "Record") -> str | None:
    if not is_sealed(tx, record):
        return None
    if record.match_id:
        return f"A {record.mode}'s deal is sealed until all who play it have finished it."
    return _UNTIL_MIDNIGHT


def why_not_daily(tx: Transaction, game: str, day: date) -> str | None:
    """For a deal code, which has no game behind it."""
    return _UNTIL_MIDNIGHT if daily.is_secret(tx, game, day) else None


def why_not_watch(tx: Transaction, record: "Record", watcher_id: int | None) -> str | None:
    """Whoever has finished the daily deal has nothing to gain from watching it."""
    if not is_sealed(tx, record):
        return None
    if record.match_id:
        return f"{record.user} is in a {record.mode}, and its cards are sealed."
    own = watcher_id and daily.attempt(tx, watcher_id, record.game, record.day)
    is_done = own and own.finished
    return None if is_done else f"{record.user} is on the daily deal. Finish yours to watch."
