"""Reads one player's figures in one game, over all the seasons on show."""

from dataclasses import dataclass
from datetime import date
from functools import partial

from sqlalchemy import Integer, bindparam, func, select

from carddoor.domain.transaction import Transaction
from carddoor.store.schema import Correction, DayTotal, Mode, Season, SeasonTotal, StoredGame
from carddoor.store.totals import DAYS_ON_SHOW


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


_ACCOUNT, _GAME = bindparam("account", type_=Integer), bindparam("game", type_=Season.game.type)
_ON_SHOW = Season.put_away_by.is_(None)
_SEASONS = (
    select(SeasonTotal.points, SeasonTotal.played, SeasonTotal.won, Season.month)
    .join_from(SeasonTotal, Season)
    .where(SeasonTotal.account_id == _ACCOUNT, SeasonTotal.game == _GAME, _ON_SHOW)
)
_THEIR_DAYS = (DayTotal.account_id == _ACCOUNT, DAYS_ON_SHOW)
_DAYS = select(func.count(DayTotal.day.distinct()), func.max(DayTotal.points)).where(*_THEIR_DAYS)
_LAST_DAY_WITH = select(func.max(DayTotal.day)).where(
    *_THEIR_DAYS, DayTotal.points == bindparam("points")
)
_THEIR_GAMES = (StoredGame.account_id == _ACCOUNT, StoredGame.game == _GAME)
_SCORES = select(StoredGame.score).join(Season).where(*_THEIR_GAMES, _ON_SHOW, ~StoredGame.voided)
# Asked apart, as ended games and open ones each have an index of their own.
_BEST_ENDED = (
    _SCORES.where(StoredGame.ended_at.is_not(None)).order_by(StoredGame.score.desc()).limit(1)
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


def of_player(tx: Transaction, account_id: int, game: str) -> Statistics:
    ask = partial(tx.rows, account=account_id, game=game)
    seasons = ask(_SEASONS)
    [(days_played, most)] = ask(_DAYS)
    return Statistics(
        points=sum(max(0, season.points) for season in seasons),
        played=sum(max(0, season.played) for season in seasons),
        won=sum(max(0, season.won) for season in seasons),
        best_game=max((row.score for row in ask(_BEST_ENDED) + ask(_OPEN)), default=0),
        best_day=(most, ask(_LAST_DAY_WITH, points=most)[0][0]) if days_played else None,
        best_season=max(((max(0, each.points), each.month) for each in seasons), default=None),
        days_played=days_played,
        last_played=last_played(tx, account_id, game),
    )


def last_played(tx: Transaction, account_id: int, game: str) -> date | None:
    """Gives the day of the last scored game, unless the sysop has set another since."""
    ask = partial(tx.rows, account=account_id, game=game)
    rows = [*ask(_LAST_CORRECTED), *ask(_LAST_DEALT)]
    day: date | None = max(rows, key=lambda row: row[0])[1] if rows else None
    return day
