"""Frames into bytes, writing only where patches came or went.

Most changes are one patch for another with nothing on top: a card, a figure. Those need no
composing, and the bytes for the cells that differ come from a cache that all callers share.
What is left of the damage is composed from the patches that touch it.
"""

from functools import lru_cache

from carddoor.terminal import masks
from carddoor.terminal.cells import STRIDE, Frame, Patch
from carddoor.terminal.dialect import CLEAR, Dialect, Stroke
from carddoor.terminal.profile import LARGEST, Size

_Placed = list[tuple[int, int, Stroke]]


class Painter:
    """Knows what one terminal is showing. Make a new one to start again from a blank screen."""

    def __init__(self, dialect: Dialect, window: Size, stage: Size) -> None:
        self._dialect = dialect
        stage = stage.within(LARGEST)
        self.left = max(0, window.columns - stage.columns) // 2
        self.top = max(0, window.rows - stage.rows) // 2
        columns, rows = stage.within(window)
        self._visible = masks.area(0, 0, columns, rows)
        # Terminals disagree on where the cursor is once the last column is written.
        self._edges = masks.outside(columns - 1, rows)
        self._park = b""
        if not dialect.profile.modern:
            # Writing the last cell would scroll, and the cursor may not hide: it rests there.
            self._visible &= ~masks.area(columns - 1, rows - 1, 1, 1)
            self._park = b"\x1b[%d;%dH" % (self.top + rows, self.left + columns)
        self._frame: Frame = []
        self._ink: int | None = None
        self._paper: int | None = None

    def paint(self, frame: Frame) -> bytes:
        """Patches that stay in the frame must keep their order: only coming and going is seen."""
        parts = [] if self._frame else [CLEAR]
        recolour, ink, paper = self._dialect.recolour, self._ink, self._paper
        for x, y, (right, down, to_ink, to_paper, body, last_ink, last_paper) in self._strokes(
            frame
        ):
            if body:
                move = b"\x1b[%d;%dH" % (self.top + y + down + 1, self.left + x + right + 1)
                parts += (move, recolour(ink, paper, to_ink, to_paper), body)
                ink, paper = ink if last_ink is None else last_ink, last_paper
        self._ink, self._paper = ink, paper
        return b"".join(parts) + self._park if parts else b""

    def _strokes(self, frame: Frame) -> _Placed:
        before, self._frame, stroke = self._frame, frame, self._dialect.stroke
        changed, damage = set(frame).symmetric_difference(before), 0
        for patch in changed:
            damage |= patch.mask
        # The one pass over the frame: from here on, only the patches near a change count.
        near = [patch for patch in frame if patch.mask & damage]
        were_near = list(filter(changed.union(near).__contains__, before))
        replaced = {patch.place: patch.rows for patch in _in_full_view(were_near, changed)}
        strokes = []
        for patch in _in_full_view(near, changed):
            if not patch.mask & self._edges:
                strokes.append((patch.x, patch.y, stroke(replaced.get(patch.place), patch.rows)))
                damage ^= patch.mask
        damage &= frame[0].mask
        return self._composed(near, damage) + strokes if damage else strokes

    def _composed(self, near: Frame, damage: int) -> _Placed:
        touched = [patch for patch in near if patch.mask & damage]
        while spill := [patch.mask for patch in touched if patch.has_wide and patch.mask & ~damage]:
            damage |= spill[0]  # half of a wide character cannot be painted alone
            touched = [patch for patch in self._frame if patch.mask & damage]
        return _layered(self._dialect, tuple(touched), damage & self._visible & touched[0].mask)


@lru_cache(maxsize=1024)
def _layered(dialect: Dialect, patches: tuple[Patch, ...], shown: int) -> _Placed:
    """Some cells of these patches laid one on another. Callers share what is not of one deal."""
    backdrop, *above = patches
    rows = list(backdrop.rows)
    for patch in above:
        start = patch.x * STRIDE
        for y, strip in zip(range(patch.y, len(rows)), patch.rows, strict=False):
            rows[y] = rows[y][:start] + strip + rows[y][start + len(strip) :]
    return [
        (x, y, dialect.stroke(None, (rows[y][x * STRIDE : stop * STRIDE],)))
        for y, x, stop in masks.spans(shown)
    ]


def _in_full_view(frame: Frame, wanted: set[Patch]) -> list[Patch]:
    """Those of the wanted patches that nothing lies on."""
    above, found = 0, []
    for patch in reversed(frame):
        if patch in wanted and not patch.mask & above:
            found.append(patch)
        above |= patch.mask
    return found
