"""Reviews a hand. Nothing solves Back-house, so it is compared with following every hint."""

from collections.abc import Sequence

from carddoor.games.backhouse.narrator import BackhouseNarrator
from carddoor.games.backhouse.players import SAMPLES, dilemma, fair_hint
from carddoor.games.backhouse.rules import DRAW, FOUR, TWO, Backhouse
from carddoor.sdk import Deal, Move, Options, Verdict, plural, step_through, worst_mistake

_LEAST_COST = 200  # points: one play
_PLAYS = ([(FOUR,)], [(TWO,)])


def verdict(deal: Deal, moves: Sequence[Move], options: Options) -> Verdict:
    *positions, last = step_through(Backhouse.start(deal), moves)
    if not last.in_hand:
        return Verdict(f"{last.score:,} is the best that any deal allows.")
    hinted = Backhouse.start(deal)
    while not hinted.ending:
        hinted = hinted.after(fair_hint(hinted, options))
    summary = f"Following every hint would have scored {hinted.score:,} on this deal."
    choices = [(dilemma(each), move) for each, move in zip(positions, moves, strict=True)]
    # Early on, one play passed over is lost in the luck of the deck. A habit of it is not.
    if passed := sum(move == DRAW and each.lines in _PLAYS for each, move in choices):
        summary += f" You drew past {plural(passed, 'play')} that a hint would have taken."
    if not (mistake := worst_mistake(choices, SAMPLES, _LEAST_COST)):
        fair = "On what you could see, no move was a clear mistake."
        return Verdict(summary if passed else f"{summary} {fair}")
    made, better = (
        BackhouseNarrator().name(positions[mistake.at], move)
        for move in (moves[mistake.at], mistake.better)
    )
    remark = (
        f"You had a better move {mistake.at + 1}: on what you could see, to {better} was worth"
        f" about {round(mistake.cost, -2):,} points more than to {made}."
    )
    return Verdict(summary, mistake.at, mistake.better, remark)
