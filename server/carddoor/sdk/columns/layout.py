"""Works out where things go in a game of columns, in whatever area it is given."""

from functools import lru_cache
from typing import NamedTuple

from carddoor.games.cards import SUITS
from carddoor.sdk.drawing.card_art import Shape, card_shape
from carddoor.sdk.look import Area, Look

Corner = tuple[int, int]


class TableauLayout(NamedTuple):
    figures: Area
    reserves: tuple[Corner, ...]  # each has its caption above it
    homes: tuple[Corner, ...]
    top_shape: Shape  # of the reserves and home
    lefts: tuple[int, ...]  # of each column
    columns: int  # the row that the columns start on, with their captions above
    shape: Shape


@lru_cache(maxsize=512)
def layout(look: Look, columns: int, reserves: int) -> TableauLayout:
    area = look.area
    if area.rows < 18 and area.columns >= 8 * (columns + len(SUITS)):
        return _side_by_side(area, columns, reserves)
    return _under_the_top_row(look, columns, reserves)


def _under_the_top_row(look: Look, count: int, reserves: int) -> TableauLayout:
    """Rows go to the columns first, so the top row gets whole cards only when both have room."""
    area = look.area
    roomy, widest = area.rows >= 18, area.columns // count
    shape = card_shape(widest, (area.rows + 9) // 5 if roomy else 3)
    if look.is_tall and widest < 7:
        shape = Shape(widest, 4 + (area.rows >= 36))
    pitch = min(widest, shape.columns + 2)
    width = (count - 1) * pitch + shape.columns
    x, spaced = area.x + (area.columns - width) // 2, area.rows >= 30 or look.is_tall
    lefts = tuple(range(x, x + count * pitch, pitch))
    figures = Area(x, area.y, area.right - x, 1 + look.is_tall)
    if not roomy:  # they share a row with the captions, above home
        figures = Area(lefts[-4], area.y, min(area.right, x + width + 3) - lefts[-4], 1)
    top = (figures.bottom if roomy else area.y) + 1 + spaced
    is_whole = area.rows >= 26 or look.is_tall
    top_shape = shape if is_whole else Shape(shape.columns, 3 if area.rows >= 16 else 2)
    apart = int(count == reserves + len(SUITS) and x >= area.x + 2 and pitch == shape.columns)
    return TableauLayout(
        figures,
        tuple((left - apart, top) for left in lefts[:reserves]),
        tuple((left + apart, top) for left in lefts[-len(SUITS) :]),
        top_shape,
        lefts,
        top + top_shape.rows + 1 + spaced,
        shape,
    )


def _side_by_side(area: Area, count: int, reserves: int) -> TableauLayout:
    """In a low, wide window the columns take the whole height, between the reserves and home."""
    pitch, shape = 8, card_shape(7, (area.rows - 4) // 2)
    x = area.x + (area.columns - (count + len(SUITS)) * pitch + 1) // 2
    margin, top = min(2, x - area.x), area.y + 1
    left, right = x - margin // 2, x + (count + 2) * pitch + margin

    def block(start: int, cards: int) -> tuple[Corner, ...]:
        across = (cards + 1) // 2
        spots = (divmod(at, across) for at in range(cards))
        return tuple((start + at * pitch, top + row * (shape.rows + 1)) for row, at in spots)

    below = top + 2 * shape.rows + 1
    return TableauLayout(
        Area(right, below, 2 * pitch - 1, area.bottom - below),
        block(left, reserves),
        block(right, len(SUITS)),
        shape,
        tuple(x + at * pitch for at in range(2, count + 2)),
        top,
        shape,
    )
