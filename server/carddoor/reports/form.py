"""This is the sheet of form, which counts each day's first three games."""

from carddoor.domain.scores import form
from carddoor.domain.scores.form import DAYS_TO_QUALIFY
from carddoor.domain.scores.standings import Standing
from carddoor.domain.transaction import Transaction
from carddoor.plaintext import plural
from carddoor.reports.highlights import Highlight, best
from carddoor.reports.sheet import (
    PLAYER,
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


def _gather(asked: SheetRequest, tx: Transaction) -> Sheet:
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
        tuple(map(_line, table[:rows])),
        _line(own) if own else None,
        f"Nobody {enough}." if asked.is_over else f"Nobody has {enough} yet.",
        f"Average of each day's first 3 {asked.game.unit}s." if table else "",
        footnote_is_read=True,
        facts=lambda row: [f"form {row.points:,}", plural(row.days, "day")],
        extras=lambda row: {"form": row.points, "days": row.days},
    )


def _line(row: Standing) -> SheetLine:
    return line_of(row, f"{row.days:,}", *tally(row))


_TAB = Tab(7, "Form", "f", "form, which counts each day's first three games")
KIND = SheetKind("form", _gather, _TAB, "month", by_season=True)
