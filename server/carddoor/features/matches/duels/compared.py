"""Both sides' games of one deal, and going through them together in text mode."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from carddoor.sdk import AnySpec, Move, Position, words
from carddoor.ui.text import narration
from carddoor.ui.text.dialogue import LEAVE, Dialogue

_COMPARING = (
    "Enter steps forward, B back, D goes to where they parted, and a number to that move."
    " R describes both tables, P tries this deal as practice, X leaves."
)


class PlayedDeal(NamedTuple):
    name: str
    moves: Sequence[Move]
    positions: Sequence[Position]  # before each move, and after the last

    def position(self, at: int) -> Position:
        return self.positions[min(at, len(self.moves))]


class Comparison(NamedTuple):
    game: AnySpec
    deal: int
    lines: tuple[PlayedDeal, PlayedDeal]

    @property
    def length(self) -> int:
        return max(len(line.moves) for line in self.lines)

    @property
    def parted_at(self) -> int:
        """How many moves the two have in common."""
        pairs = enumerate(zip_longest(*(line.moves for line in self.lines)))
        return next((at for at, (one, other) in pairs if one != other), self.length)

    @property
    def parting(self) -> str:
        if self.parted_at == self.length:
            return "They played it alike."
        return f"They parted at move {self.parted_at + 1}."


async def compare(dialogue: Dialogue, both: Comparison) -> bool:
    """Returns whether the caller wants to try the deal as practice."""
    say, game, at = dialogue.say, both.game, both.parted_at

    def describe(tell: narration.Telling) -> None:
        for line in both.lines:
            say(f"{line.name}:", *tell(game, line.position(at)))

    scores = (f"{line.name} {line.positions[-1].score:,}" for line in both.lines)
    say(f"Deal {both.deal + 1}: {', '.join(scores)}. {both.parting}", _COMPARING)
    say(*narration.summary(game, both.lines[0].position(at)))
    while (typed := await dialogue.command("Compare")) not in (*LEAVE, "p"):
        wanted = {"": at + 1, "b": at - 1, "d": both.parted_at}.get(typed, words.number(typed))
        if typed == "r":
            describe(narration.whole_table)
        elif wanted is None:
            say(_COMPARING)
        elif not 0 <= wanted <= both.length:
            say(f"The moves run from 0, the deal, to {both.length:,}. X leaves.")
        elif (at := wanted) and typed == "":
            say(f"Move {at}.")
            for line in both.lines:
                deeds = narration.moves(game, line.position(at - 1), line.moves[at - 1 : at])
                say(f"{line.name}: {deeds[0] if deeds else 'no more moves.'}")
        else:
            say(f"After move {at}." if at else "The deal.")
            describe(narration.summary)
    return typed == "p"
