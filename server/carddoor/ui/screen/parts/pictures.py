"""Draws a game as a small picture of its own layout, at any of a few sizes."""

from functools import lru_cache
from typing import NamedTuple

from carddoor.sdk import Area, Look, card_at, card_shape
from carddoor.sdk.drawing import faces
from carddoor.sdk.drawing.card_art import space_at
from carddoor.sdk.widgets import strip
from carddoor.terminal.cells import Cells, Patch, cells, pen
from carddoor.terminal.colours import BRIGHT

ROWS, NARROWEST = 3, 9  # A picture is written in so many rows, and so many columns always show.
_RANKS = "A7KQ4J92853"


class Scale(NamedTuple):
    step_x: int  # Each of a picture's characters stands for so many columns,
    step_y: int  # and each of its rows for so many rows.
    card_columns: int
    card_rows: int

    @property
    def rows(self) -> int:
        return (ROWS - 1) * self.step_y + self.card_rows

    def columns(self, characters: int = NARROWEST) -> int:
        return (characters - 1) * self.step_x + self.card_columns


LARGE, MIDDLING, SMALL = Scale(3, 2, 5, 3), Scale(2, 1, 3, 2), Scale(1, 1, 1, 1)


@lru_cache(maxsize=512)
def layout(
    look: Look, area: Area, scale: Scale, picture: tuple[str, ...], click: str
) -> tuple[Patch, ...]:
    """Draw as much of the middle of a picture as the area has room for."""
    whole = max(map(len, picture))
    trim = next(each for each in range(whole) if scale.columns(whole - 2 * each) <= area.columns)
    rows = [row.ljust(whole)[trim : whole - trim] for row in picture[:ROWS]]
    left = area.centred(scale.columns(whole - 2 * trim), area.rows).x
    if scale is SMALL:
        runs = ("".join(_cell(look, sign) for sign in row) for row in rows)
        return tuple(strip(left, y, run, click) for y, run in enumerate(runs, area.y))
    shape, patches = card_shape(scale.card_columns, scale.card_rows), list[Patch]()
    for down, row in enumerate(rows):
        for along, sign in enumerate(row):
            x, y = left + along * scale.step_x, area.y + down * scale.step_y
            below = "".join(rows[down + 1 : down + 2])[max(0, along - 1) : along + 2]
            card = _RANKS[(len(patches) + whole) % len(_RANKS)] + sign if sign in "CDHS" else None
            if sign == ".":
                patches.append(space_at(look, x, y, shape, click=click))
            elif sign != " ":
                depth = int(bool(below.strip(" .")) and not look.cards.stark)
                on = tuple(patches) if shape.columns > 3 else ()
                patches.append(card_at(look, x, y, shape, card, click=click, depth=depth, on=on))
    return tuple(patches)


def _cell(look: Look, sign: str) -> Cells:
    """Draw a whole card in one cell."""
    style = look.cards
    if sign == "#":
        back = style.palette.card_back
        return cells("▒" if look.blocks else "#", pen(117 if style.deep else back | BRIGHT, back))
    if sign in "CDHS":
        face = style.palette.card_face
        return cells(faces.SUIT_SYMBOLS[sign], pen(faces.suit_ink(style, f"A{sign}", face), face))
    return cells("░" if style.deep else "·", look.felt.rule) if sign == "." else look.nap


@lru_cache(maxsize=256)
def emblem(look: Look, area: Area, cards: tuple[str, str], click: str) -> tuple[Patch, ...]:
    """Draw the two cards that stand for a game which has no picture."""
    shape = card_shape(area.columns * 3 // 5, area.rows)
    shift = max(4, shape.columns * 2 // 3)
    x, y, _, _ = area.centred(shape.columns + shift, shape.rows)
    behind = card_at(look, x, y, shape, cards[0], click=click, depth=int(not look.cards.stark))
    return behind, card_at(look, x + shift, y, shape, cards[1], click=click, on=(behind,))
