"""Cells and patches: what screens draw with.

A run of cells is a plain string, three characters to a cell: the glyph, then its ink and its
paper as code points 0-255. Slicing, comparing and hashing rows then happen in C, which is what
lets one core paint for a thousand players.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from sys import getsizeof
from typing import NamedTuple, NewType, TypeAlias

from carddoor.plaintext import Align, fit, graphemes, harmless, width
from carddoor.terminal import masks
from carddoor.terminal.glyphs import glyph_for, grapheme_of
from carddoor.terminal.profile import LARGEST
from carddoor.terminal.weights import Weight

Pen = NewType("Pen", str)  # ink and paper, as they follow a glyph
Cells: TypeAlias = str

STRIDE = 3
SECOND_HALF = "\uffff"  # the glyph of each cell that a wide character spills into
UNKNOWN = "\0" * STRIDE  # in a trace: a cell that is like no other


def pen(ink: int, paper: int) -> Pen:
    return Pen(chr(ink) + chr(paper))


def cells(text: str, with_pen: Pen) -> Cells:
    """Turns text into cells. Control characters are replaced, so none reaches a terminal."""
    text = harmless(text)
    if not text.isascii():
        text = "".join(map(_glyphs, graphemes(text)))
    return with_pen.join(text) + with_pen if text else ""


@lru_cache(maxsize=1024)
def _glyphs(grapheme: str) -> str:
    """Returns one glyph for each column that the grapheme takes."""
    glyph, columns = glyph_for(grapheme), width(grapheme)
    return (glyph + SECOND_HALF * (width(grapheme_of(glyph)) - 1)).ljust(columns)[:columns]


def length(run: Cells) -> int:
    return len(run) // STRIDE


def pad(run: Cells, columns: int, with_pen: Pen, align: Align = "left") -> Cells:
    """Cuts or pads a run of cells to exactly `columns`."""
    spare = max(0, columns - length(run))
    before = {"left": 0, "centre": spare // 2, "right": spare}[align]
    blank = " " + with_pen
    return blank * before + run[: columns * STRIDE] + blank * (spare - before)


class Click(NamedTuple):
    """What a click on a patch presses: a character, or a key as prompt_toolkit names it."""

    key: str
    data: str = ""


class RepeatingClick(Click):
    """Marks a patch, such as the stock, where each of several quick clicks counts, at once."""


class DraggableClick(Click):
    """Marks a patch that follows the pointer while it is dragged."""


@lru_cache(maxsize=1024)
def target(name: str, kind: type[Click] = Click) -> Click | None:
    """Returns a Click that reaches the screen as a mouse event, with this name as its data."""
    return kind("<vt100-mouse-event>", name) if name else None


@lru_cache(maxsize=4096)
def _placed(x: int, y: int, columns: int, rows: int) -> tuple[tuple[int, int, int, int], int]:
    """Returns a rectangle and its mask, shared by the many patches that have that place."""
    return (x, y, columns, rows), masks.area(x, y, columns, rows)


class Patch:
    """An opaque rectangle of cells at a place on the stage, never changed once made.

    Patches are compared by identity. Whatever makes them is cached, so a frame that shows the
    same thing holds the same patch, and the painter finds what changed without looking at cells.
    """

    __slots__ = ("cells", "click", "has_wide", "mask", "place", "rows", "trace", "weight", "x", "y")

    def __init__(self, x: int, y: int, rows: Iterable[Cells], click: Click | None = None) -> None:
        """The rows must all be of one length. Whatever falls off the stage is dropped."""
        self.x, self.y, self.rows = max(0, x), max(0, y), tuple(rows)
        columns = length(self.rows[0]) if self.rows else 0
        if self.x + columns > LARGEST.columns or self.y + len(self.rows) > LARGEST.rows:
            columns = max(0, min(columns, LARGEST.columns - self.x))
            kept = self.rows[: max(0, LARGEST.rows - self.y)]
            self.rows = tuple(row[: columns * STRIDE] for row in kept)
        self.place, self.mask = _placed(self.x, self.y, columns, len(self.rows))
        self.cells = "".join(self.rows)
        self.trace = self.cells  # what the next patch in this place is compared with
        self.has_wide = SECOND_HALF in self.cells
        self.weight = Weight(2 * getsizeof(self.cells))  # the rows are as large again
        self.click = click  # what a mouse click on it presses


Frame: TypeAlias = list[Patch]  # back to front, starting with one that fills the stage


@lru_cache(maxsize=8192)
def label(
    x: int, y: int, text: str, with_pen: Pen, columns: int | None = None, align: Align = "left"
) -> Patch:
    """Makes a patch of one line of text, cut or padded to `columns` if that is given."""
    return Patch(x, y, [cells(text if columns is None else fit(text, columns, align), with_pen)])


@lru_cache(maxsize=256)
def fill(x: int, y: int, columns: int, rows: int, with_pen: Pen) -> Patch:
    return Patch(x, y, [(" " + with_pen) * columns] * rows)


def clicked(frame: Sequence[Patch], x: int, y: int) -> Click | None:
    if not (frame and 0 <= x < frame[0].place[2] and 0 <= y < frame[0].place[3]):
        return None
    cell = masks.area(x, y, 1, 1)
    return next((patch.click for patch in reversed(frame) if patch.mask & cell), None)
