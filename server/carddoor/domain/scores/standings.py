"""Reads the score tables. Players whom the sysop has unranked are in none of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Integer, bindparam, false, func, select, true

from carddoor.domain.clock import days_of
from carddoor.domain.play import seasons
from carddoor.domain.scores import narrowing
from carddoor.domain.transaction import Transaction
from carddoor.store.database import Query
from carddoor.store.schema import Account, DayTotal, Season, SeasonTotal
from carddoor.store.totals import DAYS_ON_SHOW


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    account_id: int
    user: str
    points: int
    played: int
    won: int
    when: date | None = None  # the month of a record, or the day of a champion
    made_up: bool = False
    tie_break: int = 0  # in a daily deal
    days: int = 0  # in the form table
    provisional: bool = False  # on the ladder

    @property
    def merit(self) -> tuple[int, ...]:
        """Gives the figures that the line is ranked by, of which more is better."""
        return not self.provisional, self.points, self.tie_break

    def public(self) -> dict[str, Any]:
        """Gives the line as `scores --json` prints it."""
        totals = {"points": self.points, "played": self.played, "won": self.won}
        return {"rank": self.rank, "user": self.user, **totals}


# Asked as "not among the unranked", so that a table is read in the order of its own index.
UNRANKED = select(Account.id).where(Account.ranked == false())


def is_listed(account_id: Any) -> ColumnElement[bool]:
    is_ranked: ColumnElement[bool] = account_id.not_in(UNRANKED.correlate(None))
    return is_ranked & narrowing.includes(account_id)


_EVERYBODY = 2**31 - 1  # a limit that cuts nobody off


def _rows(table: type[SeasonTotal] | type[DayTotal], *extra: Any) -> Query:
    same_player = SeasonTotal.season_id if table is SeasonTotal else DayTotal.made_up
    totals = (table.account_id, Account.handle, table.points, table.played, table.won)
    query: Query = select(*totals, *extra).select_from(table).join(Account)
    return query.where(is_listed(table.account_id)).order_by(
        table.points.desc(), Account.handle_key, same_player
    )


def _best(table: type[SeasonTotal] | type[DayTotal], among: list[Any], *extra: Any) -> Query:
    """Selects the first `limit` rows of several seasons, or of both kinds of day score.

    The lowest score that makes the cut is found first. That reads only the top of each one's
    index, where sorting by name as well would read all of it.
    """
    points, limit = table.points, bindparam("limit", type_=Integer)
    tops = select(points).where(*among, is_listed(table.account_id)).correlate(None)
    cut = tops.order_by(points.desc()).limit(limit).subquery()
    lowest = select(func.min(cut.c.points)).scalar_subquery()
    return _rows(table, *extra).where(*among, points >= lowest).limit(limit)


def cut_at(limit: int | None) -> int:
    """Gives the value for a prepared LIMIT, which has no portable way to say that there is none."""
    return _EVERYBODY if limit is None else min(limit, _EVERYBODY)


def ranked(rows: Iterable[Any]) -> list[Standing]:
    return list(_ranking(rows))


def _ranking(rows: Iterable[Any]) -> Iterator[Standing]:
    """Number rows that come best first. Equal points share a rank, and the next is skipped."""
    rank, points_before = 0, None
    for place, (account_id, user, points, played, won, *rest) in enumerate(rows, 1):
        # A game voided after a correction can take a total below zero.
        points, played, won = max(0, points), max(0, played), max(0, won)
        if points != points_before:
            rank, points_before = place, points
        yield Standing(rank, account_id, user, points, played, won, *rest)


def renumbered(lines: Iterable[Standing]) -> list[Standing]:
    """Ranks lines that come best first. Lines of equal merit share a rank."""
    table: list[Standing] = []
    for place, line in enumerate(lines, 1):
        is_level = table and table[-1].merit == line.merit
        table.append(replace(line, rank=table[-1].rank if is_level else place))
    return table


def _best_of_each(rows: Iterable[Any]) -> Iterator[Any]:
    seen = set()
    for row in rows:
        if row.account_id not in seen:
            seen.add(row.account_id)
            yield row


_IN_SEASONS = SeasonTotal.season_id.in_(bindparam("seasons", expanding=True))
_OF_SEASONS = _best(SeasonTotal, [_IN_SEASONS])
_OWN_OF_SEASONS = _rows(SeasonTotal).where(
    _IN_SEASONS, SeasonTotal.account_id == bindparam("account")
)
_AHEAD_IN_SEASONS = select(func.count(SeasonTotal.account_id.distinct())).where(
    _IN_SEASONS,
    SeasonTotal.points > bindparam("points"),
    is_listed(SeasonTotal.account_id),
)


def of_season(tx: Transaction, season_id: int, limit: int | None = None) -> list[Standing]:
    return ranked(tx.rows(_OF_SEASONS, seasons=[season_id], limit=cut_at(limit)))


def of_month(
    tx: Transaction, game: str, month: date | None = None, limit: int | None = None
) -> list[Standing]:
    """Reads this season or a past month. If that had several, each player has their best."""
    ids = seasons.of_month(tx, game, month or tx.today)
    enough = cut_at(limit and limit * len(ids))  # as a player may have a row in each
    return ranked(_best_of_each(tx.rows(_OF_SEASONS, seasons=ids, limit=enough)))[:limit]


def whole_of_seasons(tx: Transaction, ids: list[int]) -> Iterator[Standing]:
    """Streams the whole table of these seasons. Read it within the transaction."""
    return _ranking(_best_of_each(tx.stream(_rows(SeasonTotal).where(_IN_SEASONS), seasons=ids)))


class Leaders(NamedTuple):
    """These players share a season's first place. There are none until somebody has scored."""

    first: tuple[Standing, ...] = ()  # by name, and no more than a screen could show
    in_all: int = 0


