"""A short guided hand of each game: a stacked deal, and what to say before each move."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from carddoor.games.cards import PACK, Deal
from carddoor.games.catalog import BACKHOUSE, TRIPEAKS
from carddoor.games.rules import Move


class Step(NamedTuple):
    move: Move | None  # the only one taken; after the last step, any is
    reason: str
    advice: str


@dataclass(frozen=True)
class Lesson:
    deal: Deal
    steps: tuple[Step, ...]

    def step(self, moves_made: int) -> Step | None:
        return self.steps[moves_made] if moves_made < len(self.steps) else None


def stacked(layout: str) -> Deal:
    """A deal that starts like this. Each `..`, and all that follows, is any other card."""
    chosen = layout.split()
    others = [card for card in PACK if card not in chosen]
    Random(0).shuffle(others)
    return (*(others.pop() if card == ".." else card for card in chosen), *others)


_PLAY_ON = "Play on. The I key gives a hint, and U undoes a move."

_TRIPEAKS = Lesson(
    stacked(
        """      3D          ..          ..
               2C  4S      ..  ..      ..  ..
             QH  KC  AD  8C  JS  4H  JC  TS  8S
           6C  7D  8H  JD  TH  9C  5D  5C  9D  TC
           5H  QS  5S"""
    ),
    (
        Step("18", "Uncovered cards are free. Play one a rank above or below the 5.", "Press 6."),
        Step("19", "Now the 6 tops the pile. Suits never matter.", "Press 7."),
        Step("20", "A card comes free when both on top of it have gone.", "Press 8."),
        Step("d", "A 9 would play, but you may draw whenever you like.", "Press Enter."),
        Step("21", "The stock lasts one pass, so make long runs.", "Press J for the Jack."),
        Step("9", "A run can turn round: down to the Jack, and up again.", "Press Q."),
        Step("10", "Each card is 10 points.", "Press K."),
        Step("11", "The Ace joins King to Two.", "Press A."),
        Step("3", "Round the corner and on.", "Press 2."),
        Step("d", "No Ace or 3 is free.", "Press Enter to draw."),
        Step("4", "Only two cards are left of this peak.", "Press 4."),
        Step("0", "The tip of a peak is worth 500.", "Press 3."),
        Step(None, "That is the game: clear all three to win.", _PLAY_ON),
    ),
)

_BACKHOUSE = Lesson(
    stacked("7H KC 3S 9H  4D 7C  2S JD 5C QH  8D 8H 3C  QS"),
    (
        Step("2", "The end cards are both hearts: the middle two can go.", "Press 2."),
        Step("4", "The hand refills to four. Sevens at both ends: all four go.", "Press 4."),
        Step("d", "These ends share neither suit nor rank.", "Press Enter to draw."),
        Step("2", "Only the last four cards count. Diamonds at both ends.", "Press 2."),
        Step("d", "A pair at the end. One more card puts it in the middle.", "Press Enter."),
        Step("s", "A pair in the middle lets you split the hand in two.", "Press Space."),
        Step("d", "Two rows, two chances. Draws land on the lower row.", "Press Enter."),
        Step("t", "That Queen would do better on the upper row.", "Press Tab to move it."),
        Step("2", "Now the upper row's ends share a suit.", "Press 2."),
        Step(None, "That is the game: clear all you can.", _PLAY_ON),
    ),
)

LESSONS = {TRIPEAKS.key: _TRIPEAKS, BACKHOUSE.key: _BACKHOUSE}
