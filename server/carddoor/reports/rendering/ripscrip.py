"""This module writes RIPscrip 1.54: filled bars and 8x8 text on a 640x350 screen."""

import re
import string

from carddoor.reports.rendering.pixels import Ink, Picture, blocks

SCREEN_WIDTH = 640
LETTER = 8  # pixels, either way
PROMPT_TOP = 328  # two rows of text are left: a BBS may start its prompt with a new line

_LONGEST_LINE = 79
_DIGITS = string.digits + string.ascii_uppercase
_SOLID = 1
_EGA_HUES = (0, 4, 2, 6, 1, 5, 3, 7)  # by ANSI number: red and blue change places

# A command holds at most one `$`, so never a $VARIABLE$, and fits a line even when escaped.
_PIECE = re.compile(r"[^$]{0,34}\$|[^$]{1,35}")


def _numbers(*values: int) -> str:
    return "".join(_DIGITS[value // 36] + _DIGITS[value % 36] for value in values)


def _ega(ink: Ink) -> int:
    bright, hue = divmod(Ink.YELLOW if ink is Ink.AMBER else ink, 8)
    return 8 * bright + _EGA_HUES[hue]


class RipScript:
    def __init__(self) -> None:
        self._lines = [f"!|*|Y{_numbers(0, 0, 1, 0)}"]
        self._fill: Ink | None = None
        self._pen: Ink | None = None

    def bar(self, x: int, y: int, width: int, height: int, ink: Ink) -> None:
        if ink is not self._fill:
            self._fill = ink
            self._add(f"S{_numbers(_SOLID, _ega(ink))}")
        self._add(f"B{_numbers(x, y, x + width - 1, y + height - 1)}")

    def picture(self, x: int, y: int, picture: Picture, across: int, down: int) -> None:
        """Draws a picture centred on `x`, enlarged `across` and `down` times."""
        left = x - len(picture[0]) * across // 2
        for block in sorted(blocks(picture), key=lambda block: block.ink):
            size = block.width * across, block.height * down
            self.bar(left + block.x * across, y + block.y * down, *size, block.ink)

    def text(self, x: int, y: int, text: str, ink: Ink) -> None:
        """`text` is printable ASCII."""
        x += LETTER * (len(text) - len(text.lstrip()))
        for piece in _PIECE.finditer(text.strip()):
            if ink is not self._pen:
                self._pen = ink
                self._add(f"c{_numbers(_ega(ink))}")
            escaped = re.sub(r"[!|\\]", r"\\\g<0>", piece[0])
            self._add(f"@{_numbers(x + LETTER * piece.start(), y)}{escaped}")
            self._lines.append("!")  # so that no line holds two `$` or `@` to be paired up

    def finished(self) -> bytes:
        # The text window stays whole, since only clearing the screen would give it back.
        self._add(f"g{_numbers(0, PROMPT_TOP // LETTER)}")
        lines = [line for line in self._lines if line != "!"]
        return "".join(line + "\r\n" for line in (*lines, "!|#|#|#")).encode("ascii")

    def _add(self, command: str) -> None:
        if len(self._lines[-1]) + 1 + len(command) > _LONGEST_LINE:
            self._lines.append("!")
        self._lines[-1] += "|" + command
