"""A poster is a bulletin in character cells, for the ansi, utf8 and ascii formats."""

from collections.abc import Iterator
from itertools import zip_longest
from math import ceil
from typing import NamedTuple, TypeAlias

from carddoor.plaintext import width
from carddoor.reports.bulletin import Bulletin, medal, share
from carddoor.reports.columns import WIDTH, fitted, shorten, widths
from carddoor.reports.rendering import pixels
from carddoor.reports.rendering.pixels import Ink, Picture
from carddoor.reports.sheet import NAME_COLUMN, Sheet, SheetLine

_MARGIN = 1
_INSIDE = WIDTH - 2 * _MARGIN
_GAP = 2
_SHORTEST_BAR = 8

# By medal, from none.
NAME_INKS = (Ink.GREY, Ink.YELLOW, Ink.WHITE, Ink.WHITE)
BAR_INKS = (Ink.BLUE, Ink.YELLOW, Ink.GREY, Ink.BROWN)


class InkedText(NamedTuple):
    text: str
    ink: Ink = Ink.GREY
    paper: Ink = Ink.BLACK


Row: TypeAlias = list[InkedText]

_ORNAMENT = [
    InkedText("··", Ink.DARK_GREY),
    InkedText("─" * 22, Ink.BLUE),
    InkedText("─" * 12, Ink.BRIGHT_BLUE),
    InkedText(" · ", Ink.BROWN),
]
_RULE = [*_ORNAMENT, InkedText("■", Ink.YELLOW), *reversed(_ORNAMENT)]


def rows(bulletin: Bulletin, *, colour: bool) -> list[Row]:
    """Gives rows of exactly WIDTH columns. Without colour, line drawings stand in for pictures."""
    poster: list[Row] = []
    for sheet in bulletin.sheets:
        poster += [[]] if poster else []
        poster += _painted_head(sheet) if colour else _drawn_head(sheet)
        poster += table(sheet, _INSIDE, _GAP) if sheet.lines else _vacancy(sheet, colour)
        if sheet.lines and sheet.footnote:
            poster += [[InkedText(sheet.footnote.rjust(_MARGIN + _INSIDE), Ink.CYAN)]]
        poster += [_RULE, *_highlights(sheet), [], signature(bulletin)]
    return [padded(row, WIDTH) for row in poster]


def padded(row: Row, columns: int) -> Row:
    return [*row, InkedText(" " * (columns - _width(row)))]


def signature(bulletin: Bulletin) -> Row:
    board = shorten(bulletin.board, _INSIDE - len(bulletin.stamp) - _GAP)
    return _spread(InkedText(board, Ink.CYAN), InkedText(bulletin.stamp, Ink.DARK_GREY))


def captions(sheet: Sheet, columns: int) -> list[tuple[str, str]]:
    """Sets the title on the left and the period on the right, on one line, if they fit."""
    if width(sheet.title) + _GAP + len(sheet.period) <= columns:
        return [(sheet.title, sheet.period)]
    return [(shorten(sheet.title, columns), ""), ("", sheet.period)]


def masthead(title: str) -> list[Row]:
    """Draws the title as a picture, or gives no rows if it cannot be drawn."""
    picture = pixels.heading(title, WIDTH)
    return list(_painted(picture)) if picture else []


def caption_bar(sheet: Sheet) -> Iterator[Row]:
    for title, period in captions(sheet, _INSIDE):
        yield _spread(
            InkedText(title, Ink.WHITE, Ink.BLUE), InkedText(period, Ink.BRIGHT_CYAN, Ink.BLUE)
        )


def _painted_head(sheet: Sheet) -> Iterator[Row]:
    yield from masthead(sheet.game.title) or [_plain_title(sheet)]
    yield from caption_bar(sheet)
    yield []


def _plain_title(sheet: Sheet) -> Row:
    return _centred([InkedText(shorten(sheet.game.title.upper(), _INSIDE), Ink.YELLOW)])


def _drawn_head(sheet: Sheet) -> Iterator[Row]:
    """Deals the game's title out, a letter to a card."""
    dealt = [
        " ".join(
            part.format(letter) if letter.isalnum() else letter if "{}" in part else " "
            for letter in sheet.game.title.upper()
        )
        for part in ("╭───╮", "│ {} │", "╰───╯")
    ]
    fits = width(dealt[0]) == width(dealt[1]) <= WIDTH
    yield from [_centred([InkedText(part)]) for part in dealt] if fits else [_plain_title(sheet)]
    yield [InkedText("═" * WIDTH)]
    for title, period in captions(sheet, _INSIDE):
        yield _spread(InkedText(title), InkedText(period))
    yield [InkedText("═" * WIDTH)]


