"""Reads one player's figures in one game, over all the seasons on show."""

from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Any

from sqlalchemy import bindparam, func, select

from carddoor.domain.scores import summaries
from carddoor.domain.scores.summaries import Span, Summary, Sums
from carddoor.domain.transaction import Transaction
from carddoor.store.schema import Correction, DayTotal, Mode, Season, SeasonTotal, StoredGame


@dataclass(frozen=True)
class Statistics:
    points: int
    played: int
    won: int
    best_game: int
    best_day: tuple[int, date] | None
    best_season: tuple[int, date] | None
    days_played: int
    last_played: date | None


_ACCOUNT, _GAME = summaries.ACCOUNT, bindparam("game", type_=Season.game.type)
_ON_SHOW = Season.put_away_by.is_(None)
_SEASONS = (
    select(Season.game, SeasonTotal.points, SeasonTotal.played, SeasonTotal.won, Season.month)
    .join_from(SeasonTotal, Season)
    .where(summaries.season_totals(_ON_SHOW))
)
_DAYS = (
    select(DayTotal.game, DayTotal.day, func.max(DayTotal.points))
    .where(summaries.day_totals(_ON_SHOW))
    .group_by(DayTotal.game, DayTotal.day)
)
_THEIR_GAMES = (StoredGame.account_id == _ACCOUNT, StoredGame.game == _GAME)
_SCORES = select(StoredGame.score).join(Season).where(*_THEIR_GAMES, _ON_SHOW, ~StoredGame.voided)
# Asked apart, as ended games and open ones each have an index of their own.
_BEST_ENDED = (
    _SCORES.where(StoredGame.ended_at.is_not(None), StoredGame.season_id.is_not(None))
    .order_by(StoredGame.score.desc())
    .limit(1)
)
_OPEN = _SCORES.where(StoredGame.ended_at.is_(None))
_LAST_DEALT = (
    select(StoredGame.started_at, StoredGame.dealt_on)
    .where(*_THEIR_GAMES, StoredGame.mode == Mode.SCORED.value)
    .order_by(StoredGame.dealt_on.desc(), StoredGame.id.desc())
    .limit(1)
)
_LAST_CORRECTED = (
    select(Correction.at, Correction.last_played)
    .join(Season)
    .where(Correction.account_id == _ACCOUNT, Season.game == _GAME)
    .where(Correction.last_played.is_not(None))
    .order_by(Correction.id.desc())
    .limit(1)
)


@Summary
def _by_game(tx: Transaction, span: Span, sums: Sums) -> None:
    """A best is kept as the points and the day, so that the later of two equal ones stands."""
    for game, *figures, month in tx.rows(_SEASONS, **span):
        # A game voided after a correction can take a total below zero.
        own, points = sums.setdefault(game, {}), max(0, figures[0])
        for name, figure in zip(("points", "played", "won"), figures, strict=True):
            own[name] = own.get(name, 0) + max(0, figure)
        own["best_season"] = max(own.get("best_season", []), [points, month.isoformat()])
    for game, day, points in tx.rows(_DAYS, **span):
        own = sums.setdefault(game, {})
        own["days"] = own.get("days", 0) + 1
        own["best_day"] = max(own.get("best_day", []), [points, day.isoformat()])


def _dated(best: list[Any] | None) -> tuple[int, date] | None:
    return (best[0], date.fromisoformat(best[1])) if best else None


def of_player(tx: Transaction, account_id: int, game: str) -> Statistics:
    ask = partial(tx.rows, account=account_id, game=game)
    own = _by_game.of_player(tx, account_id).get(game, {})
    return Statistics(
        points=own.get("points", 0),
        played=own.get("played", 0),
        won=own.get("won", 0),
        best_game=max((row.score for row in ask(_BEST_ENDED) + ask(_OPEN)), default=0),
        best_day=_dated(own.get("best_day")),
        best_season=_dated(own.get("best_season")),
        days_played=own.get("days", 0),
        last_played=last_played(tx, account_id, game),
    )


def last_played(tx: Transaction, account_id: int, game: str) -> date | None:
    """Gives the day of the last scored game, unless the sysop has set another since."""
    ask = partial(tx.rows, account=account_id, game=game)
    rows = [*ask(_LAST_CORRECTED), *ask(_LAST_DEALT)]
    day: date | None = max(rows, key=lambda row: row[0])[1] if rows else None
    return day
