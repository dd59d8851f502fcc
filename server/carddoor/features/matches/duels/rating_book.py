"""Ratings follow from a game's rated duels, in the order that they ended.

Going through a long history on every look is too slow, so they are stored as they stood after some
duel, the mark, and a look goes on from there. That is only a short cut: whatever changes an earlier
duel calls `forget_since`. They are then worked through again in a *draft*, a batch at a time, which
takes the place of the stored ratings when it is whole. The sysop's commands see that through before
they end, and housekeeping does so otherwise. Until then a long history shows the old ratings.
"""

import time
from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from openskill.models import BradleyTerryFull
from sqlalchemy import Integer, String, bindparam, delete, func, insert, select, update
from sqlalchemy.orm import aliased

from carddoor.domain.site import Site
from carddoor.domain.transaction import Transaction
from carddoor.features.matches.advancing import DUE, seated
from carddoor.features.matches.match import Match, State
from carddoor.features.matches.stored import MATCHES
from carddoor.games.catalog import GAMES
from carddoor.store.database import Query
from carddoor.store.schema import Moment, RatingMark, StoredMatch, StoredRating, StoredSeat

BATCH = 300  # duels to a transaction
LEFT_OUT_FOR = timedelta(minutes=1)  # a duel's end may be stored a little after that of a later one
_LET_OTHERS_WRITE = 0.02  # seconds between batches, since SQLite keeps no queue of writers

# On the scale of chess: between settled players, a lead of 150 means winning about 7 times in 10.
_MODEL = BradleyTerryFull(mu=1500, sigma=200, beta=120, tau=8)


class Rating(NamedTuple):
    mean: float = _MODEL.mu
    doubt: float = _MODEL.sigma
    played: int = 0
    won: int = 0
    played_at: datetime = datetime(1970, 1, 1, tzinfo=UTC)
    change: int = 0  # in points, by the duel that ended then

    @property
    def points(self) -> int:
        return round(self.mean)


class _Order(NamedTuple):
    """Where a duel comes in the order of ending."""

    closed_at: datetime
    duel_id: int


class _Result(NamedTuple):
    order: _Order
    players: tuple[int, int]
    ranks: tuple[int | None, ...]


class Book(NamedTuple):
    """A game's ratings now: those that are stored, with `recent` laid over them."""

    recent: dict[int, Rating]  # by account id
    is_whole: bool  # there are no others: what is stored is to be ignored


_START, _ALL = _Order(datetime(1970, 1, 1, tzinfo=UTC), 0), 2**31 - 1
_GAME, _CLOSED_AT = bindparam("game", type_=String), bindparam("closed_at", type_=Moment)

_MARK = select(RatingMark.closed_at, RatingMark.duel_id).where(RatingMark.game == _GAME)
FIRST, SECOND = aliased(StoredSeat), aliased(StoredSeat)
DUELS = (
    MATCHES.join(FIRST, (FIRST.match_id == StoredMatch.id) & (FIRST.number == 0))
    .join(SECOND, (SECOND.match_id == StoredMatch.id) & (SECOND.number == 1))
    .where(StoredMatch.kind == "duel")
)
_COUNTED = DUELS.where(StoredMatch.outcome == State.FINISHED.value, StoredMatch.rated)
_AFTER: Query = (
    _COUNTED.with_only_columns(StoredMatch.closed_at, StoredMatch.id)
    .add_columns(*(func.coalesce(seat.account_id, seat.rated_as) for seat in (FIRST, SECOND)))
    .add_columns(FIRST.place, SECOND.place)
    .where(StoredMatch.game == _GAME, ~StoredMatch.voided, StoredMatch.closed_at >= _CLOSED_AT)
    .where((StoredMatch.closed_at > _CLOSED_AT) | (StoredMatch.id > bindparam("duel_id")))
    .order_by(StoredMatch.closed_at, StoredMatch.id)
    .limit(bindparam("limit", type_=Integer))
)
_MAY_BE_OVER = DUE.where(StoredMatch.game == _GAME, StoredMatch.rated, StoredMatch.kind == "duel")
_FIGURES = (StoredRating.mean, StoredRating.doubt, StoredRating.played, StoredRating.won)
STORED: Query = select(
    StoredRating.account_id, *_FIGURES, StoredRating.played_at, StoredRating.change
).where(StoredRating.game == _GAME)
_THEIRS = STORED.where(StoredRating.account_id.in_(bindparam("accounts", expanding=True)))
_ERASE = delete(StoredRating).where(StoredRating.game == _GAME)
_ERASE_ONE = _ERASE.where(StoredRating.account_id == bindparam("account"))
_ERASE_MARK = delete(RatingMark).where(RatingMark.game == _GAME)
_DRAFT = " (draft)"  # It follows the game's key in the rows of a draft.
IS_DRAFT = StoredRating.game.endswith(_DRAFT)
_STORE = insert(StoredRating)


def read(tx: Transaction, game: str) -> Book:
    unsettled = [
        _Result(
            _Order(duel.closed_at or tx.now, duel.id),
            (duel.seats[0].account_id or 0, duel.seats[1].account_id or 0),
            tuple(duel.places()),
        )
        for duel in Match.matching(tx, _MAY_BE_OVER, game=game, now=tx.now)
        if duel.state is State.FINISHED
    ]
    mark = _mark(tx, game) or _START
    is_outdated = _mark(tx, game + _DRAFT) and _is_short(tx, game)
    mark = _START if is_outdated or any(result.order <= mark for result in unsettled) else mark
    results = sorted([*_after(tx, game, mark, _ALL), *unsettled])
    return Book(_rated(tx, game, mark, results), mark == _START)


