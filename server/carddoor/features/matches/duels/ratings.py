"""A player's rating, and the ladder, on which provisional players come after the others."""

from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta
from heapq import nlargest
from typing import Any

from sqlalchemy import Integer, bindparam, case, func, select

from carddoor.domain.scores import standings
from carddoor.domain.scores.standings import Standing
from carddoor.domain.transaction import Transaction
from carddoor.features.matches.duels import rating_book
from carddoor.features.matches.duels.rating_book import Book, Rating, by_account
from carddoor.features.matches.match import Match
from carddoor.store.schema import Account, Moment, StoredRating

# A rating is provisional until it rests on this many duels, and again after this long without one.
PROVISIONAL, IDLE = 5, timedelta(days=90)

_HEAD_START = 1_000_000  # more than any rating, so that one number orders the whole ladder
_MOST_BY_ID = 1000

_LISTED = select(Account.id, Account.handle).where(standings.is_listed(Account.id))
_LISTED = _LISTED.order_by(Account.handle_key)
_LISTED_AMONG = _LISTED.where(Account.id.in_(bindparam("accounts", expanding=True)))
_IS_ACTIVE = StoredRating.played_at > bindparam("idle_since", type_=Moment)
_IS_SETTLED = _IS_ACTIVE & (StoredRating.played >= PROVISIONAL)
_ON_THE_LADDER = rating_book.STORED.where(
    standings.is_listed(StoredRating.account_id), StoredRating.account_id + 0 > 0
)  # not the departed
_LEAST, _LIMIT = bindparam("least", type_=Integer), bindparam("limit", type_=Integer)
# For each part of the ladder: its best points, and its players from some points up. With `+ 0` the
# settled are found by their number of duels, and not by reading through all the provisional.
_PARTS = [
    (
        part.with_only_columns(points.label("points")).order_by(points.desc()).limit(_LIMIT),
        part.where(points >= _LEAST),
    )
    for part, points in (
        (_ON_THE_LADDER.where(_IS_SETTLED), StoredRating.points + 0),
        (_ON_THE_LADDER.where(~_IS_SETTLED), StoredRating.points),
    )
]
_HEIGHT = StoredRating.points + case((_IS_SETTLED, _HEAD_START), else_=0)
_HOW_MANY_FROM = _ON_THE_LADDER.where(_HEIGHT >= _LEAST).with_only_columns(func.count())


def _is_provisional(tx: Transaction, own: Rating) -> bool:
    return own.played < PROVISIONAL or own.played_at <= tx.now - IDLE


def _height(tx: Transaction, own: Rating) -> int:
    return own.points + (0 if _is_provisional(tx, own) else _HEAD_START)


def of_player(tx: Transaction, account_id: int, game: str) -> Standing | None:
    """Gives a player's rating as a line with no rank, or None before their first rated duel."""
    own = _own(tx, game, rating_book.read(tx, game), account_id)
    return _line(tx, account_id, "", own) if own else None


def change_by(tx: Transaction, account_id: int, duel: Match) -> int | None:
    """Gives what a duel did to a player's rating, if it is the last that they have played."""
    own = _own(tx, duel.game, rating_book.read(tx, duel.game), account_id)
    return own.change if own and own.played_at == duel.closed_at and not duel.voided else None


def _own(tx: Transaction, game: str, book: Book, account_id: int) -> Rating | None:
    if book.is_whole or account_id in book.recent:
        return book.recent.get(account_id)
    return rating_book.stored(tx, game, [account_id]).get(account_id)


def ladder(tx: Transaction, game: str) -> list[Standing]:
    """Lists every ranked player who has a rating, from the top, with ratings for points."""
    book = rating_book.read(tx, game)
    older = {} if book.is_whole else by_account(tx.rows(_ON_THE_LADDER, game=game))
    return _standings(tx, older | book.recent)


def top(
    tx: Transaction, game: str, rows: int, viewer_id: int | None
) -> tuple[list[Standing], Standing | None]:
    """Gives the first rows with all who are level with the last, and a viewer who is below them."""
    book, older = rating_book.read(tx, game), dict[int, Rating]()
    recent = {row.id: book.recent[row.id] for row in _listed(tx, book.recent)}
    which = {"game": game, "idle_since": tx.now - IDLE}
    # However many of these have since played, enough are left.
    limit = standings.cut_at(rows + len(recent))
    for best, players_from in () if book.is_whole else _PARTS:
        if len(older) < limit and (points := tx.values(best, limit=limit, **which)):
            older |= by_account(tx.rows(players_from, least=points[-1], **which))
    known = older | recent
    lowest = min(nlargest(rows, (_height(tx, own) for own in known.values())), default=0)
    table = _standings(tx, {who: own for who, own in known.items() if _height(tx, own) >= lowest})
    if viewer_id is None or any(row.account_id == viewer_id for row in table[:rows]):
        return table, None
    own = _own(tx, game, book, viewer_id)
    if not (own and (lines := _standings(tx, {viewer_id: own}))):
        return table, None
    height = _height(tx, own)
    ahead = sum(_height(tx, each) > height for each in recent.values())
    if not book.is_whole:
        outdated = rating_book.stored(tx, game, recent).values()
        ahead += tx.row(_HOW_MANY_FROM, least=height + 1, **which)[0]
        ahead -= sum(_height(tx, each) > height for each in outdated)
    return table, replace(lines[0], rank=ahead + 1)


def _listed(tx: Transaction, account_ids: Collection[int]) -> list[Any]:
    if len(account_ids) < _MOST_BY_ID:
        return tx.rows(_LISTED_AMONG, accounts=list(account_ids)) if account_ids else []
    return [row for row in tx.rows(_LISTED) if row.id in account_ids]


def _line(tx: Transaction, account_id: int, user: str, own: Rating) -> Standing:
    figures = (own.points, own.played, own.won)
    return Standing(0, account_id, user, *figures, provisional=_is_provisional(tx, own))


def _standings(tx: Transaction, known: dict[int, Rating]) -> list[Standing]:
    lines = [_line(tx, row.id, row.handle, known[row.id]) for row in _listed(tx, known)]
    return standings.renumbered(sorted(lines, key=lambda line: line.merit, reverse=True))


def public(row: Standing) -> dict[str, Any]:
    """Gives a line of the ladder as `ratings --json` prints it."""
    rating = {"rating": row.points, "provisional": row.provisional}
    return {"rank": row.rank, "user": row.user, **rating, "played": row.played, "won": row.won}
