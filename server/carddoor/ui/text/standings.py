"""Reads out a score sheet with a sentence for each player, where a screen has columns."""

from carddoor.domain.scores.standings import Standing
from carddoor.reports import points
from carddoor.reports.sheet import Sheet
from carddoor.sdk import words


def read(sheet: Sheet, viewer_id: int | None) -> list[str]:
    lines = [
        f"{sheet.game.title}. {sheet.title}. {sheet.period}.",
        *(f"{each.label}: {each.text}." for each in sheet.highlights),
        *(_sentence(sheet, row, viewer_id) for row in rows(sheet)),
        "" if sheet.lines else sheet.empty,
        sheet.footnote * sheet.footnote_is_read,
    ]
    return list(filter(None, lines))


def rows(sheet: Sheet) -> list[Standing]:
    return [line.standing for line in (*sheet.lines, sheet.own) if line]


def _sentence(sheet: Sheet, row: Standing, viewer_id: int | None) -> str:
    lead = words.day(row.when) if sheet.is_diary and row.when else f"Rank {row.rank:,}"
    own = " (your board)" if sheet.kind.of_boards else " (you)"
    facts = sheet.facts(row) if sheet.facts else points.facts(sheet.game, row)
    name = row.user + own * (row.account_id == viewer_id)
    return f"{lead}: {', '.join([name, *filter(None, facts)])}."
