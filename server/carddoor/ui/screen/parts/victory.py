"""Celebrates a win with big letters, and cards that bounce across the table."""

from collections.abc import Sequence
from functools import lru_cache

from carddoor.sdk import Effect, card_at, card_shape
from carddoor.sdk.drawing.pictures import enlarged, picture
from carddoor.sdk.look import Area, Look, ink_of
from carddoor.terminal.cells import Patch

_LETTERS = """
    aa..aa..aaaa..aa..aa...aa...aa.aa.aa...aa
    aa..aa.aaaaaa.aa..aa...aa...aa.aa.aaa..aa
    bb..bb.bb..bb.bb..bb...bb...bb.bb.bbbb.bb
    .bbbb..bb..bb.bb..bb...bb.b.bb.bb.bbbbbbb
    ..cc...cc..cc.cc..cc...cc.c.cc.cc.cc.cccc
    ..cc...cc..cc.cc..cc...ccccccc.cc.cc..ccc
    ..dd...dddddd.dddddd...ddddddd.dd.dd...dd
    ..dd....dddd...dddd.....dd.dd..dd.dd...dd
"""
_GOLDS = (230, 228, 220, 214)
_STEPS = 18


@lru_cache(maxsize=256)
def letters(look: Look, area: Area) -> Patch:
    pixels = [f".{row}." for row in _LETTERS.split()]
    scale = max(1, min(area.columns // len(pixels[0]), area.rows // 8, 3))
    pixels = list(enlarged(pixels, scale))
    gold = ink_of(look.felt.accent)
    inks = dict(zip("abcd", _GOLDS if gold == 221 else [gold] * 4, strict=True))
    margin = ["." * len(pixels[0])] * 2 * (area.rows > 5)
    rows = picture([*margin, *pixels, *margin], inks, look.felt.paper)
    x, y, _, _ = area.centred(len(pixels[0]), len(rows))
    return Patch(x, y, rows)


def cascade(look: Look, area: Area) -> Effect:
    return behind(look, [letters(look, area)])


def behind(look: Look, in_front: Sequence[Patch]) -> Effect:
    """An Ace bounces in from each side and leaves a trail."""
    return tuple((*trail, *in_front) for trail in _trails(look))


@lru_cache(maxsize=64)
def _trails(look: Look) -> Effect:
    table = look.area
    shape = card_shape(table.columns // 12, table.rows // 4)
    across, drop = (table.columns - shape.columns) / _STEPS, table.rows - shape.rows
    trail: tuple[Patch, ...] = ()
    frames = []
    for step in range(_STEPS + 1):
        bounces, phase = divmod(step / 8 + 0.5, 1)
        y = table.y + round(drop * (1 - 0.6**bounces * 4 * phase * (1 - phase)))
        x = round(step * across)
        trail += (
            card_at(look, table.x + x, y, shape, "AH"),
            card_at(look, table.right - shape.columns - x, y, shape, "AS"),
        )
        frames.append(trail)
    return (*frames, *frames[-1:] * 8)
