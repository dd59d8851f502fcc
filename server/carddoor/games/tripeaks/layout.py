"""Works out where things go on the TriPeaks table, in whatever area it is given."""

from functools import lru_cache
from typing import NamedTuple

from carddoor.games.tripeaks.rules import COLUMNS, PLACES
from carddoor.sdk import Area, Look, Shape, card_shape

ROWS = (*[0] * 3, *[1] * 6, *[2] * 9, *[3] * 10)  # of each place, from the top


class PeaksLayout(NamedTuple):
    shape: Shape
    corners: tuple[tuple[int, int], ...]  # of each place
    band: Area  # below the peaks: figures, the stock, the pile, figures
    pile_shape: Shape
    stock_x: int
    pile_x: int
    fanned: int  # cards that show beneath the top of the pile
    left: Area
    right: Area


@lru_cache(maxsize=512)
def layout(look: Look) -> PeaksLayout:
    area = look.area
    widest = (area.columns + 1) // 10 if area.columns < 82 else (area.columns - 2) // 10
    # Four rows that overlap by half or more, a gap, and the pile with a line beneath it.
    shape = card_shape(widest, (area.rows + 1) * 2 // 7)
    pitch = min(widest, shape.columns + 1)
    pile = shape if shape.rows > 3 else card_shape(5, 3 if area.rows >= 13 else 2)
    band_rows = pile.rows + 1
    most = max(2, shape.rows * 2 // 3)
    step = max(1, min(most, (area.rows - band_rows - shape.rows - 1) // 3))
    height = 3 * step + shape.rows
    spare = max(0, area.rows - height - band_rows)
    peaks = area.centred(9 * pitch + shape.columns, height)
    x = peaks.x - (peaks.right > area.right)
    top = area.y + (spare + 1) // 3
    corners = tuple((x + COLUMNS[at] * pitch // 2, top + ROWS[at] * step) for at in PLACES)

    band = Area(
        area.x, area.bottom - band_rows - (spare - 1) // 3 * (spare > 0), area.columns, band_rows
    )
    fanned = 0 if area.columns < 70 else 2 if area.columns < 110 else 3
    middle = band.centred(2 * pile.columns + 4 * fanned + (2 if fanned else 3), band_rows)
    stock_x = middle.x + bool(fanned)
    columns = min(26, stock_x - max(x, 1) - (6 if fanned else 3) + (x > 1 and not fanned) * (x - 1))
    margin = max(x, 1) + bool(fanned) if fanned else 1
    y = band.y + max(0, pile.rows - 3) // 2
    rows = min(4, band.bottom - y)
    return PeaksLayout(
        shape,
        corners,
        band,
        pile,
        stock_x,
        stock_x + middle.columns - pile.columns,
        fanned,
        Area(area.x + margin, y, columns, rows),
        Area(area.right - margin - columns + (area.columns == 79), y, columns, rows),
    )
