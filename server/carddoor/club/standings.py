"""The score tables. Players that the sysop has unranked are in none of them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from sqlalchemy import bindparam, false, func, select
from sqlmodel import col

from carddoor.club import seasons
from carddoor.club.books import Books
from carddoor.club.clock import days_from, month_after, month_before, month_of
from carddoor.store.database import Query
from carddoor.store.tables import Account, DayTotal, Season, SeasonTotal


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

    def public(self) -> dict[str, Any]:
        """As `scores --json` prints it."""
        totals = {"points": self.points, "played": self.played, "won": self.won}
        return {"rank": self.rank, "user": self.user, **totals}


# Asked as "not among the unranked", so that a table is read in the order of its own index.
UNRANKED = select(col(Account.id)).where(col(Account.ranked) == false())


def _rows(table: type[SeasonTotal] | type[DayTotal], *extra: Any) -> Query:
    totals = (table.account_id, Account.handle, table.points, table.played, table.won)
    query: Query = select(*map(col, totals), *extra).select_from(table).join(Account)
    return query.where(col(table.account_id).not_in(UNRANKED.correlate(None))).order_by(
        col(table.points).desc(), col(Account.handle_key)
    )


def ranked(rows: Iterable[Any]) -> list[Standing]:
    """Number rows that come best first. Equal points share a rank, and the next is skipped."""
    table: list[Standing] = []
    for place, (account_id, user, points, played, won, *rest) in enumerate(rows, 1):
        # A game voided after a correction can take a total below zero.
        points, played, won = max(0, points), max(0, played), max(0, won)
        rank = table[-1].rank if table and table[-1].points == points else place
        table.append(Standing(rank, account_id, user, points, played, won, *rest))
    return table


def of_season(books: Books, season_id: int, limit: int | None = None) -> list[Standing]:
    query = _rows(SeasonTotal).where(col(SeasonTotal.season_id) == season_id)
    return ranked(books.run(query.limit(limit)))


def of_month(
    books: Books, game: str, month: date | None = None, limit: int | None = None
) -> list[Standing]:
    """This season, or a past month. If that had several, each player stands with their best."""
    ids = seasons.of_month(books, game, month or month_of(books.today))
    rows = [row for season_id in ids for row in of_season(books, season_id, limit)]
    best: dict[int, Standing] = {}
    for row in sorted(rows, key=lambda row: -row.points):
        best.setdefault(row.account_id, row)
    totals = [(r.account_id, r.user, r.points, r.played, r.won) for r in best.values()]
    return ranked(totals[:limit])


def own_of_month(books: Books, game: str, month: date, account_id: int) -> Standing | None:
    """One player's line of `of_month`, however far down."""
    in_month = col(SeasonTotal.season_id).in_(seasons.of_month(books, game, month))
    own = _rows(SeasonTotal).where(in_month, col(SeasonTotal.account_id) == account_id)
    if not (lines := ranked(books.run(own.limit(1)))):
        return None
    ahead = select(func.count(col(SeasonTotal.account_id).distinct())).where(
        in_month,
        col(SeasonTotal.points) > lines[0].points,
        col(SeasonTotal.account_id).not_in(UNRANKED),
    )
    return replace(lines[0], rank=books.run(ahead).scalar_one() + 1)


_OF_DAY = _rows(DayTotal, col(DayTotal.day), col(DayTotal.made_up)).where(
    col(DayTotal.game) == bindparam("game"), col(DayTotal.day) == bindparam("day")
)
_ON_THE_DAY = _OF_DAY.where(col(DayTotal.made_up) == false())
_LEADER = _ON_THE_DAY.limit(1)
_LEVEL_WITH = _ON_THE_DAY.where(col(DayTotal.points) == bindparam("points"))


def of_day(books: Books, game: str, day: date, limit: int | None = None) -> list[Standing]:
    return ranked(books.run(_OF_DAY.limit(limit), game=game, day=day))


def leader_of_day(books: Books, game: str, day: date) -> Standing | None:
    """The best of those who played on the day itself, if anybody scored."""
    rows = ranked(books.run(_LEADER, game=game, day=day))
    return rows[0] if rows and rows[0].points else None


def champions(books: Books, game: str, month: date | None = None) -> list[Standing]:
    """Each day's champion, in order of day. Equal points share the title."""
    month = month or month_of(books.today)
    table = []
    for day in days_from(month, month_after(month)):
        if leader := leader_of_day(books, game, day):
            table += ranked(books.run(_LEVEL_WITH, game=game, day=day, points=leader.points))
    return table


def all_time(books: Books, game: str, limit: int = 10) -> list[Standing]:
    """The best totals ever made in one season. A player can hold several."""
    shown = select(col(Season.month)).where(
        col(Season.id) == col(SeasonTotal.season_id), col(Season.put_away_by).is_(None)
    )
    month = shown.scalar_subquery()
    query = _rows(SeasonTotal, month).where(
        col(SeasonTotal.game) == game, col(SeasonTotal.points) > 0, month.is_not(None)
    )
    return ranked(books.run(query.limit(limit)))


@dataclass(frozen=True)
class Highs:
    all_time: Standing | None
    last_month: Standing | None


def highs(books: Books, game: str, month: date | None = None) -> Highs:
    """The all-time high, and the winner of the month before this one (or before `month`)."""
    before = month_before(month or books.today)
    winners = [replace(row, when=before) for row in of_month(books, game, before, 1) if row.points]
    return Highs(next(iter(all_time(books, game, 1)), None), next(iter(winners), None))
