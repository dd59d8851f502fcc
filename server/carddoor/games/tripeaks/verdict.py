"""Reviews a game: the solver says what the deal allowed, and moves are judged on what was seen."""

from collections.abc import Sequence

from carddoor.games.tripeaks.players import SAMPLES, dilemma
from carddoor.games.tripeaks.rules import DRAW, TriPeaks
from carddoor.games.tripeaks.solver import solve
from carddoor.sdk import Deal, Move, Options, Verdict, name, step_through, worst_mistake

_LEAST_COST = 30  # points. Less than three cards is not worth a player's attention


def verdict(deal: Deal, moves: Sequence[Move], options: Options) -> Verdict:
    *positions, last = step_through(TriPeaks.start(deal), moves)
    if not last.peaks:
        return Verdict(f"{last.score:,} is the best that any deal allows.")
    winnable, best, _ = solve(TriPeaks.start(deal))
    allowed = (
        f"This deal could be won, for {best:,}, by knowing every card."
        if winnable
        else f"This deal could not be won. The best it allowed was {best:,}."
    )
    choices = zip((dilemma(each, options) for each in positions), moves, strict=True)
    if not (mistake := worst_mistake(choices, SAMPLES, _LEAST_COST)):
        return Verdict(f"{allowed} On what you could see, no move was a clear mistake.")
    made, better = (
        "drawing" if move == DRAW else f"playing the {name(deal[int(move)])}"
        for move in (moves[mistake.at], mistake.better)
    )
    remark = (
        f"You had a better move {mistake.at + 1}: on what you could see, {better} was worth about"
        f" {round(mistake.cost, -1):,} points more than {made}."
    )
    return Verdict(allowed, mistake.at, mistake.better, remark)
