"""A win: big letters, and a shower of suits."""

from functools import lru_cache
from random import Random

from carddoor.sdk.look import Look, ink_of
from carddoor.sdk.widgets import Area
from carddoor.terminal.cells import Patch, cells, pen

FRAMES = 12
FRAME_TIME = 0.14  # seconds

_LETTERS = (
    "██  ██ ▄████▄ ██  ██   ██   ██ ██ ██▄  ██",
    "▀█▄▄█▀ ██  ██ ██  ██   ██ ▄ ██ ██ ███▄ ██",
    "  ██   ██  ██ ██  ██   ██▄█▄██ ██ ██ ▀███",
    "  ██   ▀████▀ ▀████▀   ▀██▀██▀ ██ ██   ██",
)
_GOLDS = (230, 228, 220, 214)
_CONFETTI = (217, 231, 159, 221, 219, 157)


@lru_cache(maxsize=256)
def victory(look: Look, area: Area, frame: int) -> tuple[Patch, ...]:
    table, gold = look.cards.palette.table, ink_of(look.felt.accent)
    on_dark = look.cards.deep and gold == 221
    chance, patches = Random(0), []
    for x in range(area.x + 1, area.x + area.columns - 1, 3):
        y = area.y + (chance.randrange(area.rows) + frame) % area.rows
        ink = chance.choice(_CONFETTI if on_dark else (gold, ink_of(look.felt.text)))
        piece = chance.choice("♠♥♦♣" if look.cards.pips else "*+o.")
        patches.append(Patch(x, y, [cells(piece, pen(ink, table))]))
    inks = _GOLDS if on_dark else (gold,) * len(_LETTERS)
    letters = [cells(f" {row} ", pen(ink, table)) for row, ink in zip(_LETTERS, inks, strict=True)]
    x = area.x + (area.columns - len(_LETTERS[0]) - 2) // 2
    return (*patches, Patch(x, area.y + (area.rows - len(_LETTERS)) // 2, letters))
