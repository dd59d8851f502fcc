"""Colour numbers: 0-15 are ANSI's, as a VGA card showed them, and 16-255 are xterm's."""

from collections.abc import Iterable
from typing import TypeAlias

Rgb: TypeAlias = tuple[int, int, int]

BLACK, RED, GREEN, BROWN, BLUE, MAGENTA, CYAN, GREY = range(8)
BRIGHT = 8
DARK_GREY, YELLOW, WHITE = BRIGHT + BLACK, BRIGHT + BROWN, BRIGHT + GREY

# Terminals recolour 0-15 to their owner's taste. These keep art as its artist saw it.
VGA_IN_256 = (16, 124, 34, 130, 19, 127, 37, 248, 240, 203, 83, 227, 63, 207, 87, 231)

_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)


def rgb(number: int) -> Rgb:
    if number < 16:
        return rgb(VGA_IN_256[number])
    if number >= 232:
        return (8 + 10 * (number - 232),) * 3
    red, rest = divmod(number - 16, 36)
    return _CUBE_LEVELS[red], _CUBE_LEVELS[rest // 6], _CUBE_LEVELS[rest % 6]


def parse(hexadecimal: str) -> Rgb:
    red, green, blue = bytes.fromhex(hexadecimal.removeprefix("#"))
    return red, green, blue


def nearest(colour: Rgb, among: Iterable[int]) -> int:
    """Picks the closest colour. Hue outweighs lightness, or dark colours would all turn grey."""

    def distance(number: int) -> float:
        gaps = [a - b for a, b in zip(rgb(number), colour, strict=True)]
        mean = sum(gaps) / 3
        return mean**2 + 2 * sum((gap - mean) ** 2 for gap in gaps)

    return min(among, key=distance)


def blend(first: int, second: int, share: float) -> int:
    """Returns the xterm colour nearest to `first` moved by `share` towards `second`."""
    red, green, blue = (
        round(a + (b - a) * share) for a, b in zip(rgb(first), rgb(second), strict=True)
    )
    return nearest((red, green, blue), range(16, 256))


def is_light(number: int) -> bool:
    red, green, blue = rgb(number)
    return 0.3 * red + 0.59 * green + 0.11 * blue > 140
