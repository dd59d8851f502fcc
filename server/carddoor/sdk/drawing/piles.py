"""Draws cards that lie on one another, as a column, a sideways fan or a deck.

Each covered card is cut down to the strip of it that shows. Nothing then overlaps, so a move
repaints only the cards that it touched.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from carddoor.games.cards import Card
from carddoor.sdk.drawing import faces
from carddoor.sdk.drawing.card_art import (
    CardPatch,
    Mark,
    Shape,
    card_click,
    drawing,
    head_paper,
    is_soft,
    paper_of,
    space_at,
)
from carddoor.sdk.look import Look
from carddoor.terminal.cells import (
    STRIDE,
    DraggableClick,
    Patch,
    RepeatingClick,
    cells,
    pad,
    pen,
    target,
)
from carddoor.terminal.colours import DARK_GREY, GREY, WHITE


@lru_cache(maxsize=8192)
def column_at(
    look: Look,
    x: int,
    y: int,
    shape: Shape,
    cards: tuple[Card | None, ...],
    rows: int,
    chosen: int = 0,
    cued: int = 0,
    click: str = "",
    held: bool = False,
) -> tuple[Patch, ...]:
    """Draws cards fanned downwards, as openly as `rows` allows. None is a card face down.

    The last `chosen` cards, or the last `cued`, are marked. A click gives `click`, a colon and the
    card's index: "3:0". With no cards there is a space, which has index 0 too. While the
    chosen cards are `held` by a drag, the column is drawn as it would be without them.
    """
    if held and chosen:
        whole = column_at(look, x, y, shape, cards, rows, chosen, 0, click)
        lifted = (patch for patch in whole if isinstance(patch.click, DraggableClick))
        return *column_at(look, x, y, shape, cards[:-chosen], rows, 0, 0, click), *lifted
    if not cards:
        mark: Mark = "chosen" if chosen else "cue" if cued else ""
        fitted = shape if shape.rows <= rows else Shape(shape.columns, max(2, rows))
        return (space_at(look, x, y, fitted, "", mark, click and f"{click}:0"),)
    patches, bottom = [], y + rows
    strips, heights = _strips(cards, rows), _heights(look, cards, shape, rows)
    for order, (first, last) in enumerate(strips):
        behind = len(cards) - 1 - last
        mark = "chosen" if behind < chosen else "cue" if behind < cued else ""
        where = (x, y, shape, mark, click and f"{click}:{last}")
        if behind:
            height = heights[last]
            patches.append(_strip_at(look, *where, cards[first : last + 1], height, order % 2))
            y += height
        else:
            patches.append(_cut_at(look, *where, cards[last], min(shape.rows, max(1, bottom - y))))
    return tuple(patches)


def _heights(look: Look, cards: Sequence[Card | None], shape: Shape, rows: int) -> list[int]:
    """Returns how many rows show of each covered card: the most open way that leaves room."""
    covered = cards[:-1]
    ways = []  # rows for a card that is face up, for one that is face down, and for the last card
    if faces.takes_header(look.cards, shape.inside) and shape.rows >= 7:
        ways.append((faces.HEADER_ROWS, 1, faces.HEADER_ROWS + 1))
    if look.is_tall and rows >= 26:
        ways.append((3, 2, shape.rows))
    if shape.rows >= 7:
        ways.append((2, 1, 7))
    for face_up, face_down, last in ways:
        heights = [face_up if card else face_down for card in covered]
        if sum(heights) + last <= rows:
            return heights
    # A finger needs two rows. The cards that can move are at the end, so they get them first.
    is_phone = look.is_tall or (look.compact and shape.rows >= 5)
    first_open = len(covered) - (rows - len(covered) - 2) * is_phone
    return [2 if card and at >= first_open else 1 for at, card in enumerate(covered)]


def _strips(cards: Sequence[Card | None], rows: int) -> list[tuple[int, int]]:
    """Lists the first and last card of each strip. In a tight column, cards share a strip."""
    singly = [(at, at) for at in range(len(cards))]
    hidden = next((at for at, card in enumerate(cards) if card), len(cards) - 1)
    if len(cards) + bool(hidden) <= rows:
        return singly
    strips = [(0, hidden - 1)] * bool(hidden) + singly[hidden:]
    at = int(hidden > 0)
    while len(strips) > rows and at + 2 < len(strips):  # two to a row, from the top
        strips[at : at + 2] = [(strips[at][0], strips[at + 1][1])]
        at += 1
    return strips


@lru_cache(maxsize=8192)
def _cut_at(
    look: Look, x: int, y: int, shape: Shape, mark: Mark, click: str, card: Card | None, rows: int
) -> Patch:
    if faces.takes_header(look.cards, shape.inside):  # it is drawn shorter, to keep its foot
        shape = shape._replace(rows=max(2, rows))
    return CardPatch(
        x, y, drawing(look.cards, shape, card, mark, 0)[:rows], card_click(click, bool(card))
    )


@lru_cache(maxsize=16384)
def _strip_at(
    look: Look,
    x: int,
    y: int,
    shape: Shape,
    mark: Mark,
    click: str,
    cards: tuple[Card | None, ...],
    rows: int,
    darker: int,
) -> Patch:
    """Draws all that shows of a covered card, or of two, or of several that are face down."""
    style, shown = look.cards, [card for card in cards if card]
    row, paper = drawing(style, shape, cards[-1], mark, 0)[0], head_paper(style, mark)
    side = STRIDE * shape.has_sides
    left, right, columns = row[:side], row[len(row) - side :], shape.inside
    if not shown:
        count = cells(str(len(cards)).center(columns), pen(WHITE, style.palette.card_back))
        edge = count if len(cards) > 1 else faces.back_edge(style, columns)
        lines = [edge, pad("", columns, pen(WHITE, style.palette.card_back))][:rows]
        return Patch(x, y, [left + line + right for line in lines], target(click))
    if is_soft(style):  # two shades by turns, so that each card's edge shows
        paper = faces.blend(paper, 16, 0.07 * (1 + darker))
        if side and mark != "chosen":
            left, right = left[0] + chr(paper) + left[2], right[0] + chr(paper) + right[2]
    grip = card_click(click, mark == "chosen")
    if rows == faces.HEADER_ROWS and faces.takes_header(style, columns):
        lines = [*faces.header(style, shown[0], columns, paper)]
        if not is_soft(style):
            lines[-1] = lines[-1].replace(" " + pen(paper, paper), "_" + pen(DARK_GREY, paper))
        return Patch(x, y, [left + line + right for line in lines], grip)
    names = [faces.face_name(card) for card in shown]
    if len(shown) > 1:
        names = [name.replace("10", "T") for name in names] if columns < 7 else names
        names[0] = names[0].ljust(min(columns - len(names[1]), 4))
        if columns < 4:  # it needs the sides too, or with none it keeps only the ranks
            left, right, columns = "", right and cells(" ", look.felt.text), columns + bool(side)
            names = names if side else [names[0][0] + " ", names[1][0]]
    plain = pen(245 if style.deep else DARK_GREY, paper)
    lines = [cells(" " * (columns > 9), plain), *[""] * (rows - 1)]
    for name, card in zip(names, shown, strict=True):
        lines[0] += cells(name, pen(faces.suit_ink(style, card, paper), paper))
    if not is_soft(style):  # there is no second white, so a line shows the next card's edge
        lines[-1] += cells("_" * columns, plain)
    return Patch(x, y, [left + pad(line, columns, plain) + right for line in lines], grip)


def spread_at(
    look: Look,
    x: int,
    y: int,
    shape: Shape,
    cards: Sequence[Card],
    mark: Mark = "",
    click: str = "",
) -> list[Patch]:
    """Draws cards fanned sideways. The last lies at `x`, and each other 4 columns further left."""
    last = len(cards) - 1
    return [
        _spread_card(look, x, y, shape, card, last - at, at > 0, mark if at == last else "", click)
        for at, card in enumerate(cards)
    ]


@lru_cache(maxsize=8192)
def _spread_card(
    look: Look,
    x: int,
    y: int,
    shape: Shape,
    card: Card,
    behind: int,
    on_another: bool,
    mark: Mark,
    click: str,
) -> Patch:
    style, depth = look.cards, min(behind, 3)
    rows = list(drawing(style, shape, card, mark, 0))
    if behind:  # of a card narrow enough to have its index at the very edge
        rows = list(drawing(style, Shape(min(shape.columns, 7), 5), card, "", depth))
        rows = [rows[0], *[rows[1]] * (shape.rows - 2), rows[-1]]
    if on_another and is_soft(style) and shape.has_sides:
        beneath = chr(paper_of(style, "", min(behind + 1, 3)))
        rows = [row[:2] + beneath + row[STRIDE:] for row in rows]
    if behind:
        rows = [pad(row, 4, look.felt.text) for row in rows]
    return CardPatch(x - 4 * behind, y, rows, card_click(click, mark == "chosen"))


def deck_at(
    look: Look,
    x: int,
    y: int,
    shape: Shape,
    count: int,
    full: int,
    mark: Mark = "",
    click: str = "",
) -> Patch:
    """Draws `count` cards face down, of a `full` deck, with up to 3 columns of edges at its left.

    Two quick clicks on it are two clicks. On anything else they are one.
    """
    if not count:
        return _spent_deck(look, x, y, shape, mark, click)
    halves = ceil(2 * min(3, shape.columns // 3, x) * min(count - 1, full) / full)
    return _deck(look, x, y, shape, halves, mark, click)


@lru_cache(maxsize=256)
def _spent_deck(look: Look, x: int, y: int, shape: Shape, mark: Mark, click: str) -> Patch:
    return Patch(x, y, space_at(look, x, y, shape, "", mark).rows, target(click, RepeatingClick))


@lru_cache(maxsize=1024)
def _deck(look: Look, x: int, y: int, shape: Shape, halves: int, mark: Mark, click: str) -> Patch:
    """Draws a deck whose edges are `halves` half columns thick."""
    style, table = look.cards, look.cards.palette.table
    rows, (whole, half) = drawing(style, shape, None, mark, 0), divmod(halves, 2)
    light, dark = (253, 246) if style.deep else (GREY, table)
    edges = cells("▐" * half, pen(light, table)) + cells("▐" * whole, pen(light, dark))
    if not style.blocks or style.palette.card_face == table:
        edges = cells("│" * (whole + half), look.felt.muted)
    elif halves and style.deep and shape.has_sides:
        rows = tuple(row[:2] + chr(dark) + row[STRIDE:] for row in rows)
    return Patch(x - whole - half, y, (edges + row for row in rows), target(click, RepeatingClick))
