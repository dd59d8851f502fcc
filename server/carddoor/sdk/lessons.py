"""A lesson is a short guided hand: a stacked deal, and what to say before each move."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from carddoor.games.cards import PACK, Deal
from carddoor.games.rules import Move


class Step(NamedTuple):
    move: Move | None  # the only one taken; after the last step, any is
    reason: str
    advice: str = "Play on. The I key gives a hint, and U undoes a move."


@dataclass(frozen=True)
class Lesson:
    deal: Deal
    steps: tuple[Step, ...]

    def step(self, moves_made: int) -> Step | None:
        return self.steps[moves_made] if moves_made < len(self.steps) else None


def stacked(layout: str) -> Deal:
    """Makes a deal that starts with these cards. Other cards fill each `..` and the rest."""
    chosen = layout.split()
    others = [card for card in PACK if card not in chosen]
    Random(0).shuffle(others)
    return (*(others.pop() if card == ".." else card for card in chosen), *others)
