"""This module lists the kinds of score table, and gathers a sheet of any of them."""

from dataclasses import replace
from datetime import date
from functools import cache

from carddoor.config.values import BulletinKind
from carddoor.domain.accounts.boards import Board
from carddoor.domain.clock import month_before, month_of
from carddoor.domain.scores import narrowing
from carddoor.domain.scores.season_list import ListedSeason
from carddoor.domain.transaction import Transaction
from carddoor.reports import points
from carddoor.reports.sheet import SHEETS, Sheet, SheetKind, SheetRequest
from carddoor.sdk import AnySpec


@cache
def kinds() -> dict[str, SheetKind]:
    return {kind.name: kind for kind in (*points.KINDS, *SHEETS, points.FORM)}


def gather(
    tx: Transaction,
    game: AnySpec,
    name: BulletinKind = "top-ten",
    *,
    month: date | None = None,
    day: date | None = None,
    season: ListedSeason | None = None,
    contest: int | None = None,
    rows: int = 10,
    viewer_id: int | None = None,
    board: Board | None = None,
) -> Sheet:
    """Gathers one game's sheet. A kind ignores a `month` or a `day` that it does not go by."""
    kind, today = kinds()[name], tx.today
    if season:
        when, is_over = month_of(season.first_day), season.last_day is not None
    elif kind.period == "month":
        when = month_of(month or (month_before(today) if name == "last-month" else today))
        is_over = when < month_of(today)
    else:
        when = day or today
        is_over = when < today
    asked = SheetRequest(game, kind, when, is_over, rows, viewer_id, season, contest, bool(board))
    if not board or kind.of_boards:
        return kind.gather(asked, tx)
    sheet = kind.gather(asked, narrowing.to(tx, board))
    return replace(sheet, title=f"{sheet.title} [{board.tag}]", board=board)


def implied_kind(day: date | None, contest: int | None) -> BulletinKind:
    """Gives the kind of a bulletin for which none was named."""
    return "daily" if day else "contest" if contest else "top-ten"


def misfit(name: BulletinKind, **periods: object) -> str | None:
    """Says why the `month`, `day`, `season` or `contest` given does not go with this kind."""
    for period in filter(periods.get, periods):
        suited = [
            kind.name
            for kind in kinds().values()
            if {"season": kind.by_season, "contest": kind.subject}.get(
                period, kind.period == period
            )
        ]
        if name not in suited:
            return f"--{period} does not apply to {name}, only to {', '.join(suited)}."
    return None