_IN_SEASON = SeasonTotal.season_id == bindparam("season")
_TOP = (
    select(SeasonTotal.points)
    .where(_IN_SEASON, is_listed(SeasonTotal.account_id))
    .order_by(SeasonTotal.points.desc())
    .limit(1)
)
_LEVEL = _rows(SeasonTotal).where(_IN_SEASON, SeasonTotal.points == bindparam("points"))
_FIRST_LEVEL = _LEVEL.limit(bindparam("limit", type_=Integer))
_HOW_MANY_LEVEL = _LEVEL.with_only_columns(func.count()).order_by(None)


def leaders(tx: Transaction, game: str, limit: int = 20) -> Leaders:
    season = seasons.current(tx, game)
    if not season or (points := tx.value(_TOP, season=season.id) or 0) <= 0:
        return Leaders()
    level = {"season": season.id, "points": points}
    first = tuple(ranked(tx.rows(_FIRST_LEVEL, limit=limit, **level)))
    return Leaders(first, len(first) if len(first) < limit else tx.row(_HOW_MANY_LEVEL, **level)[0])


def own_of_month(tx: Transaction, game: str, month: date, account_id: int) -> Standing | None:
    """Gives one player's line of `of_month`, however far down it is."""
    ids = seasons.of_month(tx, game, month)
    if not (lines := ranked(tx.rows(_OWN_OF_SEASONS, seasons=ids, account=account_id))):
        return None
    (ahead,) = tx.row(_AHEAD_IN_SEASONS, seasons=ids, points=lines[0].points)
    return replace(lines[0], rank=ahead + 1)


_DAY_COLUMNS = (DayTotal.day, DayTotal.made_up)
_THE_DAY = [DAYS_ON_SHOW, DayTotal.day == bindparam("day")]
# Naming both values lets the index be used for the points that follow them.
_MADE_UP_OR_NOT = [*_THE_DAY, DayTotal.made_up.in_([false(), true()])]
_OF_DAY = _best(DayTotal, _MADE_UP_OR_NOT, *_DAY_COLUMNS)
_DAY_ROWS = _rows(DayTotal, *_DAY_COLUMNS).where(*_THE_DAY)
_OWN_OF_DAY = _DAY_ROWS.where(DayTotal.account_id == bindparam("account"))
_AHEAD_ON_DAY = select(func.count()).where(
    *_MADE_UP_OR_NOT,
    DayTotal.points > bindparam("points"),
    is_listed(DayTotal.account_id),
)
_ON_THE_DAY = _DAY_ROWS.where(DayTotal.made_up == false())
_LEADER = _ON_THE_DAY.where(DayTotal.points > 0).limit(1)
_LEVEL_WITH = _ON_THE_DAY.where(DayTotal.points == bindparam("points")).limit(
    bindparam("limit", type_=Integer)
)


def of_day(tx: Transaction, game: str, day: date, limit: int | None = None) -> list[Standing]:
    return ranked(tx.rows(_OF_DAY, game=game, day=day, limit=cut_at(limit)))


def whole_of_day(tx: Transaction, game: str, day: date) -> Iterator[Standing]:
    return _ranking(tx.stream(_DAY_ROWS, game=game, day=day))


def own_of_day(tx: Transaction, game: str, day: date, account_id: int) -> Standing | None:
    """Gives one player's line of `of_day`, however far down it is."""
    if not (lines := ranked(tx.rows(_OWN_OF_DAY, game=game, day=day, account=account_id))):
        return None
    (ahead,) = tx.row(_AHEAD_ON_DAY, game=game, day=day, points=lines[0].points)
    return replace(lines[0], rank=ahead + 1)


def leader_of_day(tx: Transaction, game: str, day: date) -> Standing | None:
    """Gives the best of those who played on the day itself, if anybody scored."""
    return next(iter(ranked(tx.rows(_LEADER, game=game, day=day))), None)


def champions_of_day(
    tx: Transaction, game: str, day: date, limit: int | None = None
) -> list[Standing]:
    """Lists all who share the top score among those who played on the day itself."""
    if leader := leader_of_day(tx, game, day):
        level = {"game": game, "day": day, "points": leader.points, "limit": cut_at(limit)}
        return ranked(tx.rows(_LEVEL_WITH, **level))
    return []


def champions(tx: Transaction, game: str, month: date | None = None) -> list[Standing]:
    """Lists each day's champions, in order of day."""
    days = days_of(month or tx.today)
    return [champion for day in days for champion in champions_of_day(tx, game, day)]


_ITS_MONTH = select(Season.month).where(Season.id == SeasonTotal.season_id)
_RECORDS = _best(SeasonTotal, [_IN_SEASONS], _ITS_MONTH.scalar_subquery())


def all_time(tx: Transaction, game: str, limit: int = 10) -> list[Standing]:
    """Lists the best totals ever made in one season. A player can hold several."""
    rows = tx.rows(_RECORDS, seasons=seasons.on_show(tx, game), limit=cut_at(limit))
    return [record for record in ranked(rows) if record.points]
