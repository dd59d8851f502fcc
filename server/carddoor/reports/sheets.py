"""Gathering each kind of score table."""

from dataclasses import replace
from datetime import date

from carddoor.config.values import BulletinKind
from carddoor.domain.accounts.boards import Board
from carddoor.domain.clock import month_before, month_of
from carddoor.domain.scores import narrowing, season_list, standings
from carddoor.domain.scores.standings import Standing
from carddoor.domain.transaction import Transaction
from carddoor.features.daily import daily
from carddoor.features.matches.duels import ratings
from carddoor.plaintext import plural, printable
from carddoor.reports import form, league
from carddoor.reports.highlights import (
    ENOUGH_TO_SEE_A_TIE,
    Highlight,
    best,
    month_best,
    most_days,
    nobody,
    record,
)
from carddoor.reports.sheet import PLAYER, POINTS, RANK, Column, Sheet, SheetLine
from carddoor.reports.wording import day_name, month_name, season_name, short_day
from carddoor.sdk import AnySpec

BY_MONTH: tuple[BulletinKind, ...] = ("top-ten", "last-month", "champions", "league", "form")
BY_SEASON: tuple[BulletinKind, ...] = ("top-ten", "last-month", "league", "form")
BY_DAY: tuple[BulletinKind, ...] = ("daily", "daily-deal")

MADE_UP_MARK = "*"

_WON = Column("Won", "right", essential=False)
_TALLY = (Column("Played", "right", essential=False), _WON)


def gather(
    tx: Transaction,
    game: AnySpec,
    kind: BulletinKind = "top-ten",
    *,
    month: date | None = None,
    day: date | None = None,
    rows: int = 10,
    viewer_id: int | None = None,
    board: Board | None = None,
) -> Sheet:
    """`month` is for the kinds in BY_MONTH and `day` for those in BY_DAY; the rest ignore them.

    `champions` lists its whole month whatever `rows` is. Neither it nor `all-time` has an `own`
    line, since a player has no one place in them. `board` narrows any but the league.
    """
    if board and kind != "league":
        own = narrowing.to(tx, board)
        sheet = gather(own, game, kind, month=month, day=day, rows=rows, viewer_id=viewer_id)
        return league.of_board(sheet, board)
    match kind:
        case "top-ten":
            return _top_ten(tx, game, month_of(month or tx.today), rows, viewer_id)
        case "last-month":
            month = month_of(month or month_before(tx.today))
            return _last_month(tx, game, month, rows, viewer_id)
        case "form":
            return form.of_month(tx, game, month_of(month or tx.today), rows, viewer_id)
        case "daily":
            return _daily(tx, game, day or tx.today, rows, viewer_id)
        case "champions":
            return _champions(tx, game, month_of(month or tx.today))
        case "league":
            return league.of_month(tx, game, month_of(month or tx.today), rows, viewer_id)
        case "all-time":
            return _all_time(tx, game, rows)
        case "daily-deal":
            return _daily_deal(tx, game, day or tx.today, rows, viewer_id)
        case "ratings":
            return _ratings(tx, game, rows, viewer_id)


def _top_ten(
    tx: Transaction, game: AnySpec, month: date, rows: int, viewer_id: int | None
) -> Sheet:
    table = standings.of_month(tx, game.key, month, rows)
    own = None
    if viewer_id is not None and all(row.account_id != viewer_id for row in table):
        own = standings.own_of_month(tx, game.key, month, viewer_id)
    current = month == month_of(tx.today)
    before = month_best(tx, game, month_before(month)) if month > date.min else []
    return Sheet(
        game,
        "top-ten",
        _top(rows),
        month_name(month),
        (
            record(tx, game),
            best("Last month" if current else "Month before", before, over=True),
        ),
        (RANK, PLAYER, POINTS, *_TALLY),
        tuple(_line(row, *_tally(row)) for row in table),
        _line(own, *_tally(own)) if own else None,
        f"No scores yet. One {game.unit} takes the lead." if current else "Nobody played.",
        when=month,
    )


def _last_month(
    tx: Transaction, game: AnySpec, month: date, rows: int, viewer_id: int | None
) -> Sheet:
    sheet = _top_ten(tx, game, month, rows, viewer_id)
    over = month < month_of(tx.today)
    leaders = month_best(tx, game, month)
    winner = best("Winner" if over else "Leader", leaders, dated=False, over=over)
    title = "Last month" if month == month_before(tx.today) else "Final table"
    return replace(
        sheet,
        kind="last-month",
        title=title if over else "Table so far",
        highlights=(winner, sheet.highlights[0]),
    )


def of_season(
    tx: Transaction, game: AnySpec, kind: BulletinKind, season: season_list.ListedSeason, rows: int
) -> Sheet:
    """`kind` is one of BY_SEASON."""
    if kind == "league":
        return league.of_season(tx, game, season, rows)
    if kind == "form":
        return form.of_season(tx, game, season, rows)
    over, period = season.last_day is not None, season_name(season.first_day, season.last_day)
    table = standings.of_season(tx, season.id, max(rows, ENOUGH_TO_SEE_A_TIE))
    final = "Final table" if over else "Table so far"
    return Sheet(
        game,
        kind,
        _top(rows) if kind == "top-ten" else final,
        period,
        (best("Winner" if over else "Leader", table, over=over), record(tx, game)),
        (RANK, PLAYER, POINTS, *_TALLY),
        tuple(_line(row, *_tally(row)) for row in table[:rows]),
        None,
        "Nobody played." if over else f"No scores yet. One {game.unit} takes the lead.",
        when=month_of(season.first_day),
        season=season.id,
    )