def table(sheet: Sheet, columns: int, gap: int) -> Iterator[Row]:
    sizes = widths(sheet, columns, gap, stretch=True)
    names = widths(sheet, columns, gap)[NAME_COLUMN]
    headings = fitted(sheet, tuple(column.heading for column in sheet.columns), sizes)
    yield [InkedText(" " * _MARGIN + (" " * gap).join(headings), Ink.BRIGHT_CYAN)]
    for line in sheet.lines:
        place, name, points, *rest = fitted(sheet, line.cells, sizes)
        won, name = medal(sheet, line), name.rstrip()
        yield [
            InkedText(" " * _MARGIN + place + " " * gap, NAME_INKS[won] if won else Ink.CYAN),
            InkedText(name, NAME_INKS[won]),
            *_bar(sheet, line, names - width(name), sizes[NAME_COLUMN] - names),
            InkedText(" " * gap + points, Ink.YELLOW if won == 1 else Ink.WHITE),
            *(InkedText(" " * gap + cell) for cell in rest),
        ]


def _bar(sheet: Sheet, line: SheetLine, indent: int, room: int) -> Row:
    """Draws the bar from a name to its points, or mere dots if long names leave no room."""
    longest = room - _GAP
    if longest < _SHORTEST_BAR:
        return [InkedText(("·" * (indent + room - 1)).rjust(indent + room), Ink.DARK_GREY)]
    length = ceil(share(sheet, line) * longest)
    return [
        InkedText(" " * (indent + _GAP) + "■" * length, BAR_INKS[medal(sheet, line)]),
        InkedText("·" * (longest - length), Ink.DARK_GREY),
    ]


def _vacancy(sheet: Sheet, colour: bool) -> Iterator[Row]:
    cup = ("╭─┬─────┬─╮", "╰─┤     ├─╯", "╰─┬─┬─╯", "═╧═╧═")
    yield []
    yield from _painted(pixels.CUP) if colour else (_centred([InkedText(part)]) for part in cup)
    yield from ([], _centred([InkedText(sheet.empty, Ink.WHITE)]), [])


def _highlights(sheet: Sheet) -> Iterator[Row]:
    labels = max(len(each.label) for each in sheet.highlights) + _GAP
    texts = [shorten(each.text, _INSIDE - labels) for each in sheet.highlights]
    indent = " " * ((WIDTH - labels - max(map(width, texts))) // 2)
    for each, text in zip(sheet.highlights, texts, strict=True):
        label = InkedText(indent + (each.label + " " * _GAP).rjust(labels), Ink.BRIGHT_CYAN)
        yield [label, InkedText(text, Ink.WHITE if each.standing else Ink.GREY)]


def _painted(picture: Picture) -> Iterator[Row]:
    black = [Ink.BLACK] * len(picture[0])
    for upper, lower in zip_longest(picture[::2], picture[1::2], fillvalue=black):
        yield _centred(list(map(_cell, upper, lower)))


def _cell(upper: Ink, lower: Ink) -> InkedText:
    """Draws two pixels in one cell. The brighter is the ink, as a bright background blinks."""
    if upper is lower is Ink.AMBER:
        return InkedText("▓", Ink.YELLOW, Ink.BROWN)
    upper, lower = (Ink.YELLOW if ink is Ink.AMBER else ink for ink in (upper, lower))
    if upper is lower:
        return InkedText(" ") if upper is Ink.BLACK else InkedText("█", upper)
    return InkedText("▀", upper, lower) if upper > lower else InkedText("▄", lower, upper)


def _spread(left: InkedText, right: InkedText) -> Row:
    margin, between = " " * _MARGIN, " " * (_INSIDE - _width([left, right]))
    return [
        left._replace(text=margin + left.text + between),
        right._replace(text=right.text + margin),
    ]


def _centred(row: Row) -> Row:
    return [InkedText(" " * ((WIDTH - _width(row)) // 2)), *row]


def _width(row: Row) -> int:
    return sum(width(span.text) for span in row)
