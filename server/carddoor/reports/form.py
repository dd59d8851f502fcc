"""The form table, as a sheet."""

from dataclasses import replace
from datetime import date

from carddoor.domain.clock import month_of
from carddoor.domain.play import seasons
from carddoor.domain.scores import form, season_list
from carddoor.domain.scores.form import DAYS_TO_QUALIFY
from carddoor.domain.scores.standings import Standing
from carddoor.domain.transaction import Transaction
from carddoor.plaintext import printable
from carddoor.reports.highlights import Highlight, best
from carddoor.reports.sheet import PLAYER, RANK, Column, Sheet, SheetLine
from carddoor.reports.wording import month_name, season_name
from carddoor.sdk import AnySpec

_COLUMNS = (RANK, PLAYER, Column("Form", "right"), Column("Days", "right"))
_TALLY = (Column("Played", "right", essential=False), Column("Won", "right", essential=False))


def of_month(
    tx: Transaction, game: AnySpec, month: date, rows: int, viewer_id: int | None
) -> Sheet:
    ids, over = seasons.of_month(tx, game.key, month), month < month_of(tx.today)
    table = form.table(tx, ids)
    sheet = _sheet(game, table, rows, month, over)
    if own := next((row for row in table[rows:] if row.account_id == viewer_id), None):
        return replace(sheet, own=_line(own))
    so_far = form.own(tx, ids[0], viewer_id) if ids and viewer_id and not over else None
    if so_far and so_far.days < DAYS_TO_QUALIFY:
        progress = f"{so_far.points:,} after {so_far.days} of {DAYS_TO_QUALIFY} days"
        return replace(
            sheet, highlights=(*sheet.highlights, Highlight("Your form", progress, so_far))
        )
    return sheet


def of_season(tx: Transaction, game: AnySpec, season: season_list.ListedSeason, rows: int) -> Sheet:
    table, over = form.table(tx, [season.id]), season.last_day is not None
    sheet = _sheet(game, table, rows, month_of(season.first_day), over)
    return replace(sheet, period=season_name(season.first_day, season.last_day), season=season.id)


def _sheet(game: AnySpec, table: list[Standing], rows: int, month: date, over: bool) -> Sheet:
    enough = f"played on {DAYS_TO_QUALIFY} days"
    return Sheet(
        game,
        "form",
        "Form",
        month_name(month),
        (best("Best form", table, over=over),),
        (*_COLUMNS, *_TALLY),
        tuple(map(_line, table[:rows])),
        None,
        f"Nobody {enough}." if over else f"Nobody has {enough} yet.",
        f"Average of each day's first 3 {game.unit}s." if table else "",
        when=month,
    )


def _line(row: Standing) -> SheetLine:
    figures = (f"{figure:,}" for figure in (row.points, row.days, row.played, row.won))
    return SheetLine((str(row.rank), printable(row.user), *figures), row)
