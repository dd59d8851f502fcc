"""Strokes: the bytes that put a patch, or some of it, on a terminal. All callers share them."""

from collections.abc import Iterable
from functools import lru_cache
from sys import getsizeof
from typing import NamedTuple

from carddoor.terminal import masks
from carddoor.terminal.cells import SECOND_HALF, STRIDE, Cells, Patch
from carddoor.terminal.dialect import Dialect, run_for
from carddoor.terminal.weights import Weight

_Span = tuple[int, int, Cells]  # columns and rows from the patch's corner, and what to write there


class Stroke(NamedTuple):
    """The bytes that paint a patch. It moves the cursor only by steps, so it works anywhere."""

    right: int  # where it starts, from the patch's corner
    down: int
    ink: int | None  # the colours that it starts in. An ink of None is any ink
    paper: int
    body: bytes
    last_ink: int | None
    last_paper: int
    weight: Weight


@lru_cache(maxsize=6144)
def whole(dialect: Dialect, cells: Cells, columns: int, over: Cells | None) -> Stroke:
    """Paints a whole patch, or only what differs from `over` if that is what is on show there."""
    width, spans = columns * STRIDE, []
    for down, at in enumerate(range(0, len(cells), width or 1)):
        row, old = cells[at : at + width], over and over[at : at + width]
        if row != old:
            start, stop = _changed(old, row) if old else (0, columns)
            spans.append((start, down, row[start * STRIDE : stop * STRIDE]))
    return _joined(dialect, spans, getsizeof(cells) + getsizeof(over))


@lru_cache(maxsize=4096)
def part(dialect: Dialect, patch: Patch, mask: int, margin: int) -> tuple[Stroke, ...]:
    """Paints the masked part of a patch. A stroke ends at the margin, where terminals differ."""
    strokes, spans = [], []
    for y, start, stop in masks.spans(mask):
        right, down = start - patch.x, y - patch.y
        spans.append((right, down, patch.rows[down][right * STRIDE : (stop - patch.x) * STRIDE]))
        if stop == margin:
            strokes.append(_joined(dialect, spans, getsizeof(mask)))
            spans = []
    return (*strokes, _joined(dialect, spans, getsizeof(mask))) if spans else tuple(strokes)


def _joined(dialect: Dialect, spans: Iterable[_Span], key_size: int) -> Stroke:
    """`key_size` is the bytes that a cache will keep in order to find this stroke."""
    parts: list[bytes] = []
    first: tuple[int, int, int | None, int] | None = None
    x = y = 0
    ink = paper = None
    for right, down, cells in spans:
        run = run_for(dialect, cells, ink, paper)
        parts += (_step(right - x, down - y) if first else b"", run.body)
        first = first or (right, down, run.ink, run.paper)
        x, y, ink, paper = right + len(cells) // STRIDE, down, run.last_ink, run.last_paper
    body = b"".join(parts)
    return Stroke(*first or (0, 0, None, 0), body, ink, paper or 0, Weight(len(body) + key_size))


def _changed(old: Cells, new: Cells) -> tuple[int, int]:
    """Returns the range of columns in which two unequal rows differ."""
    if SECOND_HALF in old + new:
        return 0, len(new) // STRIDE
    # As numbers, so that the comparing is done in C.
    was, now = old.encode("utf-32")[4:], new.encode("utf-32")[4:]  # without the byte order mark
    differing, a_cell = int.from_bytes(was, "little") ^ int.from_bytes(now, "little"), 32 * STRIDE
    lowest, highest = (differing & -differing).bit_length() - 1, differing.bit_length() - 1
    return lowest // a_cell, highest // a_cell + 1


@lru_cache(maxsize=1024)
def _step(right: int, down: int) -> bytes:
    steps = ((down, b"B"), (abs(right), b"C" if right > 0 else b"D"))
    return b"".join(b"\x1b[%s%s" % (b"%d" % far * (far > 1), way) for far, way in steps if far)
