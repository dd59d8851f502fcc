"""The rip format is one screen that cannot scroll, so games stand side by side."""

import textwrap
from dataclasses import replace
from itertools import groupby
from math import ceil
from typing import NamedTuple

from carddoor.errors import Refusal
from carddoor.reports.bulletin import Bulletin, medal, share
from carddoor.reports.columns import brief, fitted, shorten, widths, without_extras
from carddoor.reports.rendering import pixels
from carddoor.reports.rendering.pixels import Ink
from carddoor.reports.rendering.poster import BAR_INKS, NAME_INKS, captions
from carddoor.reports.rendering.ripscrip import LETTER, PROMPT_TOP, SCREEN_WIDTH, RipScript
from carddoor.reports.rendering.spelling import respelt
from carddoor.reports.sheet import NAME_COLUMN, Sheet, SheetLine
from carddoor.reports.wording import names

_NOTE_PITCH = LETTER + 1
_WIDEST_PITCH = 20
_LONGEST_SINGLE_TABLE = 20  # lines; a game with the screen to itself sets more in two
_CROWDED = 20  # lines above which the masthead and the notes give up their spacing
_NO_ROOM_FOR_A_PICTURE = 29  # lines, in half a screen
_LONGEST_MONTH = 31  # days, and the most lines that half a screen holds
_MOST_ABREAST = 3
_SHORTEST_BAR = 6  # letters


class PixelArea(NamedTuple):
    left: int
    top: int
    width: int
    bottom: int

    @property
    def middle(self) -> int:
        return self.left + self.width // 2

    @property
    def letters(self) -> int:
        return self.width // LETTER

    def split(self, count: int) -> list["PixelArea"]:
        gutter = 2 * LETTER
        step = (self.width + gutter) // count
        return [self._replace(left=self.left + n * step, width=step - gutter) for n in range(count)]

    def grid(self, count: int) -> list["PixelArea"]:
        if count <= _MOST_ABREAST:
            return self.split(count)
        middle = (self.top + self.bottom) // 2
        halves = self._replace(bottom=middle - 2), self._replace(top=middle + 2)
        return [area for half in halves for area in half.split(ceil(count / 2))]


def as_rip(bulletin: Bulletin) -> bytes:
    """Draws the bulletin, or raises Refusal if it does not fit on the screen."""
    if len(bulletin.sheets) > 2 * _MOST_ABREAST:
        raise Refusal(f"A RIP screen holds {2 * _MOST_ABREAST} games at most. Name one game.")
    bulletin = replace(bulletin, sheets=tuple(map(_one_line_a_day, bulletin.sheets)))
    bulletin, scene = respelt(bulletin, "ascii"), RipScript()
    screen = PixelArea(LETTER, 0, SCREEN_WIDTH - 2 * LETTER, PROMPT_TOP - _NOTE_PITCH)

    heading = captions(bulletin.sheets[0], screen.letters)
    height = len(heading) * _NOTE_PITCH + 4
    scene.bar(0, 0, SCREEN_WIDTH, height, Ink.BLUE)
    for row, (title, period) in enumerate(heading):
        y = 3 + row * _NOTE_PITCH
        scene.text(screen.left, y, title, Ink.WHITE)
        scene.text(screen.left, y, period.rjust(screen.letters), Ink.BRIGHT_CYAN)

    body = screen._replace(top=height + 4, bottom=screen.bottom - 2)
    most = max(len(sheet.lines) for sheet in bulletin.sheets)
    for sheet, area in zip(bulletin.sheets, body.grid(len(bulletin.sheets)), strict=False):
        _sheet(scene, sheet, area, most, alone=area == body)

    board = shorten(bulletin.board, screen.letters - len(bulletin.stamp) - 1)
    scene.text(screen.left, screen.bottom, board, Ink.CYAN)
    scene.text(screen.left, screen.bottom, bulletin.stamp.rjust(screen.letters), Ink.DARK_GREY)
    return scene.finished()


def _one_line_a_day(sheet: Sheet) -> Sheet:
    """Joint champions share a line, where a line each would push the month's end off the screen."""
    if not sheet.is_diary or len(sheet.lines) <= _LONGEST_MONTH:
        return sheet
    lines = []
    for _, joint in groupby(sheet.lines, lambda line: line.standing.when):
        first, *others = joint
        cells = list(first.cells)
        cells[NAME_COLUMN] = names(line.standing.user for line in (first, *others))
        lines.append(first._replace(cells=tuple(cells)))
    return without_extras(replace(sheet, lines=tuple(lines)))


