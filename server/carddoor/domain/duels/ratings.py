"""Ratings. None is stored: they follow from a game's rated duels, in the order that they ended."""

from typing import Any, NamedTuple, TypeAlias

from openskill.models import BradleyTerryFull
from sqlalchemy import bindparam, select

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
_STORED = select(
    StoredDuel.closed_at,
    StoredDuel.id,
    StoredDuel.challenger_id,
    StoredDuel.opponent_id,
    StoredDuel.takers,
).where(StoredDuel.outcome == State.FINISHED.value, *_COUNTED)
_RANKED = (
    select(Account.id, Account.handle)
    .where(standings.is_listed(Account.id))
    .order_by(Account.handle_key)
)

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
    rows = [tuple(row) for row in tx.rows(_STORED, game=game)]
    unsettled = (StoredDuel.game == game, StoredDuel.rated, StoredDuel.started_at.is_not(None))
    rows += [
        (duel.closed_at, duel.id, *(side.account_id for side in duel.sides), duel.takers)
        for duel in lists.unclosed(tx, None, *unsettled)
        if duel.state is State.FINISHED
    ]
    return [(first, second, winner_of(takers)) for _, _, first, second, takers in sorted(rows)]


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
    known = of_game(tx, game)
    players = [(*row, known[row.id]) for row in tx.rows(_RANKED) if row.id in known]
    rows = [(who, user, own.points, own.played, own.won) for who, user, own in players]
    return standings.ranked(sorted(rows, key=lambda row: -row[2]))


def is_provisional(own: Rating | Standing) -> bool:
    return own.played < PROVISIONAL


def public(row: Standing) -> dict[str, Any]:
    """As `ratings --json` prints it."""
    rating = {"rating": row.points, "provisional": is_provisional(row)}
    return {"rank": row.rank, "user": row.user, **rating, "played": row.played, "won": row.won}
