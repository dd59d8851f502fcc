"""The escape sequences for one kind of terminal. A BBS terminal gets little beyond ANSI.SYS's."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from carddoor.plaintext import is_new, width
from carddoor.terminal import charsets
from carddoor.terminal.cells import SECOND_HALF, STRIDE, Cells
from carddoor.terminal.colours import BLACK, BRIGHT, BROWN, CYAN, GREY, VGA_IN_256, YELLOW
from carddoor.terminal.cp437 import GLYPHS
from carddoor.terminal.glyphs import grapheme_of
from carddoor.terminal.profile import Profile

CLEAR = b"\x1b[0m\x1b[2J\x1b[H"  # only some terminals go home on clearing

_OTHER_SCREEN, _MARK_PASTES = b"\x1b[?1049h", b"\x1b[?2004h"
_MOUSE = b"\x1b[?1000h\x1b[?1002h\x1b[?1006h"  # clicks and drags, reported in SGR's style

_SAVE, _RESTORE = "\x1b7", "\x1b8"  # the place of the cursor

_NARROW = frozenset(GLYPHS)
_ONE_PEN = re.compile(r".(..)(?:.\1)*", re.DOTALL)
_ONE_GLYPH = re.compile(f".{SECOND_HALF}*")
_INVERSES = {" ": "█", "▀": "▄", "▄": "▀", "▌": "▐", "▐": "▌", "░": "▓", "▒": "▒", "▓": "░"}
_NO_BLOCKS = str.maketrans("█▀▄▌▐", "     ")
# Yellow and cyan mark one card among white ones, so they are ruled as well.
_UNCOLOURED = {BLACK: b"\x1b[0m", GREY: b"\x1b[0;7m", YELLOW: b"\x1b[0;7;4m"}
_LIGHT = {BROWN, CYAN, GREY, *range(BRIGHT + 1, 16)}


class Run(NamedTuple):
    """Some cells of one row as bytes, with the colours that they start in and end in."""

    ink: int | None  # None is any ink
    paper: int
    body: bytes
    last_ink: int | None
    last_paper: int


class Dialect:
    """Encodes output for one profile. Callers with equal profiles share it and its caches."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.recolour = lru_cache(maxsize=4096)(self._recolour)

    @property
    def enter(self) -> bytes:
        """The modes for the full screen. They are few, as a dropped link leaves them turned on."""
        profile = self.profile
        # A door is not told the terminal, but one that takes UTF-8 is new enough to mark pastes.
        pastes = profile.modern or profile.charset == "utf8"
        modes = _OTHER_SCREEN * profile.modern + _MARK_PASTES * pastes + _MOUSE * profile.mouse
        return modes + b"\x1b[?25l"

    @property
    def leave(self) -> bytes:
        undone = [mode + b"l" for mode in re.findall(rb"(\x1b\[\?\d+)h", self.enter)]
        return CLEAR + b"\x1b[?25h" + b"".join(reversed(undone))

    def all_at_once(self, output: bytes) -> bytes:
        """Asks a terminal that can to show it as one update, so that a moving card never tears."""
        return b"\x1b[?2026h%s\x1b[?2026l" % output if self.profile.modern else output

    def mouse(self, on: bool) -> bytes:
        return (_MOUSE if on else _MOUSE.replace(b"h", b"l")) * self.profile.mouse

    def _recolour(
        self, ink: int | None, paper: int | None, to_ink: int | None, to_paper: int
    ) -> bytes:
        if not self.profile.colours:
            return b"" if paper == to_paper else _UNCOLOURED[to_paper]
        codes = []
        if to_ink is not None and to_ink != ink:
            codes.append(self._colour_code(to_ink, 30))
            if codes[0].startswith("0;"):
                paper = None
        if to_paper != paper:
            codes.append(self._colour_code(to_paper, 40))
        return f"\x1b[{';'.join(codes)}m".encode() if codes else b""

    def _colour_code(self, colour: int, base: int) -> str:
        if self.profile.colours == 256:
            return f"{base + 8};5;{VGA_IN_256[colour] if colour < 16 else colour}"
        bright, plain = divmod(colour, BRIGHT)
        if self.profile.modern:
            return str(base + 60 * bright + plain)
        # ANSI.SYS makes ink bright with bold, and undoes bold only by resetting everything.
        return f"{bright};{base + plain}" if base == 30 else str(base + plain)

    def run(self, cells: Cells, ink: int | None, paper: int | None) -> Run:
        """Encodes cells for a terminal that is in these colours, or with None in the cells'
        first."""
        runs, parts = list(self._by_pen(cells)), []
        ink, paper = first = runs[0][1:] if paper is None else (ink, paper)
        for text, to_ink, to_paper in runs:
            parts.append(self.recolour(ink, paper, to_ink, to_paper))
            parts.append(charsets.encode(text, self.profile))
            ink, paper = ink if to_ink is None else to_ink, to_paper
        return Run(*first, b"".join(parts), ink, paper)

    def _by_pen(self, cells: Cells) -> Iterator[tuple[str, int | None, int]]:
        """Yields the text, ink and paper of each stretch of cells that has one pen."""
        for run in _ONE_PEN.finditer(cells):
            text, ink, paper = run[0][::STRIDE], ord(run[1][0]), ord(run[1][1])
            if not _NARROW.issuperset(text):
                text = _ONE_GLYPH.sub(self._spelt, text)
            if not self.profile.colours:
                yield _without_colour(text, ink, paper)
            elif paper < BRIGHT or self.profile.modern or self.profile.colours == 256:
                yield text, None if text.isspace() else ink, paper
            else:  # a bright background would blink, but blocks can be turned about
                turnable = _INVERSES if ink < BRIGHT else " "
                for turned, glyphs in groupby(text, turnable.__contains__):
                    if turned:
                        yield "".join(_INVERSES[glyph] for glyph in glyphs), paper, ink % BRIGHT
                    else:
                        yield "".join(glyphs), ink, paper % BRIGHT

    def _spelt(self, glyphs: re.Match[str]) -> str:
        """Returns the text of one character's cells, or spaces if part of it is covered."""
        grapheme, columns = grapheme_of(glyphs[0][0]), len(glyphs[0])
        if grapheme == SECOND_HALF or width(grapheme) != columns:
            return " " * columns
        if self.profile.modern and self.profile.charset == "utf8" and _is_disputed(grapheme):
            # Its cells are cleared, and the cursor is put after them however far it has gone.
            return f"{_SAVE}{' ' * columns}{_RESTORE}{_SAVE}{grapheme}{_RESTORE}\x1b[{columns}C"
        return grapheme


def _without_colour(text: str, ink: int, paper: int) -> tuple[str, None, int]:
    """Adapts text for no colour: light paper is reversed, and unseen blocks are blanked."""
    reverse = paper in _LIGHT
    if ink == paper or (ink in _LIGHT if reverse else ink == BLACK):
        text = text.translate(_NO_BLOCKS)
    return text, None, YELLOW if paper in (YELLOW, CYAN) else GREY if reverse else BLACK


def _is_disputed(grapheme: str) -> bool:
    """Says whether terminals disagree on its width, as they do for most emoji."""
    kind = unicodedata.category(first := grapheme[0])
    if grapheme == first:
        return kind == "Mc" or is_new(first) or (kind == "So" and width(first) == 2)
    return not (kind.startswith("L") and all(map(unicodedata.combining, grapheme[1:])))


# One cache serves every dialect, so that it does not grow with the kinds of terminal that call.
run_for = lru_cache(maxsize=4096)(Dialect.run)


@cache
def dialect_for(profile: Profile) -> Dialect:
    return Dialect(profile)
