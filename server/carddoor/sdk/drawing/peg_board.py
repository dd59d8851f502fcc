"""A pegging board: two lanes of 120 holes, which wind to and fro to the game hole."""

from functools import lru_cache

from carddoor.sdk.look import Area, Look
from carddoor.terminal.cells import Cells, Patch, cells, pad, pen
from carddoor.terminal.colours import BLACK, BRIGHT, BROWN, CYAN, WHITE, YELLOW

_HOLES, _GROUP, _MARGIN = 120, 5, 3
_INKS = ((CYAN | BRIGHT, YELLOW), (27, 160))  # of the two lanes' pegs, in 16 colours and in 256


@lru_cache(maxsize=256)
def peg_at(look: Look, x: int, y: int, lane: int, rows: int = 1) -> Patch:
    """Draws a lane's peg by itself, to show whose it is."""
    return Patch(x, y, [cells("█", pen(_INKS[look.cards.deep][lane], look.felt.paper))] * rows)


@lru_cache(maxsize=512)
def peg_board(look: Look, area: Area, pegs: tuple[tuple[int, int], ...]) -> Patch:
    """Draws the largest board that fits, at the top of an area of at least 46 by 6 cells.

    `pegs` gives each of the two lanes its back peg and its front peg.
    """
    streets, pitch, gap = next(
        (streets, pitch, gap)
        for streets, pitch, gap in ((3, 2, 2), (2, 1, 1), (4, 1, 1), (3, 1, 0))
        if gap == 0
        or (
            _length(streets, pitch, gap) + 2 * _MARGIN <= area.columns
            and 3 * streets - 1 <= area.rows
        )
    )
    deep, columns = look.cards.deep, _length(streets, pitch, gap)
    wood, grain = (137, 180) if deep else (BROWN, BROWN)
    inks = _INKS[deep]
    bare, burnt = pen(wood, wood), pen(52 if deep else WHITE, wood)
    length, rows = _HOLES // streets, list[Cells]()
    for street in range(streets):
        holes = range(street * length + 1, (street + 1) * length + 1)
        is_back = street % 2 == 1
        for lane, (back, front) in enumerate(pegs):
            run = ""
            for at, hole in enumerate(reversed(holes) if is_back else holes):
                paper = grain if gap or at // _GROUP % 2 else wood
                peg = "█" if hole == front else "■" if hole == back else ""
                dot = "·" if deep or gap or at // _GROUP % 2 else "."
                ends_group = at % _GROUP == _GROUP - 1
                run += cells(peg or dot, pen(inks[lane] if peg else 52 if deep else BLACK, paper))
                run += (
                    cells(" " * gap, bare)
                    if ends_group
                    else cells(" " * (pitch - 1), pen(paper, paper))
                )
            run = pad(run, columns, bare)
            start = "█" if front == 0 else "■" if back == 0 else "·"
            near = cells(f" {start} " if street == 0 else "   ", pen(inks[lane], wood))
            far = cells(f"{holes[-1]}" * (lane == 1), burnt)
            if street == streets - 1:
                far = cells("█", pen(inks[lane], wood)) if front > _HOLES else far
            far = pad(far, _MARGIN, bare, "centre")
            rows.append(far + run + near if is_back else near + run + far)
        if 3 * streets - 1 <= area.rows and street < streets - 1:
            rows.append(cells(" " * (columns + 2 * _MARGIN), bare))
    if len(rows) + 2 <= area.rows and look.blocks:
        rim, wide = pen(wood, look.felt.paper), columns + 2 * _MARGIN
        rows = [cells("▄" * wide, rim), *rows, cells("▀" * wide, rim)]
    return Patch(area.centred(columns + 2 * _MARGIN, 1).x, area.y, rows)


def _length(streets: int, pitch: int, gap: int) -> int:
    groups = _HOLES // streets // _GROUP
    return groups * ((_GROUP - 1) * pitch + 1 + gap) - gap
