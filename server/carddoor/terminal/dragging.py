"""Moves the patches that are being dragged along with the pointer.

Only what is painted changes. Clicks and drops still find their targets in the screen's own frame.
"""

from functools import lru_cache
from typing import NamedTuple

from carddoor.terminal.cells import Click, DraggableClick, Frame, Patch


class Drag(NamedTuple):
    """Says what the button went down on, and how far the pointer has gone since."""

    start: Click
    right: int
    down: int


def carried(frame: Frame, drag: Drag) -> Frame:
    """Returns the frame with what is dragged taken from its place, and put on top."""
    if not (lifted := _lifted(frame, drag.start)):
        return frame
    _, _, columns, rows = frame[0].place
    (x, y, width, _), last = lifted[0].place, lifted[-1]
    # The last column is left alone, since some terminals wrap or scroll when it is written.
    right = max(-x, min(drag.right, columns - 1 - width - x))
    down = max(-y, min(drag.down, rows - len(last.rows) - last.y))
    return [
        *(patch for patch in frame if patch not in lifted),
        *(_moved(patch, right, down) for patch in lifted),
    ]


def _lifted(frame: Frame, start: Click) -> list[Patch]:
    """Finds the patch that was picked up, and those that hang from it in a column."""
    lifted: list[Patch] = []
    for patch in frame:
        if isinstance(patch.click, DraggableClick):
            if patch.click == start:
                lifted = [patch]
            elif lifted and patch.place[:2] == (lifted[-1].x, lifted[-1].y + len(lifted[-1].rows)):
                lifted.append(patch)
    return lifted


@lru_cache(maxsize=256)
def _moved(patch: Patch, right: int, down: int) -> Patch:
    return Patch(patch.x + right, patch.y + down, patch.rows)
