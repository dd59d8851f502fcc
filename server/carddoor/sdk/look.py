"""A look: a theme, as one kind of terminal and one size of window can show it."""

from dataclasses import dataclass
from typing import NamedTuple

from carddoor.terminal.cells import Pen
from carddoor.terminal.profile import Size


class Palette(NamedTuple):
    """The colours that a sysop can set, under the names of their settings."""

    table: int
    card_face: int
    card_back: int
    red_suits: int
    black_suits: int


@dataclass(frozen=True, eq=False)
class Pens:
    """For writing on one background."""

    paper: int
    text: Pen
    muted: Pen
    accent: Pen
    rule: Pen
    warning: Pen


@dataclass(frozen=True, eq=False)
class Look:
    """Shared between callers and compared by identity, so that drawing can be cached on it."""

    size: Size
    compact: bool
    deep: bool  # 256 colours
    blocks: bool  # has half blocks and shading
    pips: bool  # has suit symbols
    palette: Palette
    four_colour: bool
    felt: Pens  # on the table
    bar: Pens
    dark: Pens  # on boards
    night: Pens  # around art
    gold: Pens  # on what is chosen, or cheered

    @property
    def columns(self) -> int:
        """Those that text may use."""
        return min(self.size.columns, 79)


def ink_of(with_pen: Pen) -> int:
    return ord(with_pen[0])
