"""Looking back on a game of TriPeaks: what the deal allowed, and where the win was lost."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from carddoor.games.tripeaks.rules import TriPeaks
from carddoor.games.tripeaks.solver import hint, is_winnable, solve
from carddoor.sdk import Deal, Move


class Slip(NamedTuple):
    index: int  # type: ignore[assignment]  # hides tuple.index
    better: Move


class Review(NamedTuple):
    best_score: int
    winnable: bool
    slip: Slip | None  # None if there was no win to lose, or it was still there at the end


def review(deal: Deal, moves: Sequence[Move]) -> Review:
    """After `moves[slip.index]` the win was gone; `slip.better` kept it. Raises IllegalMove."""
    positions = list(accumulate(moves, TriPeaks.after, initial=TriPeaks.start(deal)))
    best = solve(positions[0])
    slip = None
    if best.winnable and not is_winnable(positions[-1]):
        # A win once lost never comes back, so the first position without it can be bisected.
        lost = bisect_left(
            positions, True, lo=1, hi=len(moves), key=lambda position: not is_winnable(position)
        )
        slip = Slip(lost - 1, hint(positions[lost - 1]))
    return Review(best.best_score, bool(best.winnable), slip)