def _sheet(scene: RipScript, sheet: Sheet, area: PixelArea, most: int, *, alone: bool) -> None:
    """`most` is the length of the longest table on the screen, so that all are set alike."""
    is_low = area.bottom - area.top < PROMPT_TOP // 2
    air = 0 if is_low or most > _CROWDED else 7
    across, down = (7, 5) if alone else (4 if area.letters > 30 else 3, 3 if air else 2)
    picture = pixels.heading(sheet.game.title, area.width // across, aces=alone)
    if picture and not is_low and (alone or most < _NO_ROOM_FOR_A_PICTURE):
        scene.picture(area.middle, area.top + air, picture, across, down)
        height = len(picture) * down
    else:
        title, height = shorten(sheet.game.title.upper(), area.letters), LETTER
        scene.text(area.left, area.top + air, title.center(area.letters), Ink.YELLOW)
    area = area._replace(top=area.top + height + 2 * air + 3)
    area = area._replace(bottom=_notes(scene, sheet, area._replace(bottom=area.bottom - air), air))
    if not sheet.lines:
        _vacancy(scene, sheet, area)
        return
    parts = area.split(2 if alone and most > _LONGEST_SINGLE_TABLE else 1)
    if not alone or len(parts) > 1:
        sheet = without_extras(sheet)
    each = ceil(most / len(parts))
    room = area.bottom - area.top - _NOTE_PITCH - 2
    pitch = min(_WIDEST_PITCH, max(LETTER, room // each))
    each = min(each, room // pitch)
    shown = sheet.lines
    if len(shown) > each * len(parts):
        shown = shown[: each * len(parts) - 1]
        more = f"and {len(sheet.lines) - len(shown)} more".rjust(parts[-1].letters)
        scene.text(parts[-1].left, area.bottom - LETTER, more, Ink.CYAN)
    for number, part in enumerate(parts):
        _table(scene, sheet, shown[number * each :][:each], part, pitch)


def _table(
    scene: RipScript, sheet: Sheet, lines: tuple[SheetLine, ...], area: PixelArea, pitch: int
) -> None:
    gap = 2 if area.width > SCREEN_WIDTH // 2 else 1
    sizes = widths(sheet, area.letters, gap, stretch=True)
    starts = [area.left + LETTER * (sum(sizes[:n]) + gap * n) for n in range(len(sizes))]
    taken = widths(sheet, area.letters, gap)[NAME_COLUMN] + gap
    bar_left, bar_room = starts[NAME_COLUMN] + LETTER * taken, sizes[NAME_COLUMN] - taken

    headings = fitted(sheet, tuple(column.heading for column in sheet.columns), sizes)
    for x, heading in zip(starts, headings, strict=True):
        scene.text(x, area.top, heading, Ink.BRIGHT_CYAN)
    scene.bar(area.left, area.top + _NOTE_PITCH, area.width, 1, Ink.BLUE)
    for number, line in enumerate(lines):
        y = area.top + _NOTE_PITCH + 2 + number * pitch + (pitch - LETTER) // 2
        won = medal(sheet, line)
        inks = [NAME_INKS[won] if won else Ink.CYAN, NAME_INKS[won]]
        inks += [Ink.YELLOW if won == 1 else Ink.WHITE, *[Ink.GREY] * len(sizes)]
        for x, cell, ink in zip(starts, fitted(sheet, line.cells, sizes), inks, strict=False):
            scene.text(x, y, cell, ink)
        if bar_room >= _SHORTEST_BAR and line.standing.points:
            scene.bar(
                bar_left, y + 1, ceil(share(sheet, line) * bar_room * LETTER), 5, BAR_INKS[won]
            )


def _notes(scene: RipScript, sheet: Sheet, area: PixelArea, air: int) -> int:
    """Sets the highlights and the footnote at the foot of the area. Returns where they start."""
    labels = max(len(each.label) for each in sheet.highlights) + 2
    beside = area.width > SCREEN_WIDTH // 2 or (not air and labels <= area.letters // 3)
    notes: list[tuple[str, str]] = []
    for label, text, _ in sheet.highlights:
        if beside:
            notes.append((label.ljust(labels), brief(text, area.letters - labels)))
        else:
            notes += [(label, ""), ("", brief(text, area.letters))]
    footnotes = textwrap.wrap(sheet.footnote, area.letters)
    pitch = LETTER + air // 2
    top = area.bottom - pitch * (len(notes) + len(footnotes))
    scene.bar(area.left, top - 2 - air, area.width, 1, Ink.BLUE)
    for number, (label, text) in enumerate(notes):
        scene.text(area.left, top + number * pitch, label, Ink.BRIGHT_CYAN)
        scene.text(area.left + LETTER * len(label), top + number * pitch, text, Ink.WHITE)
    for number, text in enumerate(footnotes, len(notes)):
        scene.text(area.left, top + number * pitch, text, Ink.GREY)
    return top - 2 - air


def _vacancy(scene: RipScript, sheet: Sheet, area: PixelArea) -> None:
    across, down = (8, 6) if area.bottom - area.top > PROMPT_TOP // 3 else (3, 2)
    top = (area.top + area.bottom - len(pixels.CUP) * down) // 2 - 2 * LETTER
    scene.picture(area.middle, top, pixels.CUP, across, down)
    for number, text in enumerate(textwrap.wrap(sheet.empty, max(24, area.letters - 10)), 1):
        y = top + len(pixels.CUP) * down + number * (LETTER + 5)
        scene.text(area.middle - LETTER * len(text) // 2, y, text, Ink.WHITE)
