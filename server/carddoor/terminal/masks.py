"""Sets of cells as the bits of an integer, so that overlap is a single `&`.

An integer costs by its highest bit. So cells are numbered in bands of 80 columns, the whole of one
band before the next: one numbering serves every stage, and the usual stage pays only for itself.
"""

import re
from functools import lru_cache

from carddoor.terminal.profile import FULL, LARGEST

_WIDTH = FULL.columns
_BAND = _WIDTH * LARGEST.rows  # cells


@lru_cache(maxsize=256)
def area(x: int, y: int, columns: int, rows: int) -> int:
    """Returns the mask of a rectangle, which must lie within the largest stage."""
    across = (1 << columns) - 1 << x
    mask = 0
    for band, left in enumerate(range(0, x + columns, _WIDTH)):
        row = across >> left & (1 << _WIDTH) - 1
        mask |= sum(row << line * _WIDTH for line in range(rows)) << band * _BAND + y * _WIDTH
    return mask


@lru_cache(maxsize=256)
def outside(columns: int, rows: int) -> int:
    """Returns the mask of all cells beyond the first `columns` and `rows`."""
    return area(0, 0, *LARGEST) ^ area(0, 0, columns, rows)


def spans(mask: int) -> list[tuple[int, int, int]]:
    """Lists each run of cells in a mask as its row, first column and last column plus one."""
    rows: dict[int, int] = {}
    while mask:
        line = (mask.bit_length() - 1) // _WIDTH
        bits, (band, y) = mask >> line * _WIDTH, divmod(line, LARGEST.rows)
        mask ^= bits << line * _WIDTH
        rows[y] = rows.get(y, 0) | bits << band * _WIDTH
    return [(y, *run) for y in sorted(rows) for run in _runs(rows[y])]


@lru_cache(maxsize=256)
def _runs(row: int) -> tuple[tuple[int, int], ...]:
    return tuple(run.span() for run in re.finditer("1+", f"{row:b}"[::-1]))
