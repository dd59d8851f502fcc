"""Works out where things go on the Back-house table, in whatever area it is given.

As in the original door: scores at upper left and options below them, the cards at right and their
count below those.
"""

from functools import lru_cache
from typing import NamedTuple

from carddoor.games.backhouse.rules import SHOWN
from carddoor.sdk import Area, Look, Shape, card_shape

DEPTH = 3  # columns for the edges of a deck, or of the hand behind the four cards


Cards = tuple[Shape, tuple[int, ...], tuple[int, ...], Shape, tuple[int, int]]  # of a Layout


class RowsLayout(NamedTuple):
    shape: Shape
    slots: tuple[int, ...]  # the column of each card on show
    tops: tuple[int, ...]  # the row of each row of the hand, which has a line for cues below it
    deck_shape: Shape
    deck: tuple[int, int]
    counts: Area
    scores: Area
    options: Area
    cards: Area  # all that the deck and the hand have
    has_buttons: bool = False  # the cues are three rows high, for a finger


@lru_cache(maxsize=512)
def layout(look: Look, is_split: bool) -> RowsLayout:
    area = look.area
    if look.is_tall and area.rows >= 27:
        return _tall(area, is_split)
    column = 0 if look.compact else min(30, 24 + (area.columns - 79) // 12)
    inset = area.columns >= 100
    right = Area(area.x + column + inset, area.y, area.columns - column - 2 * inset, area.rows)
    count_rows = 3 if look.compact else 4 if area.rows < 28 else 6
    count = Area(right.x + 1, area.bottom - count_rows, right.columns - 1, count_rows)
    room = area.rows - count_rows
    scores = Area(area.x + inset, area.y + (area.rows >= 28), column, 8)
    below = scores.bottom + (area.rows >= 28)
    options = Area(scores.x, below, column, min(12, area.bottom - below))
    cards = right._replace(rows=room)
    arranged = _deck_above(cards) if room >= 22 and not is_split else _deck_beside(cards, is_split)
    return RowsLayout(*arranged, count, scores, options, cards)


def _tall(area: Area, is_split: bool) -> RowsLayout:
    """Puts the counts at the top, the hand across the whole width, and the deck under the thumb."""
    counts = Area(area.x + 1, area.y + (area.rows >= 36), area.columns - 1, 3)
    cards = Area(area.x, counts.bottom, area.columns, area.bottom - counts.bottom)
    widest = (area.columns - 2) // SHOWN
    shape = card_shape(widest, (cards.rows - 7) // 3)
    left = area.right - (area.columns - 2 - SHOWN * widest) // 2 - SHOWN * widest
    block = shape.rows + 3  # a row of the hand, and the cue below it
    room = cards.rows - (2 * block if is_split else block + 5)  # for the deck and its caption
    deck = card_shape(min(15, room + 1), room - 2)
    spare = room - deck.rows - 1
    upper = cards.y + (spare + 2) // 3
    tops = (upper, upper + block + spare // 4) if is_split else (cards.y + 4 + spare // 2,)
    corner = area.x + (area.columns - deck.columns + 1) // 2, area.bottom - 1 - deck.rows
    slots = tuple(left + slot * widest for slot in range(SHOWN))
    return RowsLayout(shape, slots, tops, deck, corner, counts, counts, counts, cards, True)


def _deck_beside(area: Area, is_split: bool) -> Cards:
    widest = (area.columns - 2 * DEPTH - 3) // (SHOWN + 1)
    # Every draw repaints all four cards, so they are no larger than a split hand needs.
    shape = card_shape(widest, (area.rows - 3) // (2 if is_split or area.rows > 10 else 1))
    pitch = min(widest, shape.columns + 2)
    row = area.centred(SHOWN * pitch + shape.columns + 2 * DEPTH + 3, shape.rows)
    slots = tuple(row.x + DEPTH + 1 + slot * pitch for slot in range(SHOWN))
    spare = max(0, area.rows - 2 * (shape.rows + 1))
    upper = area.y + (spare + 2) // 3
    tops = (upper, upper + shape.rows + 1 + spare // 3) if is_split else (row.y,)
    return shape, slots, tops, shape, (row.right - shape.columns, row.y)


def _deck_above(area: Area) -> Cards:
    """Puts the deck above the hand, so that a single row has the whole width."""
    widest = (area.columns - DEPTH - 1) // SHOWN
    shape = card_shape(widest, (area.rows - 4) // 2 + 1)
    deck = card_shape(shape.columns - 2, area.rows - shape.rows - 6)
    pitch, spare = min(widest, shape.columns + 2), area.rows - shape.rows - deck.rows - 3
    left = area.centred((SHOWN - 1) * pitch + shape.columns + DEPTH, 0).x + DEPTH
    slots = tuple(left + slot * pitch for slot in range(SHOWN))
    top = area.y + (spare + 1) // 3
    x = (slots[1] + slots[2] + shape.columns - deck.columns) // 2
    return shape, slots, (top + deck.rows + 2 + spare // 3,), deck, (x, top)
