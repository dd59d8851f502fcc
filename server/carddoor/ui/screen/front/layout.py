"""Where the parts of the front page go, in a window of any size and for any number of games."""

from functools import lru_cache
from typing import NamedTuple

from carddoor.sdk import Area
from carddoor.ui.screen.front.pictures import LARGE, MIDDLING, SMALL, Scale

_NAME = 11  # A game's name and the gap after it take so many columns.
_WIDEST, _LONGEST_LIST = 156, 12
_LIST_BESIDE = 28  # The lists need so many columns to stand beside the games.

# These are tried in turn. The number says how many lines go under the picture, with the name.
_FORMS = (
    (LARGE, 4), (LARGE, 3), (MIDDLING, 4), (MIDDLING, 3), (SMALL, 3), (SMALL, 2), (SMALL, 1),
)  # fmt: skip


class Grid(NamedTuple):
    felt: Area
    scale: Scale | None  # With very many games there is room only for their names.
    lines: int
    places: tuple[Area, ...]


class FrontLayout(NamedTuple):
    grid: Grid
    today: Area
    here: Area
    wall: Area | None = None  # In a narrower window the wall shares `here`.
    pitch: int = 1  # On a phone a line takes two rows, so that a finger can hit it.


class Contents(NamedTuple):
    games: int
    lines: int  # No game has more than this to put under its picture, with its name.
    today: int | None  # It counts the lines for today. A first visit has one button instead.


@lru_cache(maxsize=256)
def arrange(room: Area, compact: bool, contents: Contents) -> FrontLayout:
    """Divide the room. In a tall window its last rows are left unused."""
    inside = room.centred(min(room.columns - 2, _WIDEST), room.rows)
    if contents.today is None:
        grid = _grid(room, contents, room.rows - max(7, min(room.rows // 2, 12)))
        lists = _below(inside, grid.felt.bottom)
        button = lists._replace(rows=min(7, max(4, lists.rows - 3)))
        here = _below(lists, button.bottom)
        here = here.centred(56, here.rows)._replace(rows=min(here.rows, 5))
        return FrontLayout(grid, button, here)
    if compact:
        return _upright(room, inside, contents, contents.today)
    grid = _grid(room, contents, room.rows - max(7, room.rows // 3))
    beside = room._replace(
        columns=min(room.columns - _LIST_BESIDE, -(-contents.games // 2) * 11 + 2)
    )
    other = _grid(beside, contents, room.rows)
    if other.scale and other.lines > (grid.lines if grid.scale else 0) and grid.lines < 3:
        lists = Area(beside.right + 1, room.y, room.columns - beside.right - 2, room.rows)
        rows = min(contents.today + 1, room.rows // 2 + 1)
        return FrontLayout(other, lists._replace(rows=rows), _below(lists, lists.y + rows))
    lists = _below(inside, grid.felt.bottom + (room.bottom - grid.felt.bottom > 7))
    across = 3 if lists.columns >= 116 else 2
    step, rows = (lists.columns + 3) // across, min(lists.rows, _LONGEST_LIST)
    first, second, *third = (
        Area(lists.x + at * step, lists.y, step - 3, rows) for at in range(across)
    )
    return FrontLayout(grid, first, second, third[0] if third else None)


def _upright(room: Area, inside: Area, contents: Contents, today: int) -> FrontLayout:
    """Put today above the games and the company below them, as on a phone."""
    pitch = 2 if room.rows >= 28 else 1
    grid = _grid(room, contents, room.rows - (17 if pitch > 1 else 7))
    spare = room.rows - grid.felt.rows
    rows = min(1 + today, max(3, spare * 3 // 5 // pitch)) * pitch
    grid = _grid(_below(room, room.y + rows), contents, grid.felt.rows)
    here = _below(inside, grid.felt.bottom + (pitch > 1))
    return FrontLayout(grid, inside._replace(rows=rows), here, pitch=pitch)


def _below(area: Area, y: int) -> Area:
    return area._replace(y=y, rows=max(0, area.bottom - y))


def _grid(room: Area, contents: Contents, most_rows: int) -> Grid:
    """Choose the richest form of picture in which all the games fit into so many rows."""
    columns, games = min(room.columns, _WIDEST), contents.games
    forms: tuple[tuple[Scale | None, int], ...] = (*_FORMS, (None, 1))
    for scale, wanted in forms:
        across = max(1, columns // (max(_NAME, scale.columns() + 2) if scale else _NAME + 2))
        down = max(1, -(-games // across))
        across = max(1, -(-games // down))  # Four games make a square, not a row and an orphan.
        lines = min(wanted, contents.lines)
        rows = lines + (scale.rows if scale else 0)
        if (spare := most_rows - down * rows) >= 0:
            break
    gap = int(bool(scale) and spare >= down - 1)
    spare -= gap * (down - 1)
    top, bottom = (2, 2) if spare >= 6 and scale is LARGE else (int(spare >= 1), int(spare >= 2))
    step = min(columns // across, 44)
    places = []
    for at in range(games):
        row, along = divmod(at, across)
        left = room.centred(step * min(across, games - row * across), 1).x
        places.append(Area(left + along * step, room.y + top + row * (rows + gap), step, rows))
    felt = room._replace(rows=top + down * (rows + gap) - gap + bottom)
    return Grid(felt, scale, lines, tuple(places))
