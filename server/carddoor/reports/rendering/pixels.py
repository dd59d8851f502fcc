"""The bulletins' pictures are square pixels that each format draws in its own way."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple, TypeAlias


class Ink(IntEnum):
    """The sixteen colours are in ANSI order. AMBER is an extra one, yellow dithered with brown."""

    BLACK = 0
    RED = 1
    BROWN = 3
    BLUE = 4
    CYAN = 6
    GREY = 7
    DARK_GREY = 8
    YELLOW = 11
    BRIGHT_BLUE = 12
    BRIGHT_CYAN = 14
    WHITE = 15
    AMBER = 16


Picture: TypeAlias = list[list[Ink]]


class PixelBlock(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    ink: Ink


_INKS = {
    ".": Ink.BLACK,
    "r": Ink.RED,
    "b": Ink.BROWN,
    "u": Ink.BLUE,
    "y": Ink.YELLOW,
    "w": Ink.WHITE,
    "a": Ink.AMBER,
}

_FONT_SHEETS = {
    "ABCDEFGHIJKLMN": """
        .###. ####. .#### ####. ##### ##### .#### ##.## #### ...## ##..## ##... ##...## ##..##
        ##.## ##.## ##... ##.## ##... ##... ##... ##.## .##. ...## ##..## ##... ###.### ###.##
        ##.## ##.## ##... ##.## ##... ##... ##... ##.## .##. ...## ##.##. ##... ####### ###.##
        ##### ####. ##... ##.## ####. ####. ##.## ##### .##. ...## ####.. ##... ##.#.## ######
        ##.## ##.## ##... ##.## ##... ##... ##.## ##.## .##. ...## ##.##. ##... ##...## ##.###
        ##.## ##.## ##... ##.## ##... ##... ##.## ##.## .##. ##.## ##..## ##... ##...## ##.###
        ##.## ####. .#### ####. ##### ##... .#### ##.## #### .###. ##..## ##### ##...## ##..##
    """,
    "OPQRSTUVWXYZ- ": """
        .###. ####. .###. ####. .#### ###### ##.## ##.## ##...## ##.## ##..## ##### ... ..
        ##.## ##.## ##.## ##.## ##... ..##.. ##.## ##.## ##...## ##.## ##..## ...## ... ..
        ##.## ##.## ##.## ##.## ##... ..##.. ##.## ##.## ##...## ##.## ##..## ..##. ... ..
        ##.## ####. ##.## ####. .###. ..##.. ##.## ##.## ##.#.## .###. .####. .###. ### ..
        ##.## ##... ##.## ##.## ...## ..##.. ##.## ##.## ####### ##.## ..##.. .##.. ... ..
        ##.## ##... ####. ##.## ...## ..##.. ##.## .###. ###.### ##.## ..##.. ##... ... ..
        .###. ##... .#.## ##.## ####. ..##.. .###. ..#.. ##...## ##.## ..##.. ##### ... ..
    """,
}
_FONT = {
    letter: sheet.split()[place :: len(letters)]
    for letters, sheet in _FONT_SHEETS.items()
    for place, letter in enumerate(letters)
}

# For each row of a heading: the row of the font that it shows, and its colour. Colours change
# between pairs of rows, because a character cell cannot hold two bright ones.
_GILDING = tuple(zip((0, 1, 2, 2, 3, 4, 4, 5, 6), "wwyyaabbr", strict=True))

_ACE = """
    .wwwww.
    wwwwwww
    wwrwrww
    wrrrrrw
    wrrrrrw
    wwrrrww
    wwwrwww
    wwwwwww
    .wwwww.
"""

_CUP = """
    ...wwyyyyyyb...
    bbbwwyyyyyybbbb
    b..wwyyyyyab..b
    b..wwyyyyyab..b
    .bb.wyyyyab.bb.
    ...b.yyyab.b...
    ......yab......
    .......a.......
    ......yab......
    ....yyyabbb....
    ...uuuuuuuuu...
    ...uuuuuuuuu...
"""


def _picture(rows: list[str]) -> Picture:
    return [[_INKS[pixel] for pixel in row] for row in rows]


CUP = _picture(_CUP.split())


def lettering(title: str) -> Picture:
    letters = [_FONT[letter] for letter in title.upper()]
    return _picture(
        [".".join(letter[row] for letter in letters).replace("#", ink) for row, ink in _GILDING]
    )


def masthead(title: str) -> Picture:
    """Draws a game's title between two aces."""
    gap = [Ink.BLACK] * 2
    rows = zip(_picture(_ACE.split()), lettering(title), strict=True)
    return [[*ace, *gap, *letters, *gap, *ace] for ace, letters in rows]


def heading(title: str, widest: int, *, aces: bool = True) -> Picture | None:
    """Gives the largest picture that fits, or None if the title cannot be drawn in this font."""
    if not _FONT.keys() >= set(title.upper()):
        return None
    pictures = [masthead(title), lettering(title)] if aces else [lettering(title)]
    return next((each for each in pictures if len(each[0]) <= widest), None)


def blocks(picture: Picture) -> Iterator[PixelBlock]:
    """Gives rectangles that cover all but the black, with like rows taken together."""
    y = 0
    for row, alike in groupby(picture):
        x, height = 0, len(list(alike))
        for ink, run in groupby(row):
            width = len(list(run))
            if ink is not Ink.BLACK:
                yield PixelBlock(x, y, width, height, ink)
            x += width
        y += height
