"""Two games side by side in character cells, so that a BBS shows both on one screen."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap

from carddoor.plaintext import fit, width
from carddoor.reports.bulletin import Bulletin
from carddoor.reports.columns import WIDTH, brief, shorten, widths, without_extras
from carddoor.reports.rendering import poster
from carddoor.reports.rendering.pixels import Ink
from carddoor.reports.rendering.poster import Row, Span
from carddoor.reports.sheet import NAME_COLUMN, Sheet

SCREEN_ROWS = 23  # and one for the BBS's prompt

_HALF = (WIDTH - 1) // 2
_INSIDE = _HALF - 2


def rows(bulletin: Bulletin) -> list[Row]:
    """In colour, each exactly WIDTH columns. The picture gives way to the scores."""
    sheets = bulletin.sheets
    page = list(poster.caption_bar(sheets[0]))
    for first in range(0, len(sheets), 2):
        page += [[]] if first else []
        page += _pair(sheets[first : first + 2])
    page.append(poster.signature(bulletin))
    picture = poster.masthead(bulletin.title)
    if len(picture) + len(page) <= SCREEN_ROWS or len(page) > SCREEN_ROWS:
        page = picture + page
    return [poster.padded(row, WIDTH) for row in page]


def _pair(sheets: Sequence[Sheet]) -> Iterator[Row]:
    if not all(map(_fits_whole, sheets)):
        sheets = list(map(without_extras, sheets))
    for part in (_table, _highlights):
        for left, *right in zip_longest(*map(part, sheets), fillvalue=Row()):
            yield [*poster.padded(left, _HALF + 1), *(right[0] if right else [])]


def _fits_whole(sheet: Sheet) -> bool:
    return widths(sheet, _INSIDE, 1)[NAME_COLUMN] == widths(sheet, 2 * WIDTH, 1)[NAME_COLUMN]


def _table(sheet: Sheet) -> Iterator[Row]:
    yield _rule(Span(sheet.game.title.upper(), Ink.YELLOW), "═", Ink.BROWN)
    if sheet.lines:
        yield from poster.table(sheet, _INSIDE, gap=1)
    else:
        yield from ([], *(_centred(line, Ink.WHITE) for line in wrap(sheet.empty, 24)), [])


def _highlights(sheet: Sheet) -> Iterator[Row]:
    for label, text, standing in sheet.highlights:
        yield _rule(Span(label, Ink.BRIGHT_CYAN), "─", Ink.BLUE)
        yield _centred(brief(text, _INSIDE), Ink.WHITE if standing else Ink.GREY)
    yield from (_centred(line, Ink.CYAN) for line in wrap(sheet.footnote, _INSIDE))


def _centred(text: str, ink: Ink) -> Row:
    return [Span(fit(shorten(text, _INSIDE), _HALF, "centre"), ink)]


def _rule(title: Span, stroke: str, ink: Ink) -> Row:
    text = f" {shorten(title.text, _INSIDE - 2)} "
    before, after = (spare := _INSIDE - width(text)) // 2, spare - spare // 2
    return [Span(" " + stroke * before, ink), title._replace(text=text), Span(stroke * after, ink)]
