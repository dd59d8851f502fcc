"""Solves Klondike by looking at every card, face down or not.

It first tries only the steps that make progress, which finds most wins and finds them soon. Only
a search of every step can prove that there is none.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from carddoor.games.klondike.rules import COLUMNS, Klondike
from carddoor.games.klondike.steps import SolverStep, every_step, progress
from carddoor.sdk import HOME, Carry, Move, Solution, best_first

MOST_STATES = 60_000  # in each search: some 40 MB
PATIENT = 15_000
QUICK = 4_000

# The estimate, in steps. These set how soon a win turns up, never whether it does.
_DOWN, _STOCK = 8, 1

_Steps = Callable[[Klondike], Iterable[SolverStep]]


def _spare(position: Klondike) -> Carry | None:
    """Finds a card in a column that can go home with no loss."""
    for source, pile in zip(COLUMNS, position.columns, strict=True):
        if pile and position.goes_home(pile[-1]) and not position.is_needed(pile[-1]):
            return Carry(source, HOME)
    return None


def plainly(position: Klondike) -> Klondike:
    """Turns the waste back over, where that leaves the same cards in reach.

    That merges states, and it keeps the solver's choice the same while the player draws for it.
    """
    if position.unturned:
        position = replace(position, unturned=0)
    if position.waste and (len(position.waste) % position.draw == 0 or not position.stock):
        return position.with_waste(0)
    return position


def _after(position: Klondike, step: SolverStep) -> Klondike:
    position = step.taken(position)
    while carry := _spare(position):
        position = position.carried(carry)
    if position.brought_back:
        position = replace(position, brought_back=None)
    return plainly(position)


def _estimate(position: Klondike) -> int:
    stock = len(position.waste) + len(position.stock)
    return position.cards_left + _DOWN * position.still_down + _STOCK * stock


def _search(position: Klondike, steps: _Steps, most: int) -> Solution:
    def onward(state: Klondike) -> Iterator[tuple[int, Klondike]]:
        for step in steps(state):
            yield _estimate(following := _after(state, step)), following

    winnable, path = best_first(plainly(position), onward, most, seconds=5)
    moves: list[Move] = []
    for state, following in pairwise(path):
        step = next(step for step in steps(state) if _after(state, step) == following)
        for move in step.moves(position):
            moves.append(move)
            position = position.after(move)
        while carry := _spare(position):
            moves.append(carry.move)
            position = position.after(carry.move)
    return Solution(winnable, position.score, tuple(moves))


def direct_win(position: Klondike, most: int = QUICK) -> tuple[Move, ...]:
    """Returns a win whose every step makes progress, or no moves if it finds none."""
    line = _search(position, progress, most)
    return line.moves if line.winnable else ()


def is_winnable(position: Klondike) -> bool:
    return not position.cards_left or bool(direct_win(position))


def solve(position: Klondike, most: int = MOST_STATES) -> Solution:
    """Finds a win, or else the line that came nearest, and checks it against the real rules."""
    if not position.cards_left:
        return Solution(True, position.score, ())
    direct = _search(position, progress, most)
    return direct if direct.winnable else _search(position, every_step, most)
