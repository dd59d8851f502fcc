"""This module fits a sheet's table into a fixed number of character cells."""

import re
from dataclasses import replace
from itertools import compress

from carddoor.plaintext import cut, fit, width
from carddoor.reports.sheet import NAME_COLUMN, Sheet, SheetLine

WIDTH = 79  # some terminals wrap as soon as the 80th column is written

_CUT = "..."


def clipped(text: str, columns: int) -> str:
    """Cuts the end off a text that is too wide, and shows that it goes on."""
    return text if width(text) <= columns else f"{cut(text, columns - 1).rstrip(' ,')}…"


def shorten(text: str, columns: int) -> str:
    """Cuts from the middle, since it is the end that tells `Bob (north)` from `Bob (south)`."""
    if width(text) <= columns:
        return text
    room = max(0, columns - len(_CUT))
    start = len(text)
    while width(text[start - 1 :]) <= room // 2:
        start -= 1
    while start < len(text) and not width(text[start]):  # an accent that has lost its letter
        start += 1
    tail = text[start:]
    return fit(text, room - width(tail)).rstrip() + _CUT[:columns] + tail.lstrip()


def brief(highlight: str, columns: int) -> str:
    """Shortens a highlight, by dropping its month before any part of a name."""
    if width(highlight) > columns:
        highlight = re.sub(r", [A-Z][a-z]+ \d{4}$", "", highlight)
    return shorten(highlight, columns)


def widths(sheet: Sheet, room: int, gap: int, *, stretch: bool = False) -> list[int]:
    """Gives each column's width. The names give way, or with `stretch` also take what is spare."""
    rows = [tuple(column.heading for column in sheet.columns)]
    rows += [line.cells for line in (*sheet.lines, sheet.own) if line]
    sizes = [max(map(width, cells)) for cells in zip(*rows, strict=True)]
    spare = room - sum(sizes) - gap * (len(sizes) - 1)
    sizes[NAME_COLUMN] += spare if stretch else min(0, spare)
    return sizes


def fitted(sheet: Sheet, cells: tuple[str, ...], sizes: list[int]) -> list[str]:
    return [
        fit(shorten(cell, size), size, column.align)
        for cell, size, column in zip(cells, sizes, sheet.columns, strict=True)
    ]


def without_extras(sheet: Sheet) -> Sheet:
    """Gives the sheet with only its essential columns."""
    kept = [column.essential for column in sheet.columns]

    def narrowed(line: SheetLine) -> SheetLine:
        return line._replace(cells=tuple(compress(line.cells, kept)))

    return replace(
        sheet,
        columns=tuple(compress(sheet.columns, kept)),
        lines=tuple(map(narrowed, sheet.lines)),
        own=narrowed(sheet.own) if sheet.own else None,
    )
