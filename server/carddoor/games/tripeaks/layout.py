"""Works out where things go on the TriPeaks table, in whatever area it is given."""

from functools import lru_cache
from typing import NamedTuple

from carddoor.games.tripeaks.rules import COLUMNS, PLACES
from carddoor.sdk import Area, Look, Shape, card_shape

ROWS = (*[0] * 3, *[1] * 6, *[2] * 9, *[3] * 10)  # of each place, from the top

Place = tuple[int, int, Shape]  # a card's column, row and shape


class PeaksLayout(NamedTuple):
    places: tuple[Place, ...]
    peaks: Area  # all that lies between the figures and the pile
    grounds: tuple[Area, ...]  # plain felt, for words to be written on
    stock: Place
    pile: Place
    fanned: int  # cards that show beneath the top of the pile
    left: Area  # for the scores
    right: Area  # for the run


@lru_cache(maxsize=512)
def layout(look: Look) -> PeaksLayout:
    return _tall(look.area) if look.is_tall and look.area.rows >= 22 else _wide(look)


def _places(area: Area, top: int, shape: Shape, pitch: int, step: int) -> tuple[Place, ...]:
    """Lays out the peaks. On a phone, ten cards a finger wide fit only with half a column between.

    Each card then shows four columns: whole ones, or else three and the two halves at its sides.
    """
    halves = 9 if pitch < 5 else 2 * pitch
    width = 9 * halves // 2 + max(5, shape.columns)
    x = area.x + min((area.columns - width + 1) // 2, area.columns - width)
    places = []
    for at in PLACES:
        across, is_between = divmod(COLUMNS[at] * halves // 2, 2)
        own = Shape(4 + is_between, shape.rows) if pitch < 5 else shape
        places.append((x + across, top + ROWS[at] * step, own))
    return tuple(places)


def _wide(look: Look) -> PeaksLayout:
    """Puts the peaks above one band that has the scores, the stock, the pile and the run."""
    area = look.area
    widest = (area.columns + 1) // 10 if area.columns < 82 else (area.columns - 2) // 10
    # Four rows that overlap by half or more, a gap, and the pile with a line beneath it.
    shape = card_shape(max(5, widest), max(2, (area.rows + 1) * 2 // 7))
    pile = shape if shape.rows > 3 else card_shape(5, 3 if area.rows >= 13 else 2)
    band_rows = pile.rows + 1
    most = max(2, shape.rows * 2 // 3)
    step = max(1, min(most, (area.rows - band_rows - shape.rows - 1) // 3))
    spare = max(0, area.rows - 3 * step - shape.rows - band_rows)
    places = _places(area, area.y + (spare + 1) // 3, shape, min(widest, shape.columns + 1), step)

    x, top = max(1, min(x for x, _, _ in places)), area.bottom - band_rows - max(0, spare - 1) // 3
    fanned = 0 if area.columns < 70 else 2 if area.columns < 110 else 3
    middle = area.centred(2 * pile.columns + 4 * fanned + (2 if fanned else 3), 0)
    stock_x, margin = (middle.x + 1, x + 1) if fanned else (middle.x, 1)
    columns = min(26, stock_x - margin - (5 if fanned else 3))
    y = top + max(0, pile.rows - 3) // 2
    rows, rail = min(4, top + band_rows - y), top - (top + band_rows < area.bottom)
    return PeaksLayout(
        places,
        area._replace(rows=top - 1 - area.y),
        (Area(area.x, rail, area.columns + (not look.side), area.bottom - rail),),
        (stock_x, top, pile),
        (stock_x + middle.columns - pile.columns, top, pile),
        fanned,
        Area(area.x + margin, y, columns, rows),
        Area(area.right - margin - columns + (area.columns == 79), y, columns, rows),
    )


def _tall(area: Area) -> PeaksLayout:
    """Puts the figures at the top, and a large stock and pile at the bottom, under the thumb."""
    figures = Area(area.x, area.y, area.columns, 4 + (area.rows >= 36))
    widest, rows = (area.columns + 1) // 10, 5 if area.rows >= 36 else 4 if area.rows >= 28 else 3
    shape = card_shape(widest, rows) if widest >= 7 else Shape(5, rows)
    step = shape.rows - 1
    room = area.rows - figures.rows - 3 * step - shape.rows - 1  # the last is for captions
    pile = card_shape(min(15, room), room - 3)
    spare = room - pile.rows
    top, y = figures.bottom + (spare + 2) // 3, area.bottom - 1 - pile.rows - spare // 4
    fanned = 2 if area.columns >= 2 * pile.columns + 15 else 1
    middle = area.centred(2 * pile.columns + 4 * fanned + 1, 0)
    columns = min(26, area.columns // 2 - 4)
    left = Area(area.x + 2, figures.bottom - 4, columns, 4)
    return PeaksLayout(
        _places(area, top, shape, min(widest, shape.columns + 1), step),
        Area(area.x, figures.bottom, area.columns, y - 1 - figures.bottom),
        (figures, Area(area.x, y - 1, area.columns, area.bottom - y + 1)),
        (middle.x + 1, y, pile),
        (middle.right + 1 - pile.columns, y, pile),
        fanned,
        left,
        left._replace(x=area.right - 2 - columns),
    )
