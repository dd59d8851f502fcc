"""Where things go on the Back-house table, in whatever area it is given.

As in the original door: scores at upper left and options below them, the cards at right and their
count below those.
"""

from functools import lru_cache
from typing import NamedTuple

from carddoor.games.backhouse.rules import SHOWN
from carddoor.sdk import Area, Look, Shape, card_shape

DEPTH = 3  # columns for the edges of a deck, or of the hand behind the four cards


class Layout(NamedTuple):
    shape: Shape
    slots: tuple[int, ...]  # the column of each card on show
    tops: tuple[int, ...]  # the row of each row of the hand, which has a line for cues below it
    deck: tuple[int, int]
    counts: Area
    scores: Area
    options: Area


@lru_cache(maxsize=512)
def layout(look: Look, is_split: bool) -> Layout:
    area = look.area
    column = 0 if look.compact else min(30, 24 + (area.columns - 79) // 12)
    inset = area.columns >= 100
    right = Area(area.x + column + inset, area.y, area.columns - column - 2 * inset, area.rows)
    count_rows = 3 if look.compact else 4 if area.rows < 28 else 6
    count = Area(right.x + 1, area.bottom - count_rows, right.columns - 1, count_rows)
    room = area.rows - count_rows
    widest = (right.columns - 2 * DEPTH - 3) // (SHOWN + 1)
    # Every draw repaints all four cards, so they are no larger than a split hand needs.
    shape = card_shape(widest, (room - 3) // 2 if is_split or room > 10 else room - 3)
    pitch = min(widest, shape.columns + 2)
    row = right.centred((SHOWN + 1) * pitch + 2 * DEPTH + 3 - (pitch - shape.columns), 0)
    slots = tuple(row.x + DEPTH + 1 + slot * pitch for slot in range(SHOWN))

    spare = room - 2 * (shape.rows + 1)
    upper = area.y + max(0, spare + 2) // 3
    lower = upper + shape.rows + 1 + max(0, spare) // 3
    middle = area.y + (room - shape.rows) // 2
    scores = Area(area.x + inset, area.y + (area.rows >= 28), column, 8)
    below = scores.bottom + (area.rows >= 28)
    return Layout(
        shape,
        slots,
        (upper, lower) if is_split else (middle,),
        (row.right - shape.columns, middle),
        count,
        scores,
        Area(scores.x, below, column, min(12, area.bottom - below)),
    )
