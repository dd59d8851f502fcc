"""Ratings follow from a game's rated duels, in the order that they ended.

Going through a long history on every look is too slow, so they are stored as they stood after some
duel, the mark, and a look goes on from there. That is only a short cut: whatever changes an earlier
duel calls `forget_since`, and housekeeping works through them again.
"""

from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from openskill.models import BradleyTerryFull
from sqlalchemy import Integer, String, bindparam, delete, insert, select

from carddoor.domain.duels import lists
from carddoor.domain.duels.duel import State, winner_of
from carddoor.domain.transaction import Transaction
from carddoor.store.database import Query
from carddoor.store.schema import Moment, RatingMark, StoredDuel, StoredRating

BATCH = 300  # duels to a transaction
LEFT_OUT_FOR = timedelta(minutes=1)  # a duel's end may be stored a little after that of a later one

# On the scale of chess: between settled players, a lead of 150 means winning about 7 times in 10.
_MODEL = BradleyTerryFull(mu=1500, sigma=200, beta=120, tau=8)


class Rating(NamedTuple):
    mean: float = _MODEL.mu
    doubt: float = _MODEL.sigma
    played: int = 0
    won: int = 0
    played_at: datetime = datetime(1970, 1, 1, tzinfo=UTC)

    @property
    def points(self) -> int:
        return round(self.mean)


class _Place(NamedTuple):
    """In the order of ending."""

    closed_at: datetime
    duel_id: int


class _Result(NamedTuple):
    place: _Place
    players: tuple[int, int]
    winner: int | None  # a side


class Book(NamedTuple):
    """A game's ratings now: those that are stored, with `recent` laid over them."""

    recent: dict[int, Rating]  # by account id
    is_whole: bool  # there are no others: what is stored is to be ignored


_START, _ALL = _Place(datetime(1970, 1, 1, tzinfo=UTC), 0), 2**31 - 1
_GAME, _CLOSED_AT = bindparam("game", type_=String), bindparam("closed_at", type_=Moment)

_MARK = select(RatingMark.closed_at, RatingMark.duel_id).where(RatingMark.game == _GAME)
_AFTER: Query = (
    select(StoredDuel.closed_at, StoredDuel.id, StoredDuel.challenger_id, StoredDuel.opponent_id)
    .add_columns(lists.TAKERS)
    .where(StoredDuel.outcome == State.FINISHED.value, StoredDuel.game == _GAME)
    .where(StoredDuel.rated, ~StoredDuel.voided, StoredDuel.closed_at >= _CLOSED_AT)
    .where((StoredDuel.closed_at > _CLOSED_AT) | (StoredDuel.id > bindparam("duel_id")))
    .order_by(StoredDuel.closed_at, StoredDuel.id)
    .limit(bindparam("limit", type_=Integer))
)
_FIGURES = (StoredRating.mean, StoredRating.doubt, StoredRating.played, StoredRating.won)
STORED: Query = select(StoredRating.account_id, *_FIGURES, StoredRating.played_at).where(
    StoredRating.game == _GAME
)
_THEIRS = STORED.where(StoredRating.account_id.in_(bindparam("accounts", expanding=True)))
_ERASE = delete(StoredRating).where(StoredRating.game == _GAME)
_ERASE_ONE = _ERASE.where(StoredRating.account_id == bindparam("account"))
_ERASE_MARK = delete(RatingMark).where(RatingMark.game == _GAME)
_ERASE_LATER_MARK = _ERASE_MARK.where(RatingMark.closed_at >= _CLOSED_AT)
_STORE = insert(StoredRating)


def read(tx: Transaction, game: str) -> Book:
    unsettled = [
        _Result(
            _Place(duel.closed_at or tx.now, duel.id),
            (duel.sides[0].account_id or 0, duel.sides[1].account_id or 0),
            duel.winner,
        )
        for duel in lists.may_be_over(tx, game)
        if duel.state is State.FINISHED and duel.rated and not duel.voided
    ]
    mark = _mark(tx, game)
    mark = _START if any(result.place <= mark for result in unsettled) else mark
    results = sorted([*_after(tx, game, mark, _ALL), *unsettled])
    return Book(_rated(tx, game, mark, results), mark == _START)


def stored(tx: Transaction, game: str, account_ids: Collection[int]) -> dict[int, Rating]:
    ids = list(account_ids)
    batches = (ids[at : at + lists.BATCH] for at in range(0, len(ids), lists.BATCH))
    return by_account(row for some in batches for row in tx.rows(_THEIRS, game=game, accounts=some))


def by_account(rows: Iterable[Any]) -> dict[int, Rating]:
    """Of rows from `STORED`."""
    return {account_id: Rating(*figures) for account_id, *figures in rows}


def catch_up(tx: Transaction, game: str) -> bool:
    """Move the mark on. Returns whether there is more to do."""
    mark = _mark(tx, game)
    results = list(_after(tx, game, mark, BATCH))
    if results := [each for each in results if each.place.closed_at < tx.now - LEFT_OUT_FOR]:
        rated = _rated(tx, game, mark, results)
        tx.run_many(_ERASE_ONE, [{"game": game, "account": who} for who in rated])
        tx.run_many(
            _STORE,
            [
                {"game": game, "account_id": who, "points": own.points, **own._asdict()}
                for who, own in rated.items()
            ],
        )
        tx.run(_ERASE_MARK, game=game)
        tx.insert(RatingMark, game=game, **results[-1].place._asdict())
    return len(results) == BATCH


def forget_since(tx: Transaction, game: str, closed_at: datetime) -> None:
    """A duel that ended then now counts differently."""
    if tx.run(_ERASE_LATER_MARK, game=game, closed_at=closed_at):
        tx.run(_ERASE, game=game)


def _mark(tx: Transaction, game: str) -> _Place:
    return _Place(*tx.row(_MARK, game=game) or _START)


def _after(tx: Transaction, game: str, mark: _Place, limit: int) -> Iterator[_Result]:
    rows = tx.rows(_AFTER, game=game, limit=limit, **mark._asdict())
    for closed_at, duel_id, first, second, takers in rows:
        winner = winner_of(lists.read_takers(takers))
        yield _Result(_Place(closed_at, duel_id), (first, second), winner)


def _rated(tx: Transaction, game: str, mark: _Place, results: list[_Result]) -> dict[int, Rating]:
    """The players of these duels, which come next after the mark."""
    everyone = {who for result in results for who in result.players}
    ratings = {} if mark == _START else stored(tx, game, everyone)
    for place, players, winner in results:
        before = [ratings.get(who, Rating()) for who in players]
        teams = [[_MODEL.rating(each.mean, each.doubt)] for each in before]
        after = _MODEL.rate(teams, scores=[float(winner == side) for side in (0, 1)])
        for side, (who, old, [new]) in enumerate(zip(players, before, after, strict=True)):
            won = old.won + (winner == side)
            ratings[who] = Rating(new.mu, new.sigma, old.played + 1, won, place.closed_at)
    return ratings
