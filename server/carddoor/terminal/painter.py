"""Frames into bytes, writing only where patches came or went. No cell is looked at here.

Most changes are one patch for another, in the same place and with nothing on top: a card, a figure.
Each of those is one ready-made stroke. The places of the other patches that came or went are the
damage, and whatever shows within that is painted.
"""

from itertools import compress, count
from operator import attrgetter, is_not

from carddoor.terminal import masks, strokes
from carddoor.terminal.cells import Frame, Patch
from carddoor.terminal.dialect import CLEAR, Dialect
from carddoor.terminal.profile import LARGEST, Size
from carddoor.terminal.strokes import Stroke

_Strokes = list[tuple[Patch, Stroke]]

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
        self._obscured: set[Patch] = set()  # those of its patches that may not be in full view
        self._ink: int | None = None
        self._paper: int | None = None

    def paint(self, frame: Frame) -> bytes:
        """Returns the bytes that show a frame. Patches that stay must keep their order in it."""
        parts = [] if self._frame else [CLEAR]
        recolour, ink, paper = self._dialect.recolour, self._ink, self._paper
        top, left = self.top + 1, self.left + 1
        for patch, stroke in self._strokes(frame):
            right, down, to_ink, to_paper, body, last_ink, last_paper, _ = stroke
            if body:
                move = b"\x1b[%d;%dH" % (top + patch.y + down, left + patch.x + right)
                parts += (move, recolour(ink, paper, to_ink, to_paper), body)
                ink, paper = ink if last_ink is None else last_ink, last_paper
        self._ink, self._paper = ink, paper
        return b"".join(parts) + self._park if parts else b""

    def _strokes(self, frame: Frame) -> _Strokes:
        before, self._frame = self._frame, frame
        found: _Strokes = []
        alike = self._swap(before, frame, found)
        if alike == len(before) == len(frame):
            return found
        before, after = before[alike:][::-1], frame[alike:][::-1]
        alike = self._swap(before, after, found)
        return found + self._repair(set(before[alike:]), set(after[alike:]))

    def _swap(self, before: Frame, after: Frame, found: _Strokes) -> int:
        """Adds strokes while two frames are laid out alike, and returns how far that is."""
        # Most patches have not changed, and this passes over them without running any Python.
        for at in compress(count(), map(is_not, before, after)):
            old, new = before[at], after[at]
            if old.place != new.place or old in self._obscured:
                return at
            found.append((new, strokes.whole(self._dialect, new.cells, new.place[2], old.trace)))
        return min(len(before), len(after))

    def _repair(self, before: set[Patch], after: set[Patch]) -> _Strokes:
        damage, obscured, replaced = 0, self._obscured, {}
        for patch in before - after:
            damage |= patch.mask
            if patch in obscured:
                obscured.remove(patch)
            else:
                replaced[patch.place] = patch.trace
        for patch in after - before:
            damage |= patch.mask
        near = [patch for patch in self._frame if patch.mask & damage]
        if any(map(_HAS_WIDE, near)):
            near, damage = _with_whole_characters(self._frame, damage)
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
                some = strokes.part(dialect, patch, shown, self._margin)
                found += [(patch, stroke) for stroke in reversed(some)]
        return found[::-1]  # from back to front, which a slow line shows best

    def _is_awkward(self, patch: Patch) -> bool:
        """Says whether a patch at an edge is cut off, or needs a step back from the margin."""
        return len(patch.rows) > 1 or patch.mask & self._visible != patch.mask


def _with_whole_characters(frame: Frame, damage: int) -> tuple[Frame, int]:
    """Widens the damage to whole patches, as half a wide character cannot be painted."""
    while True:
        near, before = [patch for patch in frame if patch.mask & damage], damage
        for patch in filter(_HAS_WIDE, near):
            damage |= patch.mask
        if damage == before:
            return near, damage
