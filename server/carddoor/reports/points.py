"""These are the sheets of the points that scored games earn, with those of form and of records."""

from dataclasses import replace
from datetime import date

from carddoor.domain.clock import month_before, month_of
from carddoor.domain.scores import form, standings
from carddoor.domain.scores.form import DAYS_TO_QUALIFY
from carddoor.domain.scores.standings import Standing
from carddoor.domain.transaction import Transaction
from carddoor.plaintext import plural
from carddoor.reports.highlights import (
    ENOUGH_TO_SEE_A_TIE,
    Highlight,
    best,
    month_best,
    most_days,
    record,
)
from carddoor.reports.sheet import (
    PLAYER,
    POINTS,
    RANK,
    TALLY,
    Column,
    Sheet,
    SheetKind,
    SheetLine,
    SheetRequest,
    Tab,
    line_of,
    tally,
)
from carddoor.reports.wording import month_name, short_day
from carddoor.sdk import AnySpec, words

MADE_UP_MARK = "*"


def facts(game: AnySpec, row: Standing) -> list[str]:
    """Gives what text mode says of a line, unless its sheet has words of its own."""
    played = plural(row.played, game.unit)
    return [words.points(row.points), played, f"{row.won:,} won", "made up later" * row.made_up]


def _top_ten(asked: SheetRequest, tx: Transaction) -> Sheet:
    game, month, rows, over = asked.game, asked.when, asked.rows, asked.is_over
    if asked.season:
        table = standings.of_season(tx, asked.season.id, max(rows, ENOUGH_TO_SEE_A_TIE))
        highlights = best("Winner" if over else "Leader", table, over=over), record(tx, game)
    else:
        table = standings.of_month(tx, game.key, month, rows)
        before = month_best(tx, game, month_before(month)) if month > date.min else []
        label = "Last month" if month == month_of(tx.today) else "Month before"
        highlights = record(tx, game), best(label, before, over=True)
    outsider = asked.outsider(table)
    own = standings.own_of_month(tx, game.key, month, outsider) if outsider else None
    return Sheet(
        asked,
        "Top ten" if rows == 10 else f"Top {rows}",
        asked.period,
        highlights,
        (RANK, PLAYER, POINTS, *TALLY),
        tuple(line_of(row, *tally(row)) for row in table[:rows]),
        line_of(own, *tally(own)) if own else None,
        _nobody_scored(asked),
    )


def _last_month(asked: SheetRequest, tx: Transaction) -> Sheet:
    over = asked.is_over
    sheet = replace(_top_ten(asked, tx), title="Final table" if over else "Table so far")
    if asked.season:
        return sheet
    leaders = month_best(tx, asked.game, asked.when)
    winner = best("Winner" if over else "Leader", leaders, dated=False, over=over)
    title = "Last month" if asked.when == month_before(tx.today) else sheet.title
    return replace(sheet, title=title, highlights=(winner, sheet.highlights[0]))


def _daily(asked: SheetRequest, tx: Transaction) -> Sheet:
    game, day, over = asked.game.key, asked.when, asked.is_over
    shown = standings.of_day(tx, game, day, asked.rows)
    outsider = asked.outsider(shown)
    own = standings.own_of_day(tx, game, day, outsider) if outsider else None
    marked = any(row and row.made_up for row in (*shown, own))

    def line(row: Standing) -> SheetLine:
        return line_of(row, *[MADE_UP_MARK * row.made_up] * marked, *tally(row))

    on_the_day = standings.champions_of_day(tx, game, day, ENOUGH_TO_SEE_A_TIE)
    return Sheet(
        asked,
        "Daily scores",
        asked.period,
        (best("Champion" if over else "Leader", on_the_day, dated=False, over=over),),
        (RANK, PLAYER, POINTS, *[Column("", "left")] * marked, *TALLY),
        tuple(map(line, shown)),
        line(own) if own else None,
        _nobody_scored(asked),
        f"{MADE_UP_MARK} Made up later: cannot win the day." * marked,
        extras=lambda row: {"made_up": row.made_up},
    )


