"""A player's rating, and the ladder."""

from collections.abc import Collection
from dataclasses import replace
from heapq import nlargest
from typing import Any

from sqlalchemy import Integer, bindparam, func, select

from carddoor.domain.duels import rating_book
from carddoor.domain.duels.rating_book import Book, by_account
from carddoor.domain.duels.rating_book import Rating as Rating
from carddoor.domain.scores import standings
from carddoor.domain.scores.standings import Standing
from carddoor.domain.transaction import Transaction
from carddoor.store.schema import Account, StoredRating

PROVISIONAL = 5  # duels that a rating needs

_MOST_BY_ID = 1000

_LISTED = select(Account.id, Account.handle).where(standings.is_listed(Account.id))
_LISTED = _LISTED.order_by(Account.handle_key)
_LISTED_AMONG = _LISTED.where(Account.id.in_(bindparam("accounts", expanding=True)))
_ON_THE_LADDER = rating_book.STORED.where(standings.is_listed(StoredRating.account_id))
_BEST = _ON_THE_LADDER.order_by(StoredRating.mean.desc()).limit(bindparam("limit", type_=Integer))
_FROM = _ON_THE_LADDER.where(StoredRating.mean >= bindparam("least"))
_BELOW = _FROM.where(StoredRating.mean < bindparam("beyond"))
_HOW_MANY_FROM = _FROM.with_only_columns(func.count())


def of_player(tx: Transaction, account_id: int, game: str) -> Rating | None:
    """None before their first rated duel."""
    return _own(tx, game, rating_book.read(tx, game), account_id)


def _own(tx: Transaction, game: str, book: Book, account_id: int) -> Rating | None:
    if book.is_whole or account_id in book.recent:
        return book.recent.get(account_id)
    return rating_book.stored(tx, game, [account_id]).get(account_id)


def ladder(tx: Transaction, game: str) -> list[Standing]:
    """Best first, with ratings for points."""
    book = rating_book.read(tx, game)
    older = {} if book.is_whole else by_account(tx.rows(_ON_THE_LADDER, game=game))
    return _standings(tx, older | book.recent)


def top(
    tx: Transaction, game: str, rows: int, viewer_id: int | None
) -> tuple[list[Standing], Standing | None]:
    """The head of the ladder with all who are level with its last, and a viewer who is below."""
    book, older = rating_book.read(tx, game), {}
    recent = {row.id: book.recent[row.id] for row in _listed(tx, book.recent)}
    # However many of these have since played, enough are left.
    limit = standings.cut_at(rows + len(recent))
    if not book.is_whole and (best := tx.rows(_BEST, game=game, limit=limit)):
        older = by_account(tx.rows(_FROM, game=game, least=best[-1].mean - 1))
    known = older | recent
    lowest = min(nlargest(rows, (each.points for each in known.values())), default=0)
    table = _standings(tx, {who: own for who, own in known.items() if own.points >= lowest})
    if viewer_id is None or any(row.account_id == viewer_id for row in table[:rows]):
        return table, None
    own = _own(tx, game, book, viewer_id)
    if not (own and (lines := _standings(tx, {viewer_id: own}))):
        return table, None
    ahead = sum(each.points > own.points for each in recent.values())
    ahead += 0 if book.is_whole else _older_ahead(tx, game, own.points, recent)
    return table, replace(lines[0], rank=ahead + 1)


def _older_ahead(tx: Transaction, game: str, points: int, recent: Collection[int]) -> int:
    """Of those who have not played lately. Rounding is done here, as databases differ on halves."""
    close = by_account(tx.rows(_BELOW, game=game, least=points, beyond=points + 1))
    ahead: int = tx.row(_HOW_MANY_FROM, game=game, least=points + 1)[0]
    outdated = rating_book.stored(tx, game, recent)
    ahead += sum(each.points > points for each in close.values())
    return ahead - sum(each.points > points for each in outdated.values())


def _listed(tx: Transaction, account_ids: Collection[int]) -> list[Any]:
    if len(account_ids) < _MOST_BY_ID:
        return tx.rows(_LISTED_AMONG, accounts=list(account_ids)) if account_ids else []
    return [row for row in tx.rows(_LISTED) if row.id in account_ids]


def _standings(tx: Transaction, known: dict[int, Rating]) -> list[Standing]:
    players = [(*row, known[row.id]) for row in _listed(tx, known)]
    rows = [(who, user, own.points, own.played, own.won) for who, user, own in players]
    return standings.ranked(sorted(rows, key=lambda row: -row[2]))


def is_provisional(own: Rating | Standing) -> bool:
    return own.played < PROVISIONAL


def public(row: Standing) -> dict[str, Any]:
    """As `ratings --json` prints it."""
    rating = {"rating": row.points, "provisional": is_provisional(row)}
    return {"rank": row.rank, "user": row.user, **rating, "played": row.played, "won": row.won}
