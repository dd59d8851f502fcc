"""This module sets a sheet out as undecorated lines, for `ssh HOST scores`."""

from carddoor.reports.columns import WIDTH, fitted, shorten, widths
from carddoor.reports.sheet import Sheet

_GAP = "  "


def lines(sheet: Sheet) -> list[str]:
    text = [f"{sheet.game.title} - {sheet.title} - {sheet.period}"]
    text += [f"{each.label}: {each.text}" for each in sheet.highlights]
    text += ["", *(_table(sheet) if sheet.lines else [sheet.empty])]
    if sheet.footnote:
        text += ["", sheet.footnote]
    return [shorten(line, WIDTH) for line in text]


def _table(sheet: Sheet) -> list[str]:
    sizes = widths(sheet, WIDTH, len(_GAP))

    def row(cells: tuple[str, ...]) -> str:
        return _GAP.join(fitted(sheet, cells, sizes)).rstrip()

    table = [row(tuple(column.heading for column in sheet.columns))]
    table += [row(line.cells) for line in sheet.lines]
    return [*table, "", row(sheet.own.cells)] if sheet.own else table