def _nobody_scored(asked: SheetRequest) -> str:
    invitation = f"No scores yet. One {asked.game.unit} takes the lead."
    return "Nobody played." if asked.is_over else invitation


def _champions(asked: SheetRequest, tx: Transaction) -> Sheet:
    """Lists the whole month, however few rows were asked for."""
    month, over = asked.when, asked.is_over
    table = standings.champions(tx, asked.game.key, month)
    return Sheet(
        asked,
        "Daily champions",
        asked.period,
        (most_days(table, over), best("Best day", table, dated=False, over=over)),
        (Column("Day", "left"), Column("Champion", "left"), POINTS, *TALLY),
        tuple(line_of(row, *tally(row), first=short_day(row.when or month)) for row in table),
        None,
        "Nobody scored." if over else "No champion yet. Today is there to be won.",
        "Today's title is open until midnight." if table and table[-1].when == tx.today else "",
        footnote_is_read=True,
        extras=lambda row: {"day": f"{row.when:%Y-%m-%d}"},
        is_diary=True,
    )


def _all_time(asked: SheetRequest, tx: Transaction) -> Sheet:
    game, month = asked.game, month_of(tx.today)
    table = standings.all_time(tx, game.key, asked.rows)
    return Sheet(
        asked,
        "All-time highs",
        "Best monthly totals",
        (record(tx, game), best("This month", month_best(tx, game, month), dated=False)),
        (RANK, PLAYER, POINTS, Column("Month"), *TALLY),
        tuple(line_of(row, f"{row.when:%b %Y}", *tally(row)) for row in table),
        None,
        "No records yet. The first score sets one.",
        facts=lambda row: [*facts(game, row), f"in {month_name(row.when or month)}"],
        extras=lambda row: {"month": f"{row.when:%Y-%m}"},
    )


def _form(asked: SheetRequest, tx: Transaction) -> Sheet:
    ids, rows, viewer_id = asked.season_ids(tx), asked.rows, asked.viewer_id
    table = form.table(tx, ids)
    highlights = [best("Best form", table, over=asked.is_over)]
    so_far = form.own(tx, ids[0], viewer_id) if ids and viewer_id and not asked.is_over else None
    own = next((row for row in table[rows:] if row.account_id == viewer_id), None)
    if so_far and so_far.days < DAYS_TO_QUALIFY and not own:
        progress = f"{so_far.points:,} after {so_far.days} of {DAYS_TO_QUALIFY} days"
        highlights.append(Highlight("Your form", progress, so_far))
    enough = f"played on {DAYS_TO_QUALIFY} days"
    return Sheet(
        asked,
        "Form",
        asked.period,
        tuple(highlights),
        (RANK, PLAYER, Column("Form"), Column("Days"), *TALLY),
        tuple(map(_form_line, table[:rows])),
        _form_line(own) if own else None,
        f"Nobody {enough}." if asked.is_over else f"Nobody has {enough} yet.",
        f"Average of each day's first 3 {asked.game.unit}s." if table else "",
        footnote_is_read=True,
        facts=lambda row: [f"form {row.points:,}", plural(row.days, "day")],
        extras=lambda row: {"form": row.points, "days": row.days},
    )


def _form_line(row: Standing) -> SheetLine:
    return line_of(row, f"{row.days:,}", *tally(row))


_FORM_TAB = Tab(7, "Form", "f", "form, which counts each day's first three games")
FORM = SheetKind("form", _form, _FORM_TAB, "month", by_season=True)


KINDS = (
    SheetKind(
        "top-ten", _top_ten, Tab(1, "Top ten", "t", "this month's top ten"), "month", by_season=True
    ),
    SheetKind("last-month", _last_month, None, "month", by_season=True),
    SheetKind("daily", _daily, Tab(2, "By day", "d", "a day's scores"), "day"),
    SheetKind(
        "champions", _champions, Tab(3, "Champions", "c", "daily champions of the month"), "month"
    ),
    SheetKind("all-time", _all_time, Tab(4, "All-time", "a", "all-time highs")),
)
