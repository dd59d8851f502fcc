"""The league's sheet, and any other narrowed to one board."""

from dataclasses import replace
from datetime import date

from carddoor.domain.accounts import boards
from carddoor.domain.accounts.boards import Board
from carddoor.domain.clock import days_of
from carddoor.domain.play import seasons
from carddoor.domain.scores import season_list
from carddoor.domain.scores.standings import Standing
from carddoor.domain.transaction import Transaction
from carddoor.features.league import league
from carddoor.features.league.league import Team
from carddoor.plaintext import printable
from carddoor.reports.highlights import best
from carddoor.reports.sheet import POINTS, RANK, Column, Sheet, SheetLine
from carddoor.reports.wording import month_name, season_name
from carddoor.sdk import AnySpec

_PARTS = (Column(heading, "right", essential=False) for heading in ("1st", "2nd", "3rd", "Players"))
_COLUMNS = (RANK, Column("Board", "left"), POINTS, *_PARTS)


def of_month(
    tx: Transaction, game: AnySpec, month: date, rows: int, viewer_id: int | None
) -> Sheet:
    last_day = days_of(month)[-1]
    table = league.table(tx, seasons.of_month(tx, game.key, month), last_day)
    if own := boards.of_account(tx, viewer_id):
        # A viewer's line is shown apart, and their board's is theirs.
        table = [
            (replace(row, account_id=viewer_id or 0) if team.board.id == own.id else row, team)
            for row, team in table
        ]
    sheet = _sheet(game, table, rows, month_name(month), over=last_day < tx.today)
    outside = (_line(row, team) for row, team in table[rows:] if row.account_id == viewer_id)
    return replace(sheet, own=next(outside, None), when=month)


def of_season(tx: Transaction, game: AnySpec, season: season_list.ListedSeason, rows: int) -> Sheet:
    table = league.table(tx, [season.id], season.last_day or tx.today)
    period = season_name(season.first_day, season.last_day)
    sheet = _sheet(game, table, rows, period, over=season.last_day is not None)
    return replace(sheet, when=season.first_day.replace(day=1), season=season.id)


def _sheet(
    game: AnySpec, table: list[tuple[Standing, Team]], rows: int, period: str, over: bool
) -> Sheet:
    leader = best("Winner" if over else "Leader", [row for row, _ in table], over=over)
    players = [team.best[0] for _, team in table]
    highlights = (leader, best("Best player", players, over=over))
    return Sheet(
        game,
        "league",
        "League",
        period,
        highlights,
        _COLUMNS,
        tuple(_line(row, team) for row, team in table[:rows]),
        None,
        "No member board played." if over else "No member board has scored yet.",
        "A board has the points of its best three players." if table else "",
        teams={row.account_id: team for row, team in table},
    )


def _line(row: Standing, team: Team) -> SheetLine:
    parts = [f"{each.points:,}" for each in team.best] + ["-"] * (league.COUNTED - len(team.best))
    name = printable(f"{team.board.name} [{team.board.tag}]")
    return SheetLine((str(row.rank), name, f"{row.points:,}", *parts, f"{team.players:,}"), row)


def of_board(sheet: Sheet, board: Board | None) -> Sheet:
    """Says so, of a sheet that was gathered in a narrowed transaction."""
    return replace(sheet, title=f"{sheet.title} [{board.tag}]", board=board) if board else sheet
