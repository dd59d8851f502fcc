"""An exact TriPeaks solver. It sees every card, face down or not.

Two facts keep the search small:

- A draw matters only for the play it leads to. So a step is "draw until this free card fits, then
  play it", and drawing further than that gains nothing.
- With the same cards left in the peaks and the same rank on the pile, more stock is never worse.
  So only the earliest arrival at each such pair is followed up, and the peaks have only some
  23,000 shapes.

The score depends on the shape alone, so the best game is the way to the best shape in reach.
"""

from heapq import heappop, heappush
from typing import NamedTuple, TypeAlias

from carddoor.games.cards import PACK, RANKS, rank
from carddoor.games.rules import IllegalMove, Move
from carddoor.games.tripeaks import DRAW, NEIGHBOURS, TriPeaks, free_places, points

# A play and those before it: its place, the next stock card once it is made, the trail so far.
Trail: TypeAlias = "tuple[int, int, Trail] | None"

_NEVER = len(PACK) + 1


class Solution(NamedTuple):
    winnable: bool
    best_score: int
    moves: tuple[Move, ...]  # from the position to the end of the game


def solve(position: TriPeaks) -> Solution:
    """The best final score in reach, and a line that gets it."""
    peaks, trail = _search(position)
    moves: list[Move] = []
    next_stock = position.next_stock
    for place, drawn_to in _plays(trail):
        moves += [DRAW] * (drawn_to - next_stock) + [str(place)]
        next_stock = drawn_to
    if peaks:
        moves += [DRAW] * (len(PACK) - next_stock)
    return Solution(not peaks, points(peaks), tuple(moves))


def is_winnable(position: TriPeaks) -> bool:
    return solve(position).winnable


def hint(position: TriPeaks) -> Move:
    """A move that keeps the best score in reach."""
    if position.ending:
        raise IllegalMove("This game is over.")
    return solve(position).moves[0]


def _plays(trail: Trail) -> list[tuple[int, int]]:
    plays = []
    while trail:
        place, next_stock, trail = trail
        plays.append((place, next_stock))
    return plays[::-1]


def _search(position: TriPeaks) -> tuple[int, Trail]:
    ranks = [rank(card) for card in position.deal]
    fits_at = [dict.fromkeys(RANKS, _NEVER)]
    for index in reversed(range(len(PACK))):
        fits_at.insert(0, fits_at[0] | dict.fromkeys(NEIGHBOURS[ranks[index]], index + 1))
    best: tuple[int, Trail] = position.peaks, None
    earliest: dict[tuple[int, str], int] = {}
    queue: list[tuple[int, int, int, str, Trail]]
    queue = [(0, position.next_stock, position.peaks, rank(position.top), None)]
    while queue:
        _, stock, peaks, top, trail = heappop(queue)
        if earliest.get((peaks, top), _NEVER) < stock:
            continue
        if points(peaks) > points(best[0]):
            best = peaks, trail
        if not peaks:
            break
        for place in free_places(peaks):
            played = ranks[place]
            drawn_to = stock if played in NEIGHBOURS[top] else fits_at[stock][played]
            left = peaks ^ 1 << place
            if drawn_to < earliest.get((left, played), _NEVER):
                earliest[left, played] = drawn_to
                cost = drawn_to + 2 * left.bit_count()
                heappush(queue, (cost, drawn_to, left, played, (place, drawn_to, trail)))
    return best
