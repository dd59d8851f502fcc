"""Defines the themes, and works out the look that each gives on a terminal."""

from functools import lru_cache
from typing import NamedTuple

from carddoor.config.settings import ThemeSettings
from carddoor.config.values import COLOUR_NAMES
from carddoor.sdk.look import Area, CardStyle, Look, Palette, Pattern, Pens
from carddoor.sdk.widgets import NOTE_ROWS
from carddoor.terminal import colours
from carddoor.terminal.cells import cells, pen
from carddoor.terminal.colours import (
    BLACK,
    BLUE,
    BRIGHT,
    BROWN,
    CYAN,
    DARK_GREY,
    GREEN,
    GREY,
    MAGENTA,
    RED,
    WHITE,
    YELLOW,
)
from carddoor.terminal.profile import Profile, Size

SIDE_PANEL_FROM = 108  # columns: enough for it beside the table of an 80-column window
LEAST_ROWS = 10  # of table, however much there is to say
FULL_LAYOUT = Size(79, 22)  # the least that is not compact


class Theme(NamedTuple):
    deep: Palette  # in 256 colours
    plain: Palette  # in 16
    trim: int  # of the bars and rules, in 16
    nap: int | None = None  # a whole screen of ANSI's green or red glares, so it is shaded on black


_ON_BLACK = Palette(BLACK, GREY, BLUE, RED, BLACK)
_RED_BACKED = _ON_BLACK._replace(card_back=RED)

THEMES: dict[str, Theme] = {
    "felt": Theme(Palette(22, 231, 25, 160, 16), _ON_BLACK, BLUE, GREEN),
    "midnight": Theme(Palette(17, 231, 88, 160, 16), _RED_BACKED, BLUE, BLUE | BRIGHT),
    "claret": Theme(Palette(52, 231, 24, 160, 16), _ON_BLACK, RED, RED),
    "slate": Theme(Palette(238, 231, 30, 160, 16), _ON_BLACK, BLUE, DARK_GREY),
    "white": Theme(Palette(231, 231, 19, 160, 16), _ON_BLACK._replace(table=GREY), BLACK),
    "contrast": Theme(Palette(16, 231, 20, 124, 16), _ON_BLACK, BLUE),
}

# A pattern, with its colour in 256 and in 16. Without a choice, a lattice in the theme's colour.
BACKS: dict[str, tuple[Pattern, int, int]] = {
    "lattice": ("lattice", 25, BLUE),
    "chequer": ("chequer", 124, RED),
    "stripes": ("stripes", 54, MAGENTA),
    "waves": ("waves", 30, CYAN),
    "rings": ("rings", 130, BROWN),
}


class Taste(NamedTuple):
    """Holds what a player has chosen. None leaves a choice to the sysop."""

    theme: str | None = None
    back: str | None = None
    four_colour: bool = False


@lru_cache(maxsize=512)
def look_for(
    settings: ThemeSettings, profile: Profile, size: Size, taste: Taste, note_rows: int = NOTE_ROWS
) -> Look:
    if not profile.colours:  # cards are then told from the table only by being light on dark
        taste = taste._replace(theme="contrast")
    deep, name = profile.colours == 256, taste.theme or settings.name
    theme, blocks = THEMES[name], profile.charset != "ascii"
    palette = theme.deep if deep else theme.plain
    if taste.theme is None:
        palette = _recoloured(palette, settings, deep)
    if palette.card_face == GREY != palette.table and profile.modern:
        palette = palette._replace(card_face=WHITE)  # on a BBS terminal that would blink
    pattern: Pattern = "lattice"
    if taste.back in BACKS:
        pattern, *back = BACKS[taste.back]
        palette = palette._replace(card_back=back[not deep])
    stark = name == "contrast"
    felt = _pens_on(palette.table, theme, stark)
    napped = theme.nap is not None and blocks and palette.table == BLACK
    compact = size.columns < FULL_LAYOUT.columns or size.rows < FULL_LAYOUT.rows
    area, side = _divided(size, compact, note_rows)
    pips, portraits = blocks and not profile.suit_letters, blocks and profile.colours > 0
    return Look(
        area=area,
        compact=compact,
        blocks=blocks,
        felt=felt,
        dark=_pens_on((16 if stark else 234) if deep else BLACK, theme, stark),
        gold=_pens_on(221 if deep else BROWN, theme, stark),
        size=size,
        side=side,
        cards=CardStyle(
            palette, pattern, deep, blocks, pips, taste.four_colour, portraits, stark or not deep
        ),
        nap=cells("░", pen(theme.nap or 0, BLACK)) if napped else cells(" ", felt.text),
        bar=_pens_on(233 if deep else theme.trim, theme, stark),
        night=_pens_on(16 if deep else BLACK, theme._replace(nap=None), stark),
    )


def _divided(size: Size, compact: bool, note_rows: int) -> tuple[Area, Area | None]:
    """Divides the rows between the title and the notes into the table and the side panel."""
    rows = size.rows - 1 - (2 if compact else 1)
    note_rows = min(note_rows, rows - LEAST_ROWS)
    if compact or size.columns < SIDE_PANEL_FROM:
        return Area(0, 1, size.columns - (size.columns >= 80), rows - note_rows), None
    side = 26 + max(0, size.columns - 144) // 6
    table = size.columns - side
    return Area(0, 1, table, rows - note_rows), Area(table, 1, side, rows)


def _recoloured(palette: Palette, theme: ThemeSettings, deep: bool) -> Palette:
    for name in Palette._fields:
        if chosen := getattr(theme, name):
            among = range(16, 256) if deep else range(16 if name.endswith("suits") else BRIGHT)
            colour = colours.parse(COLOUR_NAMES.get(chosen, chosen))
            palette = palette._replace(**{name: colours.nearest(colour, among)})
    return palette


def _pens_on(paper: int, theme: Theme, stark: bool) -> Pens:
    deep = paper >= 16
    if stark and not colours.is_light(paper) and paper != BROWN:
        inks = (231, 231, 226, 250, 226) if deep else (WHITE, WHITE, YELLOW, GREY, YELLOW)
    elif deep and colours.is_light(paper):
        inks = (16, colours.blend(paper, 16, 0.65), 19, colours.blend(paper, 16, 0.4), 124)
    elif deep:
        inks = (231, colours.blend(paper, 231, 0.66), 221, colours.blend(paper, 231, 0.36), 217)
    elif paper == GREY:
        inks = (BLACK, BLACK, BLUE, DARK_GREY, RED)
    elif paper in (GREEN, CYAN):
        inks = (BLACK, BLACK, WHITE, BLACK, WHITE)
    elif paper == BROWN:
        inks = (WHITE, BLACK, YELLOW, BLACK, YELLOW)
    else:
        inks = (
            WHITE,
            GREY if paper else CYAN,
            YELLOW,
            CYAN if paper else theme.nap or DARK_GREY,
            YELLOW if paper else BRIGHT + RED,
        )
    return Pens(paper, *(pen(ink, paper) for ink in inks))
