"""Frames into bytes: recompose only what is damaged, and write only the cells that changed."""

import re
from functools import lru_cache

from carddoor.terminal.cells import STRIDE, Cells, Frame, Patch, area_mask
from carddoor.terminal.dialect import CLEAR, Dialect
from carddoor.terminal.profile import FULL, Size

_ONE_ROW = (1 << FULL.columns) - 1


@lru_cache(maxsize=4096)
def _spans(row_mask: int) -> tuple[tuple[int, int], ...]:
    """Each run of set bits, as the bounds of a slice of cells."""
    runs = re.finditer("1+", f"{row_mask:b}"[::-1])
    return tuple((run.start() * STRIDE, run.end() * STRIDE) for run in runs)


class Painter:
    """Knows what one terminal is showing. Make a new one to start again from a blank screen."""

    def __init__(self, dialect: Dialect, window: Size, stage: Size) -> None:
        self._dialect = dialect
        self.left = max(0, window.columns - stage.columns) // 2
        self.top = max(0, window.rows - stage.rows) // 2
        columns, rows = min(window.columns, stage.columns), min(window.rows, stage.rows)
        self._visible = area_mask(0, 0, columns, rows)
        self._park = b""
        if not dialect.profile.modern:
            # Writing the last cell would scroll, and the cursor cannot be hidden: it rests there.
            self._visible &= ~area_mask(columns - 1, rows - 1, 1, 1)
            self._park = b"\x1b[%d;%dH" % (self.top + rows, self.left + columns)
        self._patches: set[Patch] = set()
        self._rows: list[Cells] = []
        self._ink: int | None = None
        self._paper: int | None = None

    def paint(self, frame: Frame) -> bytes:
        """Patches that stay in the frame must keep their order: only coming and going is seen."""
        patches = set(frame)
        damage = 0
        for patch in patches ^ self._patches:
            damage |= patch.mask
        self._patches = patches
        if not damage:
            return b""
        touched = [patch for patch in frame if patch.mask & damage]
        if wide := [patch for patch in touched if patch.has_wide]:
            for patch in wide:  # half of a wide character cannot be painted alone
                damage |= patch.mask
            touched = [patch for patch in frame if patch.mask & damage]
        return self._write(_compose(touched), damage & self._visible)

    def _write(self, composed: list[Cells], damage: int) -> bytes:
        """`composed` is right where it is damaged, and nowhere else."""
        blank = not self._rows
        parts = [CLEAR] if blank else []
        shown = self._rows = self._rows or composed
        stroke, recolour = self._dialect.stroke, self._dialect.recolour
        ink, paper = self._ink, self._paper
        for y, row in enumerate(composed):
            for start, stop in _spans(damage & _ONE_ROW):
                old, new = "" if blank else shown[y][start:stop], row[start:stop]
                if old != new:
                    offset, to_ink, to_paper, body, last_ink, last_paper = stroke(old, new)
                    move = b"\x1b[%d;%dH" % (
                        self.top + y + 1,
                        self.left + start // STRIDE + offset + 1,
                    )
                    parts += (move, recolour(ink, paper, to_ink, to_paper), body)
                    ink, paper = ink if last_ink is None else last_ink, last_paper
                    shown[y] = shown[y][:start] + new + shown[y][stop:]
            damage >>= FULL.columns
        self._ink, self._paper = ink, paper
        return b"".join(parts) + self._park if parts else b""


def _compose(patches: list[Patch]) -> list[Cells]:
    backdrop, *above = patches
    rows = list(backdrop.rows)
    for patch in above:
        start, stop = patch.start, patch.stop
        for y, strip in enumerate(patch.rows, patch.y):
            rows[y] = rows[y][:start] + strip + rows[y][stop:]
    return rows
