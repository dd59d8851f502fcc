"""The review, in words."""

from collections.abc import Sequence

from carddoor.games.tripeaks.review import review
from carddoor.games.tripeaks.rules import DRAW, PLACES
from carddoor.sdk import Deal, Move, Options, Verdict, name


def verdict(deal: Deal, moves: Sequence[Move], options: Options) -> Verdict:
    best, winnable, slip = review(deal, moves)
    if not winnable:
        return Verdict(f"This deal could not be won. The best it allowed was {best:,}.")
    if len(moves) - moves.count(DRAW) == len(PLACES):
        return Verdict(f"{best:,} is the best that any deal allows.")
    allowed = f"This deal could be won, for {best:,}."
    if not slip:
        return Verdict(f"{allowed} The win was still there when the game ended.")
    made, better = (
        "drawing" if move == DRAW else f"playing the {name(deal[int(move)])}"
        for move in (moves[slip.index], slip.better)
    )
    remark = f"The win was lost at move {slip.index + 1}, by {made} instead of {better}."
    return Verdict(allowed, slip.index, slip.better, remark)
