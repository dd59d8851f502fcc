"""Draws a .ANS file into a grid of cells, as an 80-column DOS screen of any height would.

Callers are sent the grid and never the file, so nothing in a file can reach their terminals.
"""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from carddoor.errors import Refusal
from carddoor.terminal import cp437
from carddoor.terminal.artwork import sauce

COLUMNS = 80
MAX_BYTES = 256 * 1024
MAX_ROWS = 1000
MAX_PARAMETERS = 64  # characters between ESC [ and the command letter

_BLACK, _GREY, _BRIGHT = 0, 7, 8
_TAB = 8
_ICE_MODE = b"?33"
_OTHER_FORMATS = (b"\x89PNG", b"GIF8", b"\xff\xd8\xff", b"PK\x03\x04", b"XBIN\x1a")
_UTF8 = re.compile(rb"\A\xef\xbb\xbf|(?:\xe2[\x94-\x96][\x80-\xbf]){2}")  # a BOM, or blocks
_NOT_BOXES = re.compile(rb"[\x80-\xaf\xc3]")  # CP437's boxes alone can happen to be UTF-8, as ╔╗ is
_TOKEN = re.compile(
    rb"(?P<text>[^\x1b\r\n\t]+)"
    rb"|\x1b\[(?P<parameters>[ -?]*)(?P<command>[@-~]?)"
    rb"|\x1b[ -/]*[0-~]?"
    rb"|[\r\n\t]"
)


class Cell(NamedTuple):
    """One character of art. Colours are ANSI's 0-7, with 8 added for the bright ones."""

    glyph: str
    ink: int
    paper: int


Row = tuple[Cell, ...]
Picture = tuple[Row, ...]

BLANK = Cell(" ", _GREY, _BLACK)
_BLANK_ROW = (BLANK,) * COLUMNS


def read_art(data: bytes) -> Picture:
    """Draws a .ANS file as rows of 80 cells, less any blank last rows. Raises Refusal."""
    if len(data) > MAX_BYTES:
        raise Refusal(f"The art is larger than {MAX_BYTES // 1024} KB.")
    art, record = sauce.split(data)
    if data.startswith(_OTHER_FORMATS) or (record and not record.is_ansi):
        raise Refusal("The file is not ANSI art.")
    decodes = "\N{REPLACEMENT CHARACTER}" not in art.decode(errors="replace")
    if _UTF8.search(art) or (decodes and _NOT_BOXES.search(art)):
        raise Refusal("The art is in UTF-8. Save it as CP437.")
    if art.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise Refusal("The art is in UTF-16. Save it as CP437.")
    if b"\n" not in art and art.count(b"\r") > 1:  # a classic Mac's line ends
        art = art.replace(b"\r", b"\n")
    width = (record and record.columns) or COLUMNS
    if width > COLUMNS:
        raise Refusal(f"The art is {width} columns wide, and the limit is {COLUMNS}.")

    canvas = _Canvas(width, ice=bool(record and record.ice))
    for token in _TOKEN.finditer(art):
        canvas.take(token)
    rows = canvas.rows
    while rows and all(cell.glyph == " " and cell.paper == _BLACK for cell in rows[-1]):
        rows.pop()
    if not rows:
        raise Refusal("The art draws nothing.")
    return tuple(rows)


@dataclass
class _Pen:
    ink: int = _GREY
    paper: int = _BLACK
    bold: bool = False
    blink: bool = False
    reverse: bool = False

    def select(self, codes: Iterator[int]) -> None:
        for code in codes:
            match code:
                case 0:
                    self.ink, self.paper = _GREY, _BLACK
                    self.bold = self.blink = self.reverse = False
                case 1 | 22:
                    self.bold = code == 1
                case 5 | 25:
                    self.blink = code == 5
                case 7 | 27:
                    self.reverse = code == 7
                case 38 | 48:
                    mode, colour = next(codes, 0), next(codes, 0)
                    if mode != 5 or colour > 15:
                        raise Refusal("The art uses more than 16 colours.")
                    if code == 38:
                        self.ink = colour
                    else:
                        self.paper = colour
                case 39:
                    self.ink = _GREY
                case 49:
                    self.paper = _BLACK
                case _ if 30 <= code <= 37 or 90 <= code <= 97:
                    self.ink = code % 10 + _BRIGHT * (code >= 90)
                case _ if 40 <= code <= 47 or 100 <= code <= 107:
                    self.paper = code % 10 + _BRIGHT * (code >= 100)

    def colours(self, ice: bool) -> tuple[int, int]:
        # On a PC, reversing swaps the hues while brightness stays with the ink.
        ink, paper = (self.paper, self.ink) if self.reverse else (self.ink, self.paper)
        return ink | _BRIGHT * self.bold, paper | _BRIGHT * (self.blink and ice)


