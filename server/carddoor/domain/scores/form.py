"""Form is the average of each day's first three scored games, so playing more earns nothing."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, case, false, func, select
from sqlalchemy.orm import aliased

from carddoor.domain.clock import month_after
from carddoor.domain.scores import standings
from carddoor.domain.scores.standings import Standing, is_listed
from carddoor.domain.transaction import Transaction
from carddoor.games.rules import Ending
from carddoor.store.database import Query
from carddoor.store.schema import Account, DayTotal, Mode, Season, StoredGame
from carddoor.store.totals import DAYS_ON_SHOW

GAMES_A_DAY = 3
DAYS_TO_QUALIFY = 5

_OF_THE_DAY = aliased(StoredGame)


def _opening(days: Query, *where: ColumnElement[bool]) -> Query:
    """Selects the games that count on each of these players' days, without reading the others."""
    day = days.subquery()
    first = select(_OF_THE_DAY.id).where(
        _OF_THE_DAY.account_id == day.c.account_id,
        _OF_THE_DAY.game == bindparam("game"),
        _OF_THE_DAY.mode == Mode.SCORED.value,
        _OF_THE_DAY.dealt_on == day.c.day,
        _OF_THE_DAY.day >= _OF_THE_DAY.dealt_on,  # not made up; `==` would tempt another index
        ~_OF_THE_DAY.voided,
        *where,
    )
    first = first.order_by(_OF_THE_DAY.id).limit(GAMES_A_DAY).correlate(day)
    query: Query = select(day.c.account_id, day.c.day, StoredGame.score, StoredGame.ending)
    return query.join_from(day, StoredGame, StoredGame.id.in_(first))


_IN_MONTH = (
    DayTotal.game == bindparam("game"),
    DayTotal.era == bindparam("era"),
    DayTotal.day >= bindparam("first"),
    DayTotal.day < bindparam("stop"),
    DayTotal.made_up == false(),
)
_DAYS = select(DayTotal.account_id, DayTotal.day).where(*_IN_MONTH)
_OFTEN_ENOUGH = (
    select(DayTotal.account_id)
    .where(*_IN_MONTH)
    .group_by(DayTotal.account_id)
    .having(func.count() >= DAYS_TO_QUALIFY, is_listed(DayTotal.account_id))
    .correlate(None)
)


def _sums(days: Query) -> Query:
    game = _opening(days, _OF_THE_DAY.season_id == bindparam("season")).subquery()
    sums = select(
        game.c.account_id,
        func.sum(game.c.score).label("points"),
        func.count().label("played"),
        func.sum(case((game.c.ending == Ending.WON.value, 1), else_=0)).label("won"),
        func.count(game.c.day.distinct()).label("days"),
    ).group_by(game.c.account_id)
    line = sums.subquery()
    query: Query = select(line, Account.handle, Account.handle_key)
    return query.join_from(line, Account, Account.id == line.c.account_id)


_EVERYBODYS = _sums(_DAYS.where(DayTotal.account_id.in_(_OFTEN_ENOUGH)))
_OWN = _sums(_DAYS.where(DayTotal.account_id == bindparam("account")))


def divisor(tx: Transaction, game: str) -> int:
    return min(GAMES_A_DAY, tx.settings.for_game(game).games_per_day or GAMES_A_DAY)


def _lines(tx: Transaction, query: Query, season_id: int, **values: int) -> list[Standing]:
    season = tx.get(Season, season_id)
    span = {"era": season.era, "first": season.month, "stop": month_after(season.month)}
    rows = tx.rows(query, season=season_id, game=season.game, **span, **values)
    a_day = divisor(tx, season.game)
    return [
        Standing(
            *(0, row.account_id, row.handle),
            *(_average(row.points, a_day * row.days), row.played, row.won),
            days=row.days,
        )
        for row in sorted(rows, key=lambda row: row.handle_key)
    ]


def _average(points: int, games: int) -> int:
    """Divides to the nearest point, with a half going up."""
    return (2 * points + games) // (2 * games)


def table(tx: Transaction, season_ids: Sequence[int]) -> list[Standing]:
    """Lists all who qualify, best first. Over several seasons, each stands with their best."""
    lines = [line for each in season_ids for line in _lines(tx, _EVERYBODYS, each)]
    best: dict[int, Standing] = {}
    for line in sorted(lines, key=lambda line: -line.points):
        if line.days >= DAYS_TO_QUALIFY:
            best.setdefault(line.account_id, line)
    return standings.renumbered(best.values())


def own(tx: Transaction, season_id: int, account_id: int) -> Standing | None:
    """Gives one player's line, with no rank, whether or not they qualify."""
    return next(iter(_lines(tx, _OWN, season_id, account=account_id)), None)


class Day(NamedTuple):
    day: date
    form: int


_LATEST_DAYS = (
    select(DayTotal.account_id, DayTotal.day)
    .where(DayTotal.account_id == bindparam("account"), DAYS_ON_SHOW, ~DayTotal.made_up)
    .order_by(DayTotal.day.desc())
    .limit(bindparam("limit", type_=DayTotal.played.type))
)
_LATEST = _opening(_LATEST_DAYS).subquery()
_RECENT = (
    select(_LATEST.c.day, func.sum(_LATEST.c.score)).group_by(_LATEST.c.day).order_by(_LATEST.c.day)
)


def recent(tx: Transaction, account_id: int, game: str, days: int) -> list[Day]:
    """Gives the form of the latest days played, whatever their season, oldest first."""
    rows = tx.rows(_RECENT, account=account_id, game=game, limit=days)
    return [Day(day, _average(points, divisor(tx, game))) for day, points in rows]