def stored(tx: Transaction, game: str, account_ids: Collection[int]) -> dict[int, Rating]:
    ids = list(account_ids)
    batches = (ids[at : at + BATCH] for at in range(0, len(ids), BATCH))
    return by_account(row for some in batches for row in tx.rows(_THEIRS, game=game, accounts=some))


def by_account(rows: Iterable[Any]) -> dict[int, Rating]:
    return {account_id: Rating(*figures) for account_id, *figures in rows}


def catch_up(tx: Transaction, game: str) -> bool:
    """Moves the mark on, or that of a draft, and returns whether there is more to do."""
    name = game + _DRAFT if _mark(tx, game + _DRAFT) else game
    mark = _mark(tx, name) or _START
    results = list(_after(tx, game, mark, BATCH))
    if results := [each for each in results if each.order.closed_at < tx.now - LEFT_OUT_FOR]:
        rated = _rated(tx, name, mark, results)
        tx.run_many(_ERASE_ONE, [{"game": name, "account": who} for who in rated])
        tx.run_many(
            _STORE,
            [
                {"game": name, "account_id": who, "points": own.points, **own._asdict()}
                for who, own in rated.items()
            ],
        )
        tx.run(_ERASE_MARK, game=name)
        tx.insert(RatingMark, game=name, **results[-1].order._asdict())
    if name != game and len(results) < BATCH:
        _erase(tx, game)
        for table in (StoredRating, RatingMark):
            tx.run(update(table).where(table.game == name).values(game=game))
    return len(results) == BATCH


def finish_drafts(site: Site) -> None:
    """Works any outdated ratings out again, in transactions so short that play goes on."""
    for game in GAMES:
        while True:
            with site.reading() as tx:
                if not _mark(tx, game + _DRAFT):
                    break
            site.write(catch_up, game)
            time.sleep(_LET_OTHERS_WRITE)


def forget_since(tx: Transaction, game: str, closed_at: datetime) -> None:
    """Starts a draft if the ratings take in a duel which ended then, and now counts otherwise."""
    marks = filter(None, (_mark(tx, game), _mark(tx, game + _DRAFT)))
    if any(mark.closed_at >= closed_at for mark in marks):
        tx.lock("ratings", game)
        _erase(tx, game + _DRAFT)
        tx.insert(RatingMark, game=game + _DRAFT, **_START._asdict())


def _erase(tx: Transaction, name: str) -> None:
    tx.run(_ERASE, game=name)
    tx.run(_ERASE_MARK, game=name)


def forget_player(tx: Transaction, account_id: int) -> None:
    """Forgets what rests on a player's duels, before those change hands or stop being rated."""
    earliest = _COUNTED.with_only_columns(StoredMatch.game, func.min(StoredMatch.closed_at))
    for game, closed_at in tx.rows(earliest.where(seated(account_id)).group_by(StoredMatch.game)):
        forget_since(tx, game, closed_at)
    tx.run(delete(StoredRating).where(StoredRating.account_id == account_id))


def keep_namelessly(tx: Transaction, account_id: int) -> None:
    """Takes a player out of their rated duels, which go on counting for their opponents."""
    theirs = update(StoredRating).where(StoredRating.account_id == account_id)
    tx.run(theirs.values(account_id=-account_id))
    finished = (StoredMatch.rated, StoredMatch.outcome == State.FINISHED.value)
    rated = select(StoredMatch.id).where(seated(account_id), *finished)
    own = update(StoredSeat).where(
        StoredSeat.account_id == account_id, StoredSeat.match_id.in_(rated)
    )
    tx.run(own.values(account_id=None, rated_as=-account_id))


def _mark(tx: Transaction, name: str) -> _Order | None:
    return _Order(*row) if (row := tx.row(_MARK, game=name)) else None


def _is_short(tx: Transaction, game: str) -> bool:
    """Says whether a game's duels are so few that a look can go through them all."""
    return len(list(_after(tx, game, _START, BATCH))) < BATCH


def _after(tx: Transaction, game: str, mark: _Order, limit: int) -> Iterator[_Result]:
    rows = tx.rows(_AFTER, game=game, limit=limit, **mark._asdict())
    for closed_at, duel_id, first, second, *ranks in rows:
        yield _Result(_Order(closed_at, duel_id), (first, second), tuple(ranks))


def _rated(tx: Transaction, game: str, mark: _Order, results: list[_Result]) -> dict[int, Rating]:
    """Rates the players of these duels, which come next after the mark."""
    everyone = {who for result in results for who in result.players}
    ratings = {} if mark == _START else stored(tx, game, everyone)
    for order, players, ranks in results:
        before = [ratings.get(who, Rating()) for who in players]
        teams = [[_MODEL.rating(each.mean, each.doubt)] for each in before]
        after = _MODEL.rate(teams, scores=[float(rank == 1 and 2 in ranks) for rank in ranks])
        for who, rank, old, [new] in zip(players, ranks, before, after, strict=True):
            won = old.won + (rank == 1 and 2 in ranks)
            change = round(new.mu) - old.points
            ratings[who] = Rating(new.mu, new.sigma, old.played + 1, won, order.closed_at, change)
    return ratings
