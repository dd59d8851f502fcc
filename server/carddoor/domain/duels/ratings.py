"""Ratings. None is stored: they follow from a game's rated duels, in the order that they ended."""

import json
from dataclasses import replace
from functools import cache
from heapq import nlargest
from typing import Any, NamedTuple, TypeAlias

from openskill.models import BradleyTerryFull
from sqlalchemy import String, bindparam, cast, func, select

from carddoor.domain.duels import lists
from carddoor.domain.duels.duel import State, winner_of
from carddoor.domain.scores import standings
from carddoor.domain.scores.standings import Standing
from carddoor.domain.transaction import Transaction
from carddoor.store.schema import Account, StoredDuel

PROVISIONAL = 5  # duels that a rating needs

# On the scale of chess: between settled players, a lead of 150 means winning about 7 times in 10.
_MODEL = BradleyTerryFull(mu=1500, sigma=200, beta=120, tau=8)


class Rating(NamedTuple):
    mean: float = _MODEL.mu
    doubt: float = _MODEL.sigma
    played: int = 0
    won: int = 0

    @property
    def points(self) -> int:
        return round(self.mean)


_Result: TypeAlias = tuple[int, int, int | None]  # two accounts, and the side that won

_COUNTED = (StoredDuel.game == bindparam("game"), StoredDuel.rated, ~StoredDuel.voided)
_FINISHED = (StoredDuel.outcome == State.FINISHED.value, *_COUNTED)
# As text, of which there are only 27 kinds: decoding each of a long history's would be slow.
_STORED = (
    select(StoredDuel.challenger_id, StoredDuel.opponent_id, cast(StoredDuel.takers, String))
    .where(*_FINISHED)
    .order_by(StoredDuel.closed_at, StoredDuel.id)
)
_RANKED = (
    select(Account.id, Account.handle)
    .where(standings.is_listed(Account.id))
    .order_by(Account.handle_key)
)
_LISTED = select(Account.id).where(standings.is_listed(Account.id))
_MOST_BY_ID = 1000

# By game, the last reckoning. The next is usually of the same results and one more.
_last: dict[str, tuple[list[_Result], dict[int, Rating]]] = {}


def of_game(tx: Transaction, game: str) -> dict[int, Rating]:
    """By account id, for those who have had a rated duel."""
    results = _results(tx, game)
    known, ratings = _last.get(game, ([], {}))
    known, ratings = (known, dict(ratings)) if results[: len(known)] == known else ([], {})
    for result in results[len(known) :]:
        _rate(ratings, *result)
    _last[game] = results, ratings
    return ratings


def _results(tx: Transaction, game: str) -> list[_Result]:
    results = [(one, other, _winner(takers)) for one, other, takers in tx.rows(_STORED, game=game)]
    unsettled = lists.finished_unsettled(tx, game, StoredDuel.rated)
    for duel in sorted(unsettled, key=lambda duel: (duel.closed_at, duel.id), reverse=True):
        is_tied = (StoredDuel.closed_at == duel.closed_at) & (StoredDuel.id < duel.id)
        is_earlier = (StoredDuel.closed_at < duel.closed_at) | is_tied
        place = tx.row(select(func.count()).where(*_FINISHED, is_earlier), game=game)[0]
        first, second = (side.account_id or 0 for side in duel.sides)
        results.insert(place, (first, second, duel.winner))
    return results


@cache
def _winner(takers: str) -> int | None:
    return winner_of(json.loads(takers))


def _rate(ratings: dict[int, Rating], first: int, second: int, winner: int | None) -> None:
    before = [ratings.get(each, Rating()) for each in (first, second)]
    teams = [[_MODEL.rating(each.mean, each.doubt)] for each in before]
    after = _MODEL.rate(teams, scores=[float(winner == side) for side in (0, 1)])
    for side, (account_id, old, [new]) in enumerate(
        zip((first, second), before, after, strict=True)
    ):
        ratings[account_id] = Rating(new.mu, new.sigma, old.played + 1, old.won + (winner == side))


def ladder(tx: Transaction, game: str) -> list[Standing]:
    """Best first, with ratings for points."""
    return _standings(of_game(tx, game), tx.rows(_RANKED))


def top(
    tx: Transaction, game: str, rows: int, viewer_id: int | None
) -> tuple[list[Standing], Standing | None]:
    """The head of the ladder with all who are level with its last, and a viewer who is below."""
    known = of_game(tx, game)
    points = {who: known[who].points for who in tx.values(_LISTED) if who in known}
    lowest = min(nlargest(rows, points.values()), default=0)
    best = [who for who, own in points.items() if own >= lowest]
    narrowed = _RANKED.where(Account.id.in_(best)) if len(best) < _MOST_BY_ID else _RANKED
    table = _standings(known, tx.rows(narrowed))
    if viewer_id not in points:
        return table, None
    rank = 1 + sum(each > points[viewer_id] for each in points.values())
    [own] = _standings(known, tx.rows(_RANKED.where(Account.id == viewer_id)))
    is_shown = any(row.account_id == viewer_id for row in table[:rows])
    return table, None if is_shown else replace(own, rank=rank)


def _standings(known: dict[int, Rating], accounts: list[Any]) -> list[Standing]:
    players = [(*row, known[row.id]) for row in accounts if row.id in known]
    rows = [(who, user, own.points, own.played, own.won) for who, user, own in players]
    return standings.ranked(sorted(rows, key=lambda row: -row[2]))


def is_provisional(own: Rating | Standing) -> bool:
    return own.played < PROVISIONAL


def public(row: Standing) -> dict[str, Any]:
    """As `ratings --json` prints it."""
    rating = {"rating": row.points, "provisional": is_provisional(row)}
    return {"rank": row.rank, "user": row.user, **rating, "played": row.played, "won": row.won}
