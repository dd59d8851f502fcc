"""Spreads games out on the felt, each as a picture with its name and a few words under it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from carddoor.app.front_page import GameOnShow
from carddoor.app.requests import Choice
from carddoor.plaintext import cut, width
from carddoor.sdk import Area, Look
from carddoor.sdk.look import Pens
from carddoor.sdk.widgets import strip
from carddoor.terminal.cells import Cells, Patch, cells, fill, pad, target
from carddoor.ui.screen.parts import pictures
from carddoor.ui.screen.parts.pictures import LARGE, MIDDLING, SMALL, Scale

WIDEST = 156
_NAME = 11  # A game's name and the gap after it take so many columns.

# These are tried in turn. The number says how many lines go under the picture, with the name.
_FORMS = (
    (LARGE, 4), (LARGE, 3), (MIDDLING, 4), (MIDDLING, 3), (SMALL, 3), (SMALL, 2), (SMALL, 1),
)  # fmt: skip


class Grid(NamedTuple):
    felt: Area
    scale: Scale | None  # With very many games there is room only for their names.
    lines: int
    places: tuple[Area, ...]


@lru_cache(maxsize=256)
def fit(room: Area, games: int, most_lines: int, most_rows: int) -> Grid:
    """Choose the richest form of picture in which all the games fit into so many rows."""
    columns = min(room.columns, WIDEST)
    forms: tuple[tuple[Scale | None, int], ...] = (*_FORMS, (None, 1))
    for scale, wanted in forms:
        across = max(1, columns // (max(_NAME, scale.columns() + 2) if scale else _NAME + 2))
        down = max(1, -(-games // across))
        across = max(1, -(-games // down))  # Four games make a square, not a row and an orphan.
        lines = min(wanted, most_lines)
        rows = lines + (scale.rows if scale else 0)
        # The larger pictures are not worth having unless there is felt all round them.
        if (spare := most_rows - down * rows) >= (down if scale in (LARGE, MIDDLING) else 0):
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
    used = room._replace(rows=top + down * (rows + gap) - gap + bottom)
    return Grid(used, scale, lines, tuple(places))


def draw(
    look: Look, grid: Grid, games: Sequence[GameOnShow], clicks: Sequence[str]
) -> tuple[list[Patch], list[Patch]]:
    """Give the patches of the whole spread, and for each game the one that highlights it."""
    x, _, columns, _ = grid.felt
    columns = look.size.columns if columns == look.columns else columns
    patches, highlights = [felt(look, grid.felt._replace(columns=columns), "")], []
    # With 16 colours the felt cannot be written on, so the words have a plain band.
    bands = {area.bottom - grid.lines for area in grid.places}
    patches += (fill(x, y, columns, grid.lines, look.felt.text) for y in sorted(bands))
    for game, area, click in zip(games, grid.places, clicks, strict=True):
        above = area._replace(rows=area.rows - grid.lines)
        room = area.columns - (1 if area.columns < 15 else 2)
        if grid.scale:
            patches += (felt(look, above, click), *_picture(look, above, grid.scale, game, click))
        words = (_fitting(each, room, look.felt) for each in game.lines)
        is_lone = grid.lines == 1 and 0 < width(game.lone_title) <= room - 2
        choice = game.choice._replace(label=game.lone_title) if is_lone else game.choice
        runs = (_name(choice, room, look.felt), *words, *[""] * grid.lines)
        for y, run in zip(range(above.bottom, area.bottom), runs, strict=False):
            patches.append(_centred(area, y, run, look.felt, click))
        lit = _name(choice, room, look.gold)
        highlights.append(_centred(area, above.bottom, lit, look.gold, click))
    return patches, highlights


def _picture(
    look: Look, area: Area, scale: Scale, game: GameOnShow, click: str
) -> tuple[Patch, ...]:
    area = area.centred(max(scale.columns(), area.columns - 3), area.rows)
    if game.picture:
        return pictures.layout(look, area, scale, game.picture, click)
    spec = game.choice.game
    return pictures.emblem(look, area, spec.view.emblem, click) if spec else ()


@lru_cache(maxsize=512)
def felt(look: Look, area: Area, click: str) -> Patch:
    return Patch(area.x, area.y, [look.nap * area.columns] * area.rows, target(click))


def _centred(area: Area, y: int, run: Cells, pens: Pens, click: str) -> Patch:
    return strip(area.x, y, pad(run, area.columns, pens.text, "centre"), click)


def _fitting(wordings: tuple[str, ...], columns: int, pens: Pens) -> Cells:
    text = next((each for each in wordings if width(each) <= columns), cut(wordings[-1], columns))
    return cells(text, pens.muted)


def _name(choice: Choice, columns: int, pens: Pens) -> Cells:
    """Put the key before the name, or in a narrow place, pick it out in the name."""
    key, name = choice.key, choice.label
    if name.upper().startswith(key) and columns < _NAME + 1:
        return cells(key, pens.accent) + cells(cut(name[1:], columns - 1), pens.text)
    return cells(f"{key} ", pens.accent) + cells(cut(name, columns - len(key) - 1), pens.text)
