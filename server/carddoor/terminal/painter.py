"""Frames into bytes, writing only where patches came or went.

No cell is looked at here. The places of the patches that came and went are the damage, and each
patch that shows within it is painted with ready-made strokes.
"""

from operator import attrgetter

from carddoor.terminal import masks, strokes
from carddoor.terminal.cells import Frame, Patch
from carddoor.terminal.dialect import CLEAR, Dialect
from carddoor.terminal.profile import LARGEST, Size
from carddoor.terminal.strokes import Stroke

_HAS_WIDE = attrgetter("has_wide")


class Painter:
    """Knows what one terminal is showing. Make a new one to start again from a blank screen."""

    def __init__(self, dialect: Dialect, window: Size, stage: Size) -> None:
        self._dialect = dialect
        stage = stage.within(LARGEST)
        self.left = max(0, window.columns - stage.columns) // 2
        self.top = max(0, window.rows - stage.rows) // 2
        columns, rows = stage.within(window)
        self._visible, self._margin = masks.area(0, 0, columns, rows), columns
        self._edges = masks.outside(columns - 1, rows)
        self._park = b""
        if not dialect.profile.modern:
            # Writing the last cell would scroll, and the cursor may not hide: it rests there.
            self._visible &= ~masks.area(columns - 1, rows - 1, 1, 1)
            self._park = b"\x1b[%d;%dH" % (self.top + rows, self.left + columns)
        self._frame: Frame = []
        self._obscured: Frame = []  # those of its patches that may not be in full view
        self._ink: int | None = None
        self._paper: int | None = None

    def paint(self, frame: Frame) -> bytes:
        """Patches that stay in the frame must keep their order: only coming and going is seen."""
        parts = [] if self._frame else [CLEAR]
        recolour, ink, paper = self._dialect.recolour, self._ink, self._paper
        top, left = self.top + 1, self.left + 1
        for patch, stroke in reversed(self._strokes(frame)):
            right, down, to_ink, to_paper, body, last_ink, last_paper = stroke
            if body:
                move = b"\x1b[%d;%dH" % (top + patch.y + down, left + patch.x + right)
                parts += (move, recolour(ink, paper, to_ink, to_paper), body)
                ink, paper = ink if last_ink is None else last_ink, last_paper
        self._ink, self._paper = ink, paper
        return b"".join(parts) + self._park if parts else b""

    def _strokes(self, frame: Frame) -> list[tuple[Patch, Stroke]]:
        """From front to back."""
        before, now, self._frame = set(self._frame), set(frame), frame
        damage, obscured, replaced = 0, set(self._obscured), {}
        for patch in before - now:
            damage |= patch.mask
            if patch in obscured:
                obscured.remove(patch)
            else:
                replaced[patch.place] = patch.trace
        for patch in now - before:
            damage |= patch.mask
        near = [patch for patch in frame if patch.mask & damage]
        if any(map(_HAS_WIDE, near)):
            near, damage = _with_whole_characters(frame, damage)
        dialect, edges, found = self._dialect, self._edges, []
        for patch in reversed(near):
            shown = patch.mask & damage
            damage ^= shown
            if shown == patch.mask and not (shown & edges and self._is_awkward(patch)):
                over = replaced.get(place := patch.place)
                found.append((patch, strokes.whole(dialect, patch.cells, place[2], over)))
                continue
            obscured.add(patch)
            if shown := shown & self._visible:
                for stroke in reversed(strokes.part(dialect, patch, shown, self._margin)):
                    found.append((patch, stroke))
        self._obscured = list(obscured)
        return found

    def _is_awkward(self, patch: Patch) -> bool:
        """Of one that reaches an edge: whether it is cut off, or needs a step from the margin."""
        return len(patch.rows) > 1 or patch.mask & self._visible != patch.mask


def _with_whole_characters(frame: Frame, damage: int) -> tuple[Frame, int]:
    """Half of a wide character cannot be painted alone, so the damage takes in its whole patch."""
    while True:
        near, before = [patch for patch in frame if patch.mask & damage], damage
        for patch in filter(_HAS_WIDE, near):
            damage |= patch.mask
        if damage == before:
            return near, damage
