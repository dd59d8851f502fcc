"""Drawing one card."""

from functools import lru_cache
from typing import NamedTuple

from carddoor.games.cards import Card, rank, suit
from carddoor.sdk.look import Look, ink_of
from carddoor.terminal import colours
from carddoor.terminal.cells import Cells, Patch, Pen, cells, pen, target
from carddoor.terminal.colours import BLACK, BLUE, BRIGHT, CYAN, DARK_GREY, GREEN, GREY

SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}

# The middle three rows of a large card, seven cells wide.
_PIPS = {
    "A": ("", "   *", ""),
    "2": ("   *", "", "   *"),
    "3": ("   *", "   *", "   *"),
    "4": (" *   *", "", " *   *"),
    "5": (" *   *", "   *", " *   *"),
    "6": (" *   *", " *   *", " *   *"),
    "7": (" *   *", " * * *", " *   *"),
    "8": (" * * *", " *   *", " * * *"),
    "9": (" * * *", " * * *", " * * *"),
    "T": (" * * *", "* * * *", " * * *"),
    "J": (" ┌───┐", " │ J │", " └───┘"),
    "Q": (" ╓─*─╖", " ║ Q ║", " ╙───╜"),
    "K": (" ╔*═*╗", " ║ K ║", " ╚═══╝"),
}


class Shape(NamedTuple):
    columns: int
    rows: int  # of face. All but the tiny card add an edge above, and the large one below too.


TINY, SMALL, MEDIUM, LARGE = Shape(3, 2), Shape(6, 3), Shape(8, 4), Shape(9, 5)


class Pose(NamedTuple):
    """How a card lies."""

    depth: int = 0  # 0 is free; 1-3 are covered, and further back
    marked: bool = False
    beneath: tuple[int, ...] = ()  # the colours that its top edge lies on; none is the table


FREE = Pose()


def face_name(card: Card) -> str:
    return rank(card).replace("T", "10") + SUIT_SYMBOLS[suit(card)]


@lru_cache(maxsize=16384)
def card_at(
    look: Look, x: int, y: int, shape: Shape, card: Card | None, pose: Pose = FREE, click: str = ""
) -> Patch:
    """None is a card's back. `click` is the move that a click on it asks for."""
    return Patch(x, y, _rows(look, shape, card, pose), target(click))


@lru_cache(maxsize=256)
def space_at(look: Look, x: int, y: int, shape: Shape, click: str = "") -> Patch:
    """Where a card would be."""
    rows = [cells(" · ", look.felt.rule)] * shape.rows
    if shape != TINY:
        inside = cells(" " * (shape.columns - 2), look.felt.rule)
        rows = _outlined([inside] * (shape.rows - (shape != LARGE)), look.felt.rule)
    return Patch(x, y, rows, target(click))


@lru_cache(maxsize=256)
def paper_of(look: Look, depth: int, face_up: bool) -> int:
    paper = look.palette.card_face if face_up else look.palette.card_back
    if look.deep and depth:
        return colours.blend(paper, 16, 0.13 + 0.08 * depth if face_up else 0.12 * depth)
    if depth and face_up:
        return BLUE if look.compact and look.palette.table == BLACK else BLACK
    return paper


def _suit_ink(look: Look, card: Card, paper: int) -> int:
    inks = {"H": look.palette.red_suits, "S": look.palette.black_suits}
    inks |= {"D": inks["H"], "C": inks["S"]}
    if look.four_colour:
        inks |= {"D": 20, "C": 22} if look.deep else {"D": BLUE, "C": GREEN}
    ink = inks[suit(card)]
    if look.deep:
        return 124 if ink == 160 and paper != look.palette.card_face else ink
    return (
        {BLACK: GREY, BLUE: CYAN | BRIGHT}.get(ink, ink | BRIGHT) if paper in (BLACK, BLUE) else ink
    )


@lru_cache(maxsize=4096)
def _rows(look: Look, shape: Shape, card: Card | None, pose: Pose) -> tuple[Cells, ...]:
    paper = paper_of(look, pose.depth, card is not None)
    if pose.marked and card and (look.deep or shape == TINY):
        paper = 228 if look.deep else CYAN
    if shape == TINY:
        return tuple(_face(look, shape, card, paper, shape.columns))
    # With few colours, or cards the colour of the table, only a drawn line tells them apart.
    blends_in = look.palette.card_face == look.palette.table
    if not look.blocks or blends_in or (pose.depth and not look.deep):
        edge = pen(DARK_GREY if pose.depth or paper == BLACK else BLACK if card else GREY, paper)
        face = _face(look, shape, card, paper, shape.columns - 2)
        rows = _outlined(face if shape == LARGE else [*face[:-2], face[-1]], edge)
        if pose.marked:
            rows[-1] = cells("^" * shape.columns, look.gold.accent)
        return tuple(rows)
    beneath = pose.beneath or (look.palette.table,) * shape.columns
    top = "".join(cells("▄", pen(paper, under)) for under in beneath)
    face = _face(look, shape, card, paper, shape.columns)
    gold, table = ink_of(look.felt.accent), look.palette.table
    if shape == LARGE:
        foot = pen(gold, table) if pose.marked else pen(paper, table)
        return top, *face, cells("▀" * shape.columns, foot)
    underline = [cells("▀" * shape.columns, pen(gold, table))] if pose.marked else []
    return top, *face, *underline


def _outlined(face: list[Cells], edge: Pen) -> list[Cells]:
    line, side = "─" * (len(face[0]) // len(cells(" ", edge))), cells("│", edge)
    return [
        cells(f"┌{line}┐", edge),
        *(side + row + side for row in face),
        cells(f"└{line}┘", edge),
    ]


def _face(look: Look, shape: Shape, card: Card | None, paper: int, columns: int) -> list[Cells]:
    if card is None:
        margin = " " if columns == shape.columns and shape != TINY else ""
        weave = ("░" if look.blocks else "/") * (columns - 2 * len(margin))
        ink = colours.blend(paper, 231, 0.5) if look.deep else paper | BRIGHT
        return [cells(margin + weave + margin, pen(ink, paper))] * shape.rows
    name, inner = face_name(card), shape.columns - 2
    if shape == TINY:
        lines = [name.ljust(columns), " " * columns]
    else:
        middle = [""] * (shape.rows - 2)
        if shape == LARGE and look.pips:
            middle = [row.replace("*", SUIT_SYMBOLS[suit(card)]) for row in _PIPS[rank(card)]]
        # The corner of a small card is half hidden by its neighbours, so it is left blank.
        lines = [name, *middle, "" if shape == SMALL else name.rjust(inner)]
        lines = [line.ljust(inner).center(columns) for line in lines]
    return [cells(line, pen(_suit_ink(look, card, paper), paper)) for line in lines]
