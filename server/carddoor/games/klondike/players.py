"""The hints and the house play Klondike from what a player can see.

All but the solver's hint start from `as_seen`, so a face-down card cannot be read, nor the stock
before it has been turned. Once it has, anyone may look through it again, so it counts as seen.
"""

from dataclasses import replace
from functools import partial
from random import Random

from carddoor.games.klondike import solver
from carddoor.games.klondike.rules import DRAW, WASTE, Klondike
from carddoor.games.klondike.steps import NO_PROGRESS, SolverStep, progress
from carddoor.sdk import HOME, SUITS, Move, Options, Refusal, rank, suit

# How often a card on the waste is drawn past, to be played on a later pass.
_NOVICE_OVERLOOKS, _STEADY_OVERLOOKS = 0.45, 0.25

_FORESIGHT = 100  # positions
_PLACE, _EARLY_HOME, _DEPTH = 4, 12, 3  # each is worth so many draws


def urgency(position: Klondike, step: SolverStep) -> tuple[bool, int, bool, bool]:
    """Ranks highest a spare card going home, then turning the deepest column, then building."""
    source, target, _ = step.carries[-1]
    bares = source != WASTE and step.card == position.pile(source)[0]
    spare = target == HOME and not position.is_needed(step.card)
    return spare, position.face_down(source) if bares else 0, target != HOME, source == WASTE


def _noticed(seen: Klondike, steps: list[SolverStep], overlooking: bool) -> list[SolverStep]:
    return [step for step in steps if not (step.draws(seen) or (step.waste and overlooking))]


def novice(position: Klondike, options: Options, randomness: Random) -> Move | None:
    """Sends a card home whenever it can, or makes any useful move. It never thinks two ahead."""
    seen = position.as_seen()
    steps = [step for step in progress(seen) if len(step.carries) == 1]
    if ready := _noticed(seen, steps, randomness.random() < _NOVICE_OVERLOOKS):
        homeward = [step for step in ready if step.carries[0].target == HOME]
        return randomness.choice(homeward or ready).moves(seen)[0]
    return DRAW if steps or seen.unturned else None


def _most_pressing(seen: Klondike, overlooking: bool = False) -> Move | None:
    steps = progress(seen)
    if ready := _noticed(seen, steps, overlooking and not seen.brought_back):
        return max(ready, key=partial(urgency, seen)).moves(seen)[0]
    return DRAW if steps or seen.unturned else None


def steady(position: Klondike, options: Options, randomness: Random) -> Move | None:
    """Makes the most pressing move on show, but sometimes overlooks the waste."""
    return _most_pressing(position.as_seen(), randomness.random() < _STEADY_OVERLOOKS)


def _price(position: Klondike, step: SolverStep) -> int:
    """Counts what a step gives up: a card that others could lie on, or a place its twin needs."""
    if step.carries[-1].target == HOME:
        return _EARLY_HOME if position.is_needed(step.card) else 0
    twin = rank(step.card) + SUITS[3 - SUITS.index(suit(step.card))]
    settled = (*(pile[1:] for pile in position.columns), position.pile(suit(twin)))
    return 0 if any(twin in pile for pile in (*settled, position.waste, position.stock)) else _PLACE


def _plan(seen: Klondike) -> SolverStep | None:
    """Returns the first step of the cheapest way to turn up a card.

    The ways found do not depend on how far the stock is drawn, and each draw brings the chosen
    one nearer, so the choice holds until it is reached.
    """
    plans: list[tuple[int, SolverStep]] = []
    met: set[Klondike] = set()
    waiting: list[tuple[Klondike, int, SolverStep | None]] = [(seen, 0, None)]
    for position, spent, first in waiting:
        for step in progress(position):
            cost = spent + _price(position, step) + step.draws(position)
            reached = step.taken(position)
            if reached.still_down < position.still_down:
                depth = position.face_down(step.carries[-1].source)
                plans.append((cost - _DEPTH * depth, first or step))
            elif len(met) < _FORESIGHT and (state := solver.plainly(reached)) not in met:
                met.add(state)
                waiting.append((reached, cost, first or step))
    return min(plans)[1] if plans else None


def sharp(position: Klondike, options: Options, randomness: Random) -> Move | None:
    """Plans ahead, and gives up a useful card or place only in order to turn up a card."""
    seen = position.as_seen()
    if not seen.still_down:
        line = () if seen.draw == 1 or seen.unturned else solver.direct_win(seen)
        return line[0] if line else _most_pressing(seen)
    step = _plan(seen)
    if seen.draw == 1 and (not step or step.draws(seen)):
        # Sooner than draw past it, take a card that costs nothing. Drawing three, none is free.
        on_top = (each for each in progress(seen) if each.waste and not each.draws(seen))
        step = next((each for each in on_top if not _price(seen, each)), step)
    if step:
        return step.moves(seen)[0]
    return DRAW if seen.unturned else _most_pressing(seen)


def fair_hint(position: Klondike, options: Options) -> Move:
    for each in (position, replace(position, brought_back=None)):
        if move := sharp(each, options, Random(0)):
            return move
    raise Refusal(NO_PROGRESS)


def hint(position: Klondike) -> Move:
    """Returns the solver's next move, which it finds by looking at every card."""
    if position.cards_left and (line := solver.direct_win(position, solver.PATIENT)):
        return line[0]
    raise Refusal("The solver found no win from here.")
