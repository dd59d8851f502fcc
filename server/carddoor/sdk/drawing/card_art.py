"""Draws one card.

A card's sides run down the middle of its outer columns. So cards that are set side by side have a
gap between them, and an odd width leaves a centre line for the pips.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from carddoor.games.cards import Card
from carddoor.sdk.drawing import faces
from carddoor.sdk.drawing.faces import face_name as face_name
from carddoor.sdk.look import CardStyle, Look
from carddoor.terminal.cells import (
    STRIDE,
    UNKNOWN,
    Cells,
    Click,
    DraggableClick,
    Patch,
    Pen,
    cells,
    pad,
    pen,
    target,
)
from carddoor.terminal.colours import BLACK, CYAN, DARK_GREY, GREY, WHITE, YELLOW

Mark: TypeAlias = Literal["", "cue", "chosen"]  # a cue says that a card could be played

_PRINTED = frozenset("0123456789AJQK*").union(faces.SUIT_SYMBOLS.values())


class Shape(NamedTuple):
    """A shape is the number of cells that a card takes. Get one from `card_shape`."""

    columns: int
    rows: int

    @property
    def has_sides(self) -> bool:
        """Says whether its outer columns are half card and half table, for a margin."""
        return self.columns > 4

    @property
    def inside(self) -> int:
        """Counts the columns that can be printed on."""
        return self.columns - 2 * self.has_sides


_SIZES = "3x2 5x2 5x3 7x3 7x5 9x5 9x7 11x7 13x9 15x9 15x11 17x11 19x13 23x17"
SHAPES = tuple(Shape(*map(int, each.split("x"))) for each in _SIZES.split())


def card_shape(columns: int, rows: int) -> Shape:
    """Returns the largest card that fits, or else the smallest there is, which is 3 by 2."""
    fitting = (each for each in reversed(SHAPES) if each.columns <= columns and each.rows <= rows)
    return next(fitting, SHAPES[0])


class CardPatch(Patch):
    """This patch remembers where a card's index and pips were, but not what they were.

    They are rewritten for the next card in any case, and pairs of cards are too many to cache.
    """

    __slots__ = ()

    def __init__(self, x: int, y: int, rows: Iterable[Cells], click: Click | None) -> None:
        super().__init__(x, y, map(_one_copy, rows), click)
        self.cells, self.trace = _traced(self.cells)


@lru_cache(maxsize=4096)
def _traced(face: Cells) -> tuple[Cells, Cells]:
    each = (face[at : at + STRIDE] for at in range(0, len(face), STRIDE))
    return face, _one_copy("".join(UNKNOWN if cell[0] in _PRINTED else cell for cell in each))


@lru_cache(maxsize=4096)
def _one_copy(run: Cells) -> Cells:
    """Returns one shared copy of equal cells, since the same card is drawn in many places."""
    return run


@lru_cache(maxsize=4096)
def card_at(
    look: Look,
    x: int,
    y: int,
    shape: Shape,
    card: Card | None,
    mark: Mark = "",
    click: str = "",
    depth: int = 0,
    on: tuple[Patch, ...] = (),
) -> Patch:
    """Draws a card, or a back for None. A click on it gives `click` to the game's controls.

    A covered card has a `depth` of 1 to 3, and is shaded. `on` are the cards that this one
    overlaps, which then show round its edge.
    """
    rows = drawing(look.cards, shape, card, mark, depth)
    if on and is_soft(look.cards) and shape.has_sides:
        rows = tuple(_laid_on(on, x, y + down, row) for down, row in enumerate(rows))
    return CardPatch(x, y, rows, card_click(click, bool(card) and not depth))


@lru_cache(maxsize=1024)
def space_at(
    look: Look, x: int, y: int, shape: Shape, text: str = "", mark: Mark = "", click: str = ""
) -> Patch:
    """Draws an empty place for a card, with a character or two to say what it is for."""
    pens = look.felt
    rule, words = (pens.accent, pens.accent) if mark else (pens.rule, pens.muted)
    if not shape.has_sides:
        line = ("░" if look.blocks else ".") * shape.columns
        rows = [cells(text.center(shape.columns), words), cells(line.center(shape.columns), rule)]
        return Patch(x, y, [rows[not text], *rows[1:] * (shape.rows - 1)], target(click))
    lines = [text * (row == shape.rows // 2) for row in range(shape.rows)]
    inside = [cells(line.center(shape.inside), words) for line in lines]
    if faces.takes_header(look.cards, shape.inside):
        large = faces.large_symbol(text, shape.inside, shape.rows - 2, rule)
        top = (shape.rows - len(large)) // 2
        inside[top : top + len(large)] = (pad(row, shape.inside, rule, "centre") for row in large)
    return Patch(x, y, _ruled(inside, rule), target(click))


def card_click(name: str, is_loose: bool) -> Click | None:
    """Returns the click for a card. One that is loose follows the pointer when it is dragged."""
    return target(name, DraggableClick if is_loose else Click)


def is_soft(style: CardStyle) -> bool:
    """Says whether colour alone tells a card from the table, and from the card beneath it."""
    return style.deep and style.blocks and style.palette.card_face != style.palette.table


def paper_of(style: CardStyle, mark: Mark, depth: int) -> int:
    if mark == "chosen":
        return 222 if style.deep else YELLOW if style.palette.card_face == WHITE else CYAN
    if depth and style.stark:
        return BLACK
    return faces.shaded(style.palette.card_face, depth) if style.deep else style.palette.card_face


def head_paper(style: CardStyle, mark: Mark, depth: int = 0) -> int:
    """Returns the colour behind a card's rank and suit, which a cue turns gold where it can."""
    paper = paper_of(style, mark, depth)
    if mark != "cue":
        return paper
    return 221 if style.deep else YELLOW if paper == WHITE else paper


