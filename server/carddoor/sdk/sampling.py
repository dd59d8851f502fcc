"""Judges moves by what a player can see, by imagining the unseen cards and playing them out.

A game gives the lines worth trying, and a function that imagines the unseen cards once. What that
returns scores any line under those cards, so that all lines are compared on the same luck.
"""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple, TypeAlias

from carddoor.games.rules import Move

Line: TypeAlias = tuple[Move, ...]

_STANDARD_ERRORS = 3  # with some 30 choices to a game, 2 would often take noise for a mistake


class Mistake(NamedTuple):
    at: int  # the index of the move
    better: Move
    cost: int  # in points, on average


class Dilemma(NamedTuple):
    """A dilemma is one choice of lines. It must not depend on where the unseen cards really lie."""

    lines: Sequence[Line]  # of equals, the earlier is taken
    imagine: Callable[[Random], Callable[[Line], float]]

    def best(self, samples: int, randomness: Random) -> Line:
        """Picks a line in rounds that each drop the worse half, so rivals get most samples."""
        totals = dict.fromkeys(self.lines, 0.0)
        rounds = (len(totals) - 1).bit_length()
        for _ in range(rounds):
            for _ in range(-(-samples // rounds)):
                outcome = self.imagine(randomness)
                for line in totals:
                    totals[line] += outcome(line)
            kept = sorted(totals, key=lambda line: -totals[line])[: -(-len(totals) // 2)]
            totals = {line: total for line, total in totals.items() if line in kept}
        return next(iter(totals))


def worst_mistake(
    choices: Iterable[tuple[Dilemma, Move]], samples: int, least_cost: int
) -> Mistake | None:
    """Finds the move that cost most, if any surely cost at least `least_cost` points.

    A dilemma of one line is not judged. A move that starts no line is scored as one of its own.
    """
    mistakes = []
    for at, (dilemma, made) in enumerate(choices):
        randomness = Random(at)
        if len(dilemma.lines) == 1 or (best := dilemma.best(samples, randomness))[0] == made:
            continue
        own = [line for line in dilemma.lines if line[0] == made] or [(made,)]
        taken = dilemma._replace(lines=own).best(samples, randomness)
        # Fresh samples: those that chose the best line would flatter it.
        outcomes = (dilemma.imagine(randomness) for _ in range(2 * samples))
        gains = [outcome(best) - outcome(taken) for outcome in outcomes]
        if fmean(gains) - _STANDARD_ERRORS * stdev(gains) / len(gains) ** 0.5 >= least_cost:
            mistakes.append(Mistake(at, best[0], round(fmean(gains))))
    return max(mistakes, key=lambda mistake: mistake.cost, default=None)
