"""An effect is a few frames, which the table lays over the game one after another.

The game beneath is already up to date, so an effect can be cut short or left out at any moment.
"""

from functools import lru_cache
from itertools import zip_longest
from math import cos, sin, tau
from typing import TypeAlias

from carddoor.games.cards import Card
from carddoor.sdk.drawing.card_art import Shape, card_at
from carddoor.sdk.look import Look
from carddoor.terminal.cells import Patch, label

Effect: TypeAlias = tuple[tuple[Patch, ...], ...]

_SPARKS = 12
_BURST = "**++··"  # a spark, frame by frame


@lru_cache(maxsize=4096)
def glide(
    look: Look, shape: Shape, card: Card, start: tuple[int, int], end: tuple[int, int]
) -> Effect:
    """Shows a card on its way from one corner to another. Small windows are spared the bytes."""
    (x, y), (to_x, to_y) = start, end
    if look.area.rows < 24:
        return ()
    return tuple(
        (card_at(look, round(x + (to_x - x) * gone), round(y + (to_y - y) * gone), shape, card),)
        for gone in (0.4, 0.75)
    )


@lru_cache(maxsize=1024)
def flash(look: Look, x: int, y: int, words: str) -> Effect:
    """Shows a few words for a moment, centred on a place."""
    return ((label(x - len(words) // 2, y, words, look.felt.accent),),) * 6


@lru_cache(maxsize=256)
def burst(look: Look, x: int, y: int, words: str) -> Effect:
    """Shows sparks that fly out from a few words, such as the points just won."""
    area, frames = look.area, []
    left = max(area.x, min(x - len(words) // 2 - 1, area.right - len(words) - 2))
    plaque = label(left, y, f" {words} ", look.gold.text)
    for age, spark in enumerate(_BURST):
        reach = (4 + age) * max(1, area.rows / 24)
        places = {
            (round(x + 2 * reach * cos(turn)), round(y + reach * 0.7 * sin(turn)))
            for turn in (tau * each / _SPARKS for each in range(_SPARKS))
        }
        sparks = (
            label(across, down, spark, look.felt.accent)
            for across, down in sorted(places)
            if area.x <= across < area.right and area.y <= down < area.bottom
        )
        frames += [(*sparks, plaque)] * 2
    return tuple(frames)


def together(*effects: Effect) -> Effect:
    """Plays several effects at once, with the last on top."""
    return tuple(sum(frames, ()) for frames in zip_longest(*effects, fillvalue=()))
