"""What becomes of a contest when a game is voided, or a player is unranked, linked or deleted."""

from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, select, update

from carddoor.domain.admin.holdings import Holding
from carddoor.domain.transaction import Transaction
from carddoor.features.matches import advancing
from carddoor.features.matches.advancing import SET_SEAT
from carddoor.features.matches.contests import contest, field, fixtures, making
from carddoor.features.matches.contests.contest import GAMES_OF, ContestEntry
from carddoor.features.matches.events import MatchChanged
from carddoor.features.matches.match import Exit, State
from carddoor.store.schema import Account, StoredContest, StoredGame, StoredMatch, StoredSeat

_SEATS = (
    select(StoredSeat, StoredContest.ended_at)
    .join(StoredContest, StoredContest.match_id == StoredSeat.match_id)
    .where(StoredSeat.account_id == bindparam("account"))
)
_ENTRIES = (
    select(StoredMatch.id, StoredMatch.room_id, StoredMatch.voided, StoredSeat.room_seat)
    .join_from(StoredSeat, StoredMatch)
    .where(StoredSeat.account_id == bindparam("account"), StoredMatch.kind == ContestEntry.kind)
)
_MADE = update(StoredContest).where(StoredContest.maker_id == bindparam("account"))


def games_changed(tx: Transaction, account_id: int | None) -> None:
    """A voided game counts as not played, and contests that have closed are counted again."""
    for entry in tx.rows(_ENTRIES, account=account_id):
        if not entry.voided:  # Then all its games are void, which says nothing about each.
            games = [each for each in tx.rows(GAMES_OF, match=entry.id) if each.ended_at]
            results = " ".join(map(field.word_for, games))
            tx.run(SET_SEAT, match=entry.room_id, seat=entry.room_seat, results=results)
        contest.recount(tx, entry.room_id)


def _stop(tx: Transaction, entry_id: int) -> None:
    if (entry := advancing.advance(tx, entry_id, ContestEntry)).is_open:
        advancing.close(tx, entry, State.FINISHED)


def why_not_retire(tx: Transaction, account_id: int) -> str | None:
    """A new account could enter the same contest again, knowing its cards."""
    begun = _SEATS.where(StoredSeat.results.is_not(None), StoredContest.ended_at.is_(None))
    for seat in tx.rows(begun, account=account_id):
        if not (fixture := fixtures.get(tx, seat.match_id)).is_over(tx.now):
            closes_at = f"{fixture.closes_at.astimezone(tx.settings.zone):%Y-%m-%d %H:%M %Z}"
            return f"You have begun {fixture.title}, whose deals are sealed until {closes_at}."
    return None


def withdraw_titles(tx: Transaction, account_id: int, since: datetime | None = None) -> None:
    """Gives plain titles to the contests that a player has made, from a time on if one is given."""
    made = fixtures.ALL.where(StoredContest.maker_id == account_id)
    for own in fixtures.read(tx, made.where(StoredMatch.made_at >= since) if since else made):
        tx.update(StoredMatch, own.id, title=making.plain_title(own.game))
        tx.publish(MatchChanged(own.id))


def before_removal(tx: Transaction, account_id: int) -> None:
    """A deleted player's results go on counting for the others, unless they were unranked.

    They keep their place in a contest that has closed, with no name, and take none in an open one.
    The titles that they wrote go with the rest of their words.
    """
    withdraw_titles(tx, account_id)
    tx.run(_MADE, account=account_id, repeats=False)
    for entry in tx.rows(_ENTRIES, account=account_id):
        contest.settle(tx, fixtures.get(tx, entry.room_id))
        _stop(tx, entry.id)
    for seat in tx.rows(_SEATS, account=account_id):
        where = {"match": seat.match_id, "seat": seat.number}
        if not tx.get(Account, account_id).ranked:
            tx.run(SET_SEAT, **where, results=None)
        elif not seat.ended_at:
            tx.run(SET_SEAT, **where, exit=Exit.LEFT)


def merge(tx: Transaction, from_id: int, into_id: int) -> None:
    """Where two linked accounts are in one contest, the one that entered first stays in it."""
    tx.run(_MADE, account=from_id, maker_id=into_id)
    both = (from_id, into_id)
    first, second = ({it.match_id: it for it in tx.rows(_SEATS, account=each)} for each in both)
    entries = {
        (it.room_id, it.room_seat): it.id for each in both for it in tx.rows(_ENTRIES, account=each)
    }
    for contest_id in first.keys() & second.keys():
        seats = [(contest_id, each[contest_id].number) for each in (first, second)]
        kept, struck = sorted(seats, key=lambda seat: (seat not in entries, entries.get(seat)))
        if struck in entries:
            _strike(tx, entries[struck], entries[kept])
        tx.run(SET_SEAT, match=contest_id, seat=struck[1], account_id=None, results=None)


def _strike(tx: Transaction, entry_id: int, kept_id: int) -> None:
    """Voids a second entry, and with it each deal of the first that the second saw sooner."""
    advancing.set_voided(tx, entry_id, True)
    tx.run(SET_SEAT, match=entry_id, seat=0, account_id=None)
    seen, kept = tx.rows(GAMES_OF, match=entry_id), tx.rows(GAMES_OF, match=kept_id)
    for other, own in zip(seen, kept, strict=False):
        if other.id < own.id:
            tx.update(StoredGame, own.id, voided=True)
    if len(seen) > len(kept):
        _stop(tx, kept_id)


def _made(tx: Transaction, account_id: int) -> list[dict[str, Any]]:
    keys = ("id", "title", "game", "code", "deals", "opens_at", "closes_at", "repeats")
    own = fixtures.read(tx, fixtures.ALL.where(StoredContest.maker_id == account_id))
    return [{key: getattr(each, key) for key in keys} for each in own]


MADE = Holding("contests_made", (StoredContest,), _made)
