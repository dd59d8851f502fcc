"""Solves TriPeaks exactly, by looking at every card, face down or not.

The score depends only on the shape of the peaks (which places still hold a card), so the best
game is the way to the best shape in reach. There are only some 23,000 shapes, and three facts
spare the search most of the ways to each:

- Drawing matters only for the play it leads to, so it stops at the first card that allows it.
- With the same shape and the same rank on the pile, more stock is never worse. Only the earliest
  arrival is played on from.
- A draw buries the top of the pile, so of all arrivals at a shape only the earliest draws.

Throughout, `stock` is the index in the deal of the next card to draw: lower is earlier.
"""

from heapq import heappop, heappush
from typing import TypeAlias

from carddoor.games.tripeaks.rules import (
    COVERS,
    DRAW,
    NEIGHBOURS,
    PLACES,
    TriPeaks,
    free_places,
    points,
)
from carddoor.sdk import PACK, RANKS, IllegalMove, Move, Solution, rank

# Plays as a linked list, last first: the place played, `stock` at the time, the plays before it.
_Trail: TypeAlias = "tuple[int, int, _Trail] | None"

_CLEARED = 0
_NEVER = len(PACK) + 1

# Shapes are tried cheapest first, with a card left in the peaks a little worse than a card drawn.
# This sets how soon a win turns up, never whether it does.
_DRAW_COST, _CARD_COST = 4, 5


def solve(position: TriPeaks) -> Solution:
    """Returns the best final score in reach, and a line of moves that gets it."""
    trails = _Search(position).run()
    best = max(trails, key=points)
    moves = _moves_along(trails[best], position.next_stock)
    if best != _CLEARED:
        # Nothing more can be played, but the game ends only with the stock.
        moves += [DRAW] * (position.stock_left - moves.count(DRAW))
    return Solution(best == _CLEARED, points(best), tuple(moves))


def is_winnable(position: TriPeaks) -> bool:
    return _CLEARED in _Search(position).run()


def hint(position: TriPeaks) -> Move:
    """Returns a move that keeps the best score in reach."""
    if position.ending:
        raise IllegalMove("This game is over.")
    return solve(position).moves[0]


def _moves_along(trail: _Trail, first_stock: int) -> list[Move]:
    if trail is None:
        return []
    place, stock, before = trail
    moves = _moves_along(before, first_stock)
    draws = stock - first_stock - moves.count(DRAW)
    return [*moves, *[DRAW] * draws, str(place)]


class _Search:
    def __init__(self, start: TriPeaks) -> None:
        self.start = start
        self.ranks = ranks = [rank(card) for card in start.deal]

        # takes[top]: the places whose cards go on that rank, each with its bit and with the mask
        # of that bit and its covers. The card is free when the mask leaves only its bit.
        self.takes: dict[str, list[tuple[int, int, int]]] = {top: [] for top in RANKS}
        for place in PLACES:
            for top in NEIGHBOURS[ranks[place]]:
                self.takes[top].append((place, 1 << place, 1 << place | COVERS[place]))

        # drawn_for[stock][rank]: where the stock stands after drawing until that rank can play.
        self.drawn_for = {len(PACK): dict.fromkeys(RANKS, _NEVER)}
        for stock in reversed(range(start.next_stock, len(PACK))):
            at_once = dict.fromkeys(NEIGHBOURS[ranks[stock]], stock + 1)
            self.drawn_for[stock] = self.drawn_for[stock + 1] | at_once

        # The earliest arrival at each shape: for each rank on the pile, and for any.
        self.earliest_with: dict[str, dict[int, int]] = {top: {} for top in RANKS}
        self.earliest: dict[int, int] = {}
        self.trails: dict[int, _Trail] = {}
        self.to_draw_from: list[tuple[int, int, int]] = []  # a heap of (cost, stock, shape)

    def run(self) -> dict[int, _Trail]:
        """Finds the way to every shape in reach, and stops early if it finds a win."""
        self._arrive(self.start.peaks, rank(self.start.top), self.start.next_stock, None)
        while self.to_draw_from and _CLEARED not in self.trails:
            _, stock, shape = heappop(self.to_draw_from)
            if stock == self.earliest[shape]:  # else an earlier arrival has overtaken this one
                self._draw_for_each_free_card(shape, stock)
        return self.trails

    def _draw_for_each_free_card(self, shape: int, stock: int) -> None:
        drawn_for, trail = self.drawn_for[stock], self.trails[shape]
        for place in free_places(shape):
            played, left = self.ranks[place], shape ^ 1 << place
            later = drawn_for[played]
            if later < self.earliest_with[played].get(left, _NEVER):
                self._arrive(left, played, later, (place, later, trail))

    def _arrive(self, shape: int, top: str, stock: int, trail: _Trail) -> None:
        """Records the earliest arrival with this top, and follows each run that needs no draw."""
        self.earliest_with[top][shape] = stock
        if stock < self.earliest.get(shape, _NEVER):
            self.earliest[shape], self.trails[shape] = stock, trail
            cost = stock * _DRAW_COST + shape.bit_count() * _CARD_COST
            heappush(self.to_draw_from, (cost, stock, shape))
        for place, bit, mask in self.takes[top]:
            if shape & mask == bit:
                played, left = self.ranks[place], shape ^ bit
                if stock < self.earliest_with[played].get(left, _NEVER):
                    self._arrive(left, played, stock, (place, stock, trail))