@lru_cache(maxsize=8192)
def drawing(
    style: CardStyle, shape: Shape, card: Card | None, mark: Mark, depth: int
) -> tuple[Cells, ...]:
    paper, table = paper_of(style, mark, depth), style.palette.table
    sides, columns, rows = shape.has_sides, shape.inside, shape.rows
    if paper == table and style.deep and not sides:  # there is no room for a line round it
        paper = faces.blend(paper, 16, 0.07)
    band = faces.head_rows(style, columns, rows)
    if card is None:
        paper = paper or style.palette.card_face
        inside = faces.back(style, columns, rows, depth)
        if shape.columns == 4 and is_soft(style):  # it gets the rim that sides give to others
            rim = pen(paper, faces.shaded(style.palette.card_back, depth))
            inside = [f"▌{rim}{row}▐{rim}" for row in faces.back(style, 2, rows, depth)]
    elif depth and style.stark:
        return _in_shadow(style, shape, card)
    else:
        inside = faces.face(style, card, columns, rows, paper, depth)
    head = head_paper(style, mark, depth) if card and mark else paper
    if card and head != paper:
        # Only the index is gilded: that is rewritten with each new card, so it costs little.
        inside[:band] = faces.face(style, card, columns, rows, head, depth)[:band]
    elif mark == "cue" and card and sides:  # no yellow paper here, so only the blanks turn yellow
        blank, gilt = " " + pen(paper, paper), ("█" if style.blocks else "*") + pen(YELLOW, paper)
        inside[0], inside[-1] = inside[0].replace(blank, gilt), inside[-1].replace(blank, gilt)
    elif mark and not sides and (mark == "cue" or card is None):
        gold = pen(214 if style.deep else YELLOW, paper)
        inside[-1] = cells(("▄" if style.blocks else "^") * columns, gold)
    if not sides:
        return tuple(inside)
    if paper == table and not mark:
        return _ruled(inside, pen(245 if style.deep else BLACK, paper))
    return tuple(
        _with_sides(style, row, head if at < band else paper, mark) for at, row in enumerate(inside)
    )


def _with_sides(style: CardStyle, row: Cells, paper: int, mark: Mark) -> Cells:
    table = style.palette.table
    if not style.blocks:
        left, right = "><" if mark else "  "
        return left + pen(YELLOW, table) + row + right + pen(YELLOW, table)
    if style.deep:
        paper = 214 if mark == "chosen" else 253 if paper == table else paper
        return "▐" + pen(paper, table) + row + "▌" + pen(paper, table)
    light, dark = (YELLOW, YELLOW) if mark else (WHITE, GREY if paper == WHITE else DARK_GREY)
    return "▐" + pen(light, table) + row + "▌" + pen(dark, table)  # lit from the left


def _in_shadow(style: CardStyle, shape: Shape, card: Card) -> tuple[Cells, ...]:
    """Draws a covered card dark, where there is no grey or grey would be hard to read."""
    columns, rule = shape.inside, pen(DARK_GREY, BLACK)
    index = cells(face_name(card), pen(faces.suit_ink(style, card, BLACK), BLACK))
    shade = cells(("░" if style.blocks else " ") * columns, rule)
    large = faces.header(style, card, columns, BLACK) if faces.takes_header(style, columns) else []
    inside = [pad(index, columns, rule), *large, *[shade] * shape.rows][: shape.rows]
    if shape.columns == 4:  # the rule takes the outer columns, and a Ten takes a corner as well
        first, *others = _ruled([row[: 2 * STRIDE] for row in inside], pen(GREY, BLACK))
        return first[: -STRIDE - len(index)] + index + first[-STRIDE:], *others
    return _ruled(inside, pen(GREY, BLACK)) if shape.has_sides else tuple(inside)


def _ruled(inside: list[Cells], rule: Pen) -> tuple[Cells, ...]:
    """Draws a line round a card, which runs through the blanks of its first and last rows."""

    def line(row: Cells, corners: str) -> Cells:
        each = (row[at : at + STRIDE] for at in range(0, len(row), STRIDE))
        ruled = "".join("─" + rule if cell[0] in " ░" else cell for cell in each)
        return corners[0] + rule + ruled + corners[1] + rule

    side = "│" + rule
    middle = (side + row + side for row in inside[1:-1])
    return line(inside[0], "┌┐"), *middle, line(inside[-1], "└┘")


def _laid_on(others: tuple[Patch, ...], x: int, y: int, row: Cells) -> Cells:
    """Colours the outer half of each of a row's sides like the card that it lies on."""
    for at, bare_half in ((0, "▐"), (len(row) - STRIDE, "▌")):
        for other in others:
            left, top, columns, rows = other.place
            across = x + at // STRIDE - left
            is_over = 0 <= across < columns and top <= y < top + rows
            if is_over and other.rows[0][across * STRIDE] != bare_half:
                row = row[: at + 2] + other.rows[0][STRIDE + 2] + row[at + STRIDE :]
    return row
