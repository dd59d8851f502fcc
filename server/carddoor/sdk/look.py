"""A look is a theme as one kind of terminal, in one size of window, can show it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from carddoor.terminal.cells import Pen
from carddoor.terminal.profile import Size

Pattern: TypeAlias = Literal["lattice", "chequer", "stripes", "waves", "rings"]


class Area(NamedTuple):
    x: int
    y: int
    columns: int
    rows: int

    @property
    def right(self) -> int:
        """Gives the first column to the right of the area."""
        return self.x + self.columns

    @property
    def bottom(self) -> int:
        """Gives the first row below the area."""
        return self.y + self.rows

    def centred(self, columns: int, rows: int) -> "Area":
        """Returns an area of that size in the middle of this one, or as much of it as fits."""
        columns, rows = min(columns, self.columns), min(rows, self.rows)
        x, y = self.x + (self.columns - columns + 1) // 2, self.y + (self.rows - rows) // 2
        return Area(x, y, columns, rows)


class Palette(NamedTuple):
    """Holds the colours that a sysop can set, under the names of their settings."""

    table: int
    card_face: int
    card_back: int
    red_suits: int
    black_suits: int


class CardStyle(NamedTuple):
    """Holds all that decides how a card is drawn, so that windows of any size share drawings."""

    palette: Palette
    pattern: Pattern  # of the back
    deep: bool  # 256 colours
    blocks: bool  # has half blocks and shading
    pips: bool  # has suit symbols
    four_colour: bool
    portraits: bool  # which need blocks and colour
    stark: bool  # covered cards are dark and drawn in line, and not merely shaded


@dataclass(frozen=True, eq=False)
class Pens:
    """Holds the pens for writing on one background."""

    paper: int
    text: Pen
    muted: Pen
    accent: Pen
    rule: Pen
    warning: Pen


@dataclass(frozen=True, eq=False)
class Look:
    """Holds the sizes and pens for one theme in one window.

    Callers share it and it is compared by identity, so that drawing can be cached on it. A game
    may rely on `area`, `compact`, `is_tall`, `blocks` and the pens `felt`, `dark` and `gold`.
    """

    area: Area  # where a game draws
    compact: bool  # a phone's window, with no room for anything but the cards
    blocks: bool  # has half blocks and shading
    felt: Pens  # on the table
    dark: Pens  # on boards
    gold: Pens  # on what is chosen, or cheered

    size: Size
    side: Area | None  # the side panel, in a window with width to spare
    cards: CardStyle
    nap: str  # one cell of bare table
    bar: Pens
    night: Pens  # around art

    @property
    def is_tall(self) -> bool:
        """Says whether the window is narrow and high, as on a phone that is held upright."""
        return self.compact and self.size.columns < 1.6 * self.size.rows

    @property
    def columns(self) -> int:
        """Counts the columns that text may use. Some terminals wrap once the 80th is written."""
        return self.size.columns - (self.size.columns >= 80)

    @property
    def page(self) -> Area:
        """Gives the area that a screen with no side panel draws in."""
        return self.area._replace(columns=self.columns)


def ink_of(with_pen: Pen) -> int:
    return ord(with_pen[0])
