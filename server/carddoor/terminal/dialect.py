"""The escape sequences for one kind of terminal. BBS terminals get only SGR, CUP, CUF and ED."""

from functools import cache, lru_cache
from typing import NamedTuple

from carddoor.plaintext import width
from carddoor.terminal import charsets
from carddoor.terminal.cells import SECOND_HALF, STRIDE, Cells
from carddoor.terminal.colours import BRIGHT, VGA_IN_256
from carddoor.terminal.profile import Profile

CLEAR = b"\x1b[0m\x1b[2J\x1b[H"  # only some terminals go home on clearing

_WORTH_SKIPPING = 4  # unchanged cells; fewer are cheaper to write again than to step over
_INVERSES = {" ": "█", "▀": "▄", "▄": "▀", "▌": "▐", "▐": "▌", "░": "▓", "▒": "▒", "▓": "░"}


class Stroke(NamedTuple):
    """What turns one run of cells into another. An ink of None is any ink: it is all spaces."""

    offset: int  # cells skipped at the start
    ink: int | None
    paper: int
    body: bytes
    last_ink: int | None
    last_paper: int


class Dialect:
    """Shared by all callers with equal profiles, and so are its caches."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.stroke = lru_cache(maxsize=16384)(self._stroke)
        self.recolour = lru_cache(maxsize=4096)(self._recolour)

    @property
    def enter(self) -> bytes:
        # The other screen, no cursor, no wrapping; then clicks, reported in SGR's style.
        modes = b"\x1b[?1049h\x1b[?25l\x1b[?7l" if self.profile.modern else b""
        return modes + (b"\x1b[?1000h\x1b[?1006h" if self.profile.mouse else b"")

    @property
    def leave(self) -> bytes:
        mouse = b"\x1b[?1006l\x1b[?1000l" if self.profile.mouse else b""
        return mouse + CLEAR + (b"\x1b[?7h\x1b[?25h\x1b[?1049l" if self.profile.modern else b"")

    def _recolour(
        self, ink: int | None, paper: int | None, to_ink: int | None, to_paper: int
    ) -> bytes:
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

    def _cell(self, run: Cells, at: int) -> tuple[str, int | None, int]:
        glyph, ink, paper = run[at], ord(run[at + 1]), ord(run[at + 2])
        if glyph == SECOND_HALF:
            glyph = "" if at and width(run[at - STRIDE]) == 2 else " "
        elif width(glyph) == 2 and run[at + STRIDE : at + STRIDE + 1] != SECOND_HALF:
            glyph = " "  # something covers its other half
        if paper >= BRIGHT and self.profile.colours == 16 and not self.profile.modern:
            # A bright background would blink. Blocks can be drawn the other way about.
            if glyph in _INVERSES and (glyph == " " or ink < BRIGHT):
                glyph, ink, paper = _INVERSES[glyph], paper, ink
            paper %= BRIGHT
        return glyph, None if glyph == " " else ink, paper

    def _stroke(self, old: Cells, new: Cells) -> Stroke:
        """The runs differ. An empty `old` is one whose cells are unknown."""
        changed = [
            at
            for at in range(0, len(new), STRIDE)
            if new[at : at + STRIDE] != old[at : at + STRIDE] or SECOND_HALF in new
        ]
        parts: list[bytes] = []
        _, ink, paper = first = self._cell(new, changed[0])
        cursor = changed[0]
        for target in changed:
            if (gap := (target - cursor) // STRIDE) >= _WORTH_SKIPPING:
                parts.append(b"\x1b[%dC" % gap)
                cursor = target
            while cursor <= target:
                glyph, to_ink, to_paper = self._cell(new, cursor)
                parts.append(self.recolour(ink, paper, to_ink, to_paper))
                parts.append(charsets.encode(glyph, self.profile))
                ink, paper = ink if to_ink is None else to_ink, to_paper
                cursor += STRIDE
        return Stroke(changed[0] // STRIDE, first[1], first[2], b"".join(parts), ink, paper)


@cache
def dialect_for(profile: Profile) -> Dialect:
    return Dialect(profile)
