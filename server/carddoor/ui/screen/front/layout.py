"""Places the parts of the front page, in a window of any size and for any number of games."""

from functools import lru_cache
from typing import NamedTuple

from carddoor.sdk import Area
from carddoor.ui.screen.parts.spread import WIDEST, Grid, fit

_LONGEST_LIST = 12
_LIST_BESIDE = 28  # The lists need so many columns to stand beside the games.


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
    games, lines, today = contents
    inside = room.centred(min(room.columns - 2, WIDEST), room.rows)
    if today is None:
        grid = fit(room, games, lines, room.rows - max(7, min(room.rows // 2, 12)))
        lists = _below(inside, grid.felt.bottom)
        button = lists._replace(rows=min(7, max(4, lists.rows - 3)))
        here = _below(lists, button.bottom)
        here = here.centred(56, here.rows)._replace(rows=min(here.rows, 5))
        return FrontLayout(grid, button, here)
    if compact:
        return _upright(room, inside, games, lines, today)
    grid = fit(room, games, lines, room.rows - max(7, room.rows // 3))
    beside = room._replace(columns=min(room.columns - _LIST_BESIDE, -(-games // 2) * 11 + 2))
    other = fit(beside, games, lines, room.rows)
    if other.scale and other.lines > (grid.lines if grid.scale else 0) and grid.lines < 3:
        lists = Area(beside.right + 1, room.y, room.columns - beside.right - 2, room.rows)
        rows = min(today + 1, room.rows // 2 + 1)
        return FrontLayout(other, lists._replace(rows=rows), _below(lists, lists.y + rows))
    lists = _below(inside, grid.felt.bottom + (room.bottom - grid.felt.bottom > 7))
    across = 3 if lists.columns >= 116 else 2
    step, rows = (lists.columns + 3) // across, min(lists.rows, _LONGEST_LIST)
    first, second, *third = (
        Area(lists.x + at * step, lists.y, step - 3, rows) for at in range(across)
    )
    return FrontLayout(grid, first, second, third[0] if third else None)


def _upright(room: Area, inside: Area, games: int, lines: int, today: int) -> FrontLayout:
    """Put today above the games and the company below them, as on a phone."""
    pitch = 2 if room.rows >= 28 else 1
    grid = fit(room, games, lines, room.rows - (17 if pitch > 1 else 7))
    spare = room.rows - grid.felt.rows
    rows = min(1 + today, max(3, spare * 3 // 5 // pitch)) * pitch
    grid = fit(_below(room, room.y + rows), games, lines, grid.felt.rows)
    here = _below(inside, grid.felt.bottom + (pitch > 1))
    return FrontLayout(grid, inside._replace(rows=rows), here, pitch=pitch)


def _below(area: Area, y: int) -> Area:
    return area._replace(y=y, rows=max(0, area.bottom - y))
