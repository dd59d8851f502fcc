"""Games are set side by side in pairs, so that a BBS shows them all on one screen."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from textwrap import wrap

from carddoor.plaintext import fit, width
from carddoor.reports.bulletin import Bulletin
from carddoor.reports.columns import WIDTH, brief, shorten, widths, without_extras
from carddoor.reports.rendering import poster
from carddoor.reports.rendering.pixels import Ink
from carddoor.reports.rendering.poster import InkedText, Row
from carddoor.reports.sheet import NAME_COLUMN, Sheet

SCREEN_ROWS = 23  # and one for the BBS's prompt

_HALF = (WIDTH - 1) // 2
_INSIDE = _HALF - 2


def rows(bulletin: Bulletin, *, one_screen: bool) -> list[Row]:
    """Gives coloured rows of exactly WIDTH columns. The picture gives way to the scores."""
    sheets = bulletin.sheets
    pairs = [sheets[first : first + 2] for first in range(0, len(sheets), 2)]
    page = list(poster.caption_bar(sheets[0]))
    for at, pair in enumerate(pairs):
        page += [[]] if at else []
        page += _side_by_side(pair, _table, _highlights)
    page.append(poster.signature(bulletin))
    if one_screen and len(pairs) > 1 and len(page) > SCREEN_ROWS:
        page = _condensed(bulletin, pairs)
    picture = poster.masthead(bulletin.title)
    if len(picture) + len(page) <= SCREEN_ROWS or len(page) > SCREEN_ROWS:
        page = picture + page
    return [poster.padded(row, WIDTH) for row in page]


def _condensed(bulletin: Bulletin, pairs: Sequence[Sequence[Sheet]]) -> list[Row]:
    """The scores have first claim on the screen, then the signature, and then the highlights."""
    page = list(poster.caption_bar(bulletin.sheets[0]))
    scores = partial(_scores, max(2, (SCREEN_ROWS - len(page)) // len(pairs) - 1))
    body = [row for pair in pairs for row in _side_by_side(pair, scores, _highlights)]
    if len(page) + len(body) >= SCREEN_ROWS:
        body = [row for pair in pairs for row in _side_by_side(pair, scores)]
    page += body
    return [*page, poster.signature(bulletin)] if len(page) < SCREEN_ROWS else page


def _side_by_side(
    sheets: Sequence[Sheet], *parts: Callable[[Sheet], Iterator[Row]]
) -> Iterator[Row]:
    if not all(map(_fits_whole, sheets)):
        sheets = list(map(without_extras, sheets))
    for part in parts:
        for left, *right in zip_longest(*map(part, sheets), fillvalue=Row()):
            yield [*poster.padded(left, _HALF + 1), *(right[0] if right else [])]


def _scores(most: int, sheet: Sheet) -> Iterator[Row]:
    """Gives the game's title and at most so many rows, of the essential columns alone."""
    yield _rule(InkedText(sheet.game.title.upper(), Ink.YELLOW), "═", Ink.BROWN)
    lines = (sheet := without_extras(sheet)).lines
    if not lines:
        yield from (_centred(line, Ink.WHITE) for line in wrap(sheet.empty, _INSIDE)[:most])
        return
    if len(lines) > most:  # In a diary, the latest lines are the news.
        lines = lines[1 - most :] if sheet.is_diary else lines[: most - 1]
    _, *body = poster.table(replace(sheet, lines=lines), _INSIDE, gap=1)
    yield from body
    if left_out := len(sheet.lines) - len(lines):
        yield _centred(f"and {left_out} more", Ink.CYAN)


def _fits_whole(sheet: Sheet) -> bool:
    return widths(sheet, _INSIDE, 1)[NAME_COLUMN] == widths(sheet, 2 * WIDTH, 1)[NAME_COLUMN]


def _table(sheet: Sheet) -> Iterator[Row]:
    yield _rule(InkedText(sheet.game.title.upper(), Ink.YELLOW), "═", Ink.BROWN)
    if sheet.lines:
        yield from poster.table(sheet, _INSIDE, gap=1)
    else:
        yield from ([], *(_centred(line, Ink.WHITE) for line in wrap(sheet.empty, 24)), [])


def _highlights(sheet: Sheet) -> Iterator[Row]:
    for label, text, standing in sheet.highlights:
        yield _rule(InkedText(label, Ink.BRIGHT_CYAN), "─", Ink.BLUE)
        yield _centred(brief(text, _INSIDE), Ink.WHITE if standing else Ink.GREY)
    yield from (_centred(line, Ink.CYAN) for line in wrap(sheet.footnote, _INSIDE))


def _centred(text: str, ink: Ink) -> Row:
    return [InkedText(fit(shorten(text, _INSIDE), _HALF, "centre"), ink)]


def _rule(title: InkedText, stroke: str, ink: Ink) -> Row:
    text = f" {shorten(title.text, _INSIDE - 2)} "
    before, after = (spare := _INSIDE - width(text)) // 2, spare - spare // 2
    return [
        InkedText(" " + stroke * before, ink),
        title._replace(text=text),
        InkedText(stroke * after, ink),
    ]
