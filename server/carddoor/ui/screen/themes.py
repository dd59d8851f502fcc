"""The themes, and the look that each gives on a terminal."""

from functools import lru_cache

from carddoor.config.settings import ThemeSettings
from carddoor.config.values import COLOUR_NAMES, ThemeName
from carddoor.sdk.look import Look, Palette, Pens
from carddoor.terminal import colours
from carddoor.terminal.cells import pen
from carddoor.terminal.colours import (
    BLACK,
    BLUE,
    BRIGHT,
    BROWN,
    CYAN,
    DARK_GREY,
    GREEN,
    GREY,
    RED,
    WHITE,
    YELLOW,
)
from carddoor.terminal.profile import COMPACT, Profile, Size

# Each in 256 colours, then in 16, then the colour of its bars in 16. A whole screen of ANSI's
# green or red glares, so with 16 colours those themes keep them for the bars and rules.
THEMES: dict[ThemeName, tuple[Palette, Palette, int]] = {
    "felt": (Palette(22, 231, 25, 160, 16), Palette(BLACK, GREY, BLUE, RED, BLACK), GREEN),
    "midnight": (Palette(17, 231, 88, 160, 16), Palette(BLUE, GREY, RED, RED, BLACK), BLACK),
    "claret": (Palette(52, 230, 24, 160, 16), Palette(BLACK, GREY, BLUE, RED, BLACK), RED),
    "slate": (Palette(238, 231, 30, 160, 16), Palette(BLACK, GREY, CYAN, RED, BLACK), BLUE),
    "white": (Palette(231, 231, 19, 160, 16), Palette(GREY, GREY, BLUE, RED, BLACK), BLACK),
}


@lru_cache(maxsize=128)
def look_for(theme: ThemeSettings, profile: Profile, size: Size, four_colour: bool) -> Look:
    deep = profile.colours == 256
    palette, trim = _palette(theme, deep), THEMES[theme.name][2]
    if palette.card_face == GREY != palette.table and profile.modern:
        palette = palette._replace(card_face=WHITE)  # on a BBS terminal that would blink
    return Look(
        size=size,
        compact=size == COMPACT,
        deep=deep,
        blocks=profile.charset != "ascii",
        pips=profile.charset != "ascii" and not profile.suit_letters,
        palette=palette,
        four_colour=four_colour,
        felt=_pens_on(palette.table, trim),
        bar=_pens_on(234 if deep else trim, trim),
        dark=_pens_on(234 if deep else BLACK, trim),
        night=_pens_on(16 if deep else BLACK, trim),
        gold=_pens_on(221 if deep else BROWN, trim),
    )


def _palette(theme: ThemeSettings, deep: bool) -> Palette:
    palette = THEMES[theme.name][0] if deep else THEMES[theme.name][1]
    for name in Palette._fields:
        if chosen := getattr(theme, name):
            among = range(16, 256) if deep else range(16 if name.endswith("suits") else BRIGHT)
            colour = colours.parse(COLOUR_NAMES.get(chosen, chosen))
            palette = palette._replace(**{name: colours.nearest(colour, among)})
    return palette


def _pens_on(paper: int, trim: int) -> Pens:
    deep = paper >= 16
    if deep and colours.is_light(paper):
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
            GREY,
            YELLOW,
            CYAN if paper else trim or DARK_GREY,
            YELLOW if paper else BRIGHT + RED,
        )
    return Pens(paper, *(pen(ink, paper) for ink in inks))
