"""Form is the average of each day's first three scored games, so playing more earns nothing.

Housekeeping adds each past day to the stored form totals, and a look reads only the days since.
"""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Integer,
    bindparam,
    case,
    cast,
    false,
    func,
    literal,
    select,
    union_all,
    update,
)
from sqlalchemy.orm import aliased

from carddoor.domain.clock import DAY, month_after
from carddoor.domain.scores import standings
from carddoor.domain.scores.standings import Standing, is_listed
from carddoor.domain.transaction import Transaction
from carddoor.games.rules import Ending
from carddoor.store import totals
from carddoor.store.database import Query
from carddoor.store.schema import Account, DayTotal, FormTotal, Mode, Season, StoredGame
from carddoor.store.totals import DAYS_ON_SHOW

GAMES_A_DAY = totals.FORM_GAMES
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


_SUMS = totals.FORM_COLUMNS[2:]
_DAYS = select(DayTotal.account_id, DayTotal.day).where(
    DayTotal.game == bindparam("game"),
    DayTotal.era == bindparam("era"),
    DayTotal.day >= bindparam("first"),
    DayTotal.day < bindparam("stop"),
    DayTotal.made_up == false(),
)
_STORED: Query = select(FormTotal.account_id, *(getattr(FormTotal, name) for name in _SUMS)).where(
    FormTotal.season_id == bindparam("season")
)


def _unsummed(season: Any) -> dict[str, Any]:
    """Gives the values with which `_DAYS` selects the days that are not in the stored totals."""
    span = {"first": max(season.summed_before, season.month), "stop": month_after(season.month)}
    return {"season": season.id, "game": season.game, "era": season.era, **span}


def _sums(days: Query) -> Query:
    game = _opening(days, _OF_THE_DAY.season_id == bindparam("season")).subquery()
    return select(
        game.c.account_id,
        func.sum(game.c.score).label("points"),
        func.count().label("played"),
        func.sum(case((game.c.ending == Ending.WON.value, 1), else_=0)).label("won"),
        func.count(game.c.day.distinct()).label("days"),
    ).group_by(game.c.account_id)


def _whole(players: Any) -> Query:
    """Selects these players' stored totals, with the days since added to them."""
    parts = union_all(
        _STORED.where(FormTotal.account_id.in_(players)),
        _sums(_DAYS.where(DayTotal.account_id.in_(players))),
    ).subquery()
    sums = (cast(func.sum(parts.c[name]), Integer).label(name) for name in _SUMS)
    query: Query = select(parts.c.account_id, Account.handle, Account.handle_key, *sums)
    named = query.join_from(parts, Account, Account.id == parts.c.account_id)
    return named.group_by(parts.c.account_id, Account.handle, Account.handle_key)


_DAYS_EACH = union_all(
    _STORED.with_only_columns(FormTotal.account_id, FormTotal.days),
    _DAYS.with_only_columns(DayTotal.account_id, literal(1)),
).subquery()
_OFTEN_ENOUGH = (
    select(_DAYS_EACH.c.account_id)
    .group_by(_DAYS_EACH.c.account_id)
    .having(func.sum(_DAYS_EACH.c.days) >= DAYS_TO_QUALIFY, is_listed(_DAYS_EACH.c.account_id))
    .cte("often_enough")
)
_EVERYBODYS, _OWN = _whole(select(_OFTEN_ENOUGH)), _whole([bindparam("account", type_=Integer)])


def divisor(tx: Transaction, game: str) -> int:
    return min(GAMES_A_DAY, tx.settings.for_game(game).games_per_day or GAMES_A_DAY)


def _lines(tx: Transaction, query: Query, season_id: int, **values: int) -> list[Standing]:
    season = tx.get(Season, season_id)
    rows = tx.rows(query, **_unsummed(season), **values)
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


_BEHIND = select(Season).where(Season.summed_before < bindparam("day")).order_by(Season.id.desc())
_NEXT_DAY = _DAYS.with_only_columns(DayTotal.day).order_by(DayTotal.day).limit(1)
_OF_DAYS = _sums(_DAYS)
_ADD = (
    update(FormTotal)
    .where(FormTotal.season_id == bindparam("season"), FormTotal.account_id == bindparam("account"))
    .values({name: getattr(FormTotal, name) + bindparam(f"more_{name}") for name in _SUMS})
)


def sum_a_day(tx: Transaction, before: date) -> bool:
    """Adds one more of the days before this to the stored totals. Returns False if none is left."""
    for season in tx.rows(_BEHIND, day=before):
        span = _unsummed(season)
        if (day := tx.value(_NEXT_DAY, **span)) and day < before:
            _add(tx, season.id, tx.rows(_OF_DAYS, **span | {"stop": day + DAY}))
            tx.update(Season, season.id, summed_before=day + DAY)
            return True
        tx.update(Season, season.id, summed_before=before if before < span["stop"] else date.max)
    return False


def _add(tx: Transaction, season_id: int, lines: list[Any]) -> None:
    for line in lines:
        more = {f"more_{name}": getattr(line, name) for name in _SUMS}
        if not tx.run(_ADD, season=season_id, account=line.account_id, **more):
            tx.insert(FormTotal, season_id=season_id, **line._asdict())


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
