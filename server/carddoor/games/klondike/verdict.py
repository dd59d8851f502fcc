"""Reviews a game: the solver says what the deal allowed, and moves are judged on what was seen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from carddoor.games.klondike import solver
from carddoor.games.klondike.narrator import KlondikeNarrator
from carddoor.games.klondike.players import sharp, urgency
from carddoor.games.klondike.rules import DRAW, Klondike
from carddoor.games.klondike.steps import progress
from carddoor.sdk import Deal, Dilemma, Line, Move, Options, Verdict, step_through, worst_mistake

_SAMPLES = 30
_MOST_JUDGED = 10  # moves, since each takes some 200 playouts
_LEAST_COST = 50  # points

_ALLOWED = {
    True: "This deal could be won, for 2,000, by knowing every card.",
    False: "This deal could not be won.",
    None: "The solver gave up on this deal: it found no win, and no proof that there is none.",
}


def _imagined(position: Klondike, randomness: Random) -> Callable[[Line], float]:
    cards = sorted(sum(position.beneath, position.stock[: position.unturned]))
    randomness.shuffle(cards)
    beneath = tuple(tuple(cards.pop() for _ in pile) for pile in position.beneath)
    imagined = replace(position, beneath=beneath, stock=tuple(cards) or position.stock)

    def outcome(line: Line) -> float:
        now = imagined.after(line[0])
        while steps := progress(now):
            draws = {step: step.draws(now) for step in steps}
            soonest = (step for step in steps if draws[step] == min(draws.values()))
            now = max(soonest, key=partial(urgency, now)).taken(now)
        return now.score

    return outcome


def verdict(deal: Deal, moves: Sequence[Move], options: Options) -> Verdict:
    start = Klondike.start(deal, int(options["draw"]))
    *positions, last = step_through(start, moves)
    if not last.cards_left:
        return Verdict(f"{last.score:,} is the best that any deal allows.")
    summary = _ALLOWED[solver.solve(start, solver.PATIENT).winnable]
    if not last.ending and (unfinished := progress(last.as_seen())):
        going_on = KlondikeNarrator().name(last, unfinished[0].moves(last)[0])
        summary += f" When the game ended you could still {going_on}."
    # A draw gives nothing up. Of the other moves, the last few that a hint would not have made.
    choices, judged = [], 0
    for position, move in reversed(list(zip(positions, moves, strict=True))):
        doubtful = judged < _MOST_JUDGED and move not in (DRAW, position.automatic_move())
        hinted = (doubtful and sharp(position, options, Random(0))) or move
        judged += hinted != move
        lines = [(each,) for each in dict.fromkeys((move, hinted))]
        choices.append((Dilemma(lines, partial(_imagined, position)), move))
    if not (mistake := worst_mistake(reversed(choices), _SAMPLES, _LEAST_COST)):
        return Verdict(f"{summary} On what you could see, no clear mistake was found.")
    made, better = (
        KlondikeNarrator().name(positions[mistake.at], move)
        for move in (moves[mistake.at], mistake.better)
    )
    remark = (
        f"You had a better move {mistake.at + 1}: on what you could see, to {better} was worth"
        f" about {round(mistake.cost, -1):,} points more than to {made}."
    )
    return Verdict(summary, mistake.at, mistake.better, remark)