class _Canvas:
    """The screen being drawn on. Blank rows are shared, so no escape sequence costs much."""

    def __init__(self, width: int, *, ice: bool) -> None:
        self.rows: list[Row] = []
        self._width = width
        self._ice = ice
        self._pen = _Pen()
        self._row = self._column = 0
        self._saved = (0, 0)

    def take(self, token: re.Match[bytes]) -> None:
        if token["text"]:
            self._write(cp437.decode(token["text"].replace(b"\xff", b" ")))
        elif token["parameters"] is not None:
            if not token["command"] or len(token["parameters"]) > MAX_PARAMETERS:
                raise Refusal(f"The art has a broken escape sequence at byte {token.start()}.")
            self._sequence(token["command"], token["parameters"])
        elif token[0] == b"\n":
            self._move(self._row + 1, 0)
        elif token[0] == b"\r":
            self._move(self._row, 0)
        elif token[0] == b"\t":
            self._advance(_TAB - self._column % _TAB)

    def _sequence(self, command: bytes, parameters: bytes) -> None:
        if parameters == _ICE_MODE and command in b"hl":
            self._ice = command == b"h"
        if parameters.strip(b"0123456789;"):
            return  # private modes and font changes draw nothing
        numbers = [int(number or 0) for number in parameters.split(b";")]
        count = numbers[0] or 1
        match command:
            case b"m":
                self._pen.select(iter(numbers))
            case b"A":
                self._move(self._row - count, self._column)
            case b"B":
                self._move(self._row + count, self._column)
            case b"C":
                self._advance(count)
            case b"D":
                self._move(self._row, self._column - count)
            case b"E":
                self._move(self._row + count, 0)
            case b"F":
                self._move(self._row - count, 0)
            case b"G":
                self._move(self._row, count - 1)
            case b"H" | b"f":
                self._move(count - 1, numbers[1] - 1 if numbers[1:] else 0)
            case b"s":
                self._saved = (self._row, self._column)
            case b"u":
                self._move(*self._saved)
            case b"J":
                self._erase_screen(numbers[0])
            case b"K":
                self._erase_line(numbers[0])

    def _move(self, row: int, column: int) -> None:
        self._row = max(row, 0)
        self._column = min(max(column, 0), self._width - 1)

    def _advance(self, columns: int) -> None:
        """Moves right, and wraps straight after the last column as DOS does."""
        self._column += columns
        if self._column >= self._width:
            self._move(self._row + 1, 0)

    def _write(self, text: str) -> None:
        ink, paper = self._pen.colours(self._ice)
        done = 0
        while done < len(text):
            part = text[done : done + self._width - self._column]
            self._put(self._column, tuple(Cell(glyph, ink, paper) for glyph in part))
            self._advance(len(part))
            done += len(part)

    def _put(self, column: int, cells: Row) -> None:
        if self._row >= MAX_ROWS:
            raise Refusal(f"The art is taller than {MAX_ROWS:,} rows.")
        self.rows += [_BLANK_ROW] * (self._row + 1 - len(self.rows))
        row = self.rows[self._row]
        self.rows[self._row] = row[:column] + cells + row[column + len(cells) :]

    def _erase_line(self, part: int) -> None:
        start = self._column if part == 0 else 0
        end = self._column + 1 if part == 1 else self._width
        self._put(start, (Cell(" ", *self._pen.colours(self._ice)),) * (end - start))

    def _erase_screen(self, part: int) -> None:
        if part == 0:
            self._erase_line(part)
            del self.rows[self._row + 1 :]
        elif part == 1:
            self._erase_line(part)
            self.rows[: self._row] = [_BLANK_ROW] * self._row
        else:
            self.rows.clear()
            self._move(0, 0)