def _top(rows: int) -> str:
    return "Top ten" if rows == 10 else f"Top {rows}"


def _daily(tx: Transaction, game: AnySpec, day: date, rows: int, viewer_id: int | None) -> Sheet:
    shown = standings.of_day(tx, game.key, day, rows)
    own = None
    if viewer_id is not None and _is_outside(shown, viewer_id):
        own = standings.own_of_day(tx, game.key, day, viewer_id)
    marked = any(row and row.made_up for row in (*shown, own))
    over = day < tx.today

    def line(row: Standing) -> SheetLine:
        mark = [MADE_UP_MARK if row.made_up else ""] if marked else []
        return _line(row, *mark, *_tally(row))

    on_the_day = standings.champions_of_day(tx, game.key, day, ENOUGH_TO_SEE_A_TIE)
    return Sheet(
        game,
        "daily",
        "Daily scores",
        day_name(day),
        (best("Champion" if over else "Leader", on_the_day, dated=False, over=over),),
        (RANK, PLAYER, POINTS, *([Column("", "left")] if marked else []), *_TALLY),
        tuple(map(line, shown)),
        line(own) if own else None,
        "Nobody played." if over else f"No scores yet. One {game.unit} takes the lead.",
        f"{MADE_UP_MARK} Made up later: cannot win the day." if marked else "",
        when=day,
    )


def _champions(tx: Transaction, game: AnySpec, month: date) -> Sheet:
    table, over = standings.champions(tx, game.key, month), month < month_of(tx.today)
    current = month == month_of(tx.today)
    return Sheet(
        game,
        "champions",
        "Daily champions",
        month_name(month),
        (most_days(table, over), best("Best day", table, dated=False, over=over)),
        (Column("Day", "left"), Column("Champion", "left"), POINTS, *_TALLY),
        tuple(_line(row, *_tally(row), first=short_day(row.when or month)) for row in table),
        None,
        "No champion yet. Today is there to be won." if current else "Nobody scored.",
        "Today's title is open until midnight." if table and table[-1].when == tx.today else "",
        when=month,
    )


def _all_time(tx: Transaction, game: AnySpec, rows: int) -> Sheet:
    table = standings.all_time(tx, game.key, rows)
    leaders = month_best(tx, game, month_of(tx.today))
    return Sheet(
        game,
        "all-time",
        "All-time highs",
        "Best monthly totals",
        (record(tx, game), best("This month", leaders, dated=False)),
        (RANK, PLAYER, POINTS, Column("Month", "right"), *_TALLY),
        tuple(_line(row, f"{row.when:%b %Y}", *_tally(row)) for row in table),
        None,
        "No records yet. The first score sets one.",
    )


def _daily_deal(
    tx: Transaction, game: AnySpec, day: date, rows: int, viewer_id: int | None
) -> Sheet:
    table = daily.table(tx, game.key, day, max(rows, ENOUGH_TO_SEE_A_TIE))
    shown, own = table[:rows], None
    if viewer_id is not None and _is_outside(shown, viewer_id):
        own = daily.own_line(tx, game.key, day, viewer_id)
    listed = [row.account_id for row in (*shown, own) if row]
    streaks = {player: daily.streak(tx, player, game.key, day) for player in listed}
    players, wins = daily.turnout(tx, game.key, day)
    over = day < tx.today
    turnout = f"{plural(players, 'player')}, {plural(wins, 'win')}" if table else nobody(over)

    tie_break = [Column(game.tie_break_label, "right")] * any(row.tie_break for row in table)

    def line(row: Standing) -> SheetLine:
        parted_by = [f"{abs(row.tie_break):,}" if row.won or row.tie_break else ""] * len(tie_break)
        return _line(row, *parted_by, "yes" if row.won else "no", f"{streaks[row.account_id]:,}")

    return Sheet(
        game,
        "daily-deal",
        "Daily deal",
        day_name(day),
        (best("Best score", table, dated=False, over=over), Highlight("Finished", turnout, None)),
        (RANK, PLAYER, POINTS, *tie_break, _WON, Column("Streak", "right")),
        tuple(map(line, shown)),
        line(own) if own else None,
        "Nobody played." if over else "Nobody has finished today's deal yet.",
        "Streak: daily deals played on days in a row." if table else "",
        when=day,
        streaks=streaks,
    )


def _ratings(tx: Transaction, game: AnySpec, rows: int, viewer_id: int | None) -> Sheet:
    table, own = ratings.top(tx, game.key, rows, viewer_id)
    marked = any(row and row.provisional for row in (*table[:rows], own))

    def line(row: Standing) -> SheetLine:
        mark = ["?" if row.provisional else ""] if marked else []
        return _line(row, *mark, *_tally(row))

    is_rated = game.duels == "rated"
    return Sheet(
        game,
        "ratings",
        "Duel ratings",
        "The ladder",
        (best("Top rating", table, over=not is_rated),),
        (RANK, PLAYER, Column("Rating", "right"), *[Column("", "left")] * marked, *_TALLY),
        tuple(map(line, table[:rows])),
        line(own) if own else None,
        "No rated duel yet. Be the first." if is_rated else "This game is not rated.",
        f"? Provisional: under {ratings.PROVISIONAL} duels, or none in {ratings.IDLE.days} days."
        * marked,
    )


def _is_outside(table: list[Standing], viewer_id: int) -> bool:
    return all(row.account_id != viewer_id for row in table)


def _line(row: Standing, *rest: str, first: str = "") -> SheetLine:
    return SheetLine((first or str(row.rank), printable(row.user), f"{row.points:,}", *rest), row)


def _tally(row: Standing) -> tuple[str, str]:
    return f"{row.played:,}", f"{row.won:,}"
