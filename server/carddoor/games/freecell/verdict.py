"""Reviews a game. Every card was on show, so it is fair to name the move that lost the win."""

from collections.abc import Sequence

from carddoor.games.freecell.narrator import FreeCellNarrator
from carddoor.games.freecell.players import PATIENT
from carddoor.games.freecell.rules import FreeCell
from carddoor.games.freecell.solver import solve
from carddoor.sdk import Deal, Move, Options, Verdict, step_through


def verdict(deal: Deal, moves: Sequence[Move], options: Options, most: int = PATIENT) -> Verdict:
    positions = step_through(FreeCell.start(deal), moves)
    if not positions[-1].cards_left:
        return Verdict(f"Won in {-positions[-1].tie_break(moves)} moves, not counting those home.")
    allowed = "This deal could be won."
    if (after := solve(positions[-1], most)).winnable:
        return Verdict(f"{allowed} The win was still there when the game ended.")
    if (before := solve(positions[0], most)).winnable is False:
        return Verdict("This deal could not be won.")
    if not before.winnable:
        return Verdict("The solver gave up on this deal: it found no win, and no proof of none.")
    kept, lost = 0, len(moves)
    while lost - kept > 1:  # a win once lost never comes back
        middle = (kept + lost) // 2
        if (line := solve(positions[middle], most)).winnable:
            kept, before = middle, line
        else:
            lost, after = middle, line
    made, better = (
        FreeCellNarrator().name(positions[kept], move) for move in (moves[kept], before.moves[0])
    )
    if after.winnable is False:
        remark = f"The win was lost at move {lost}. You chose to {made}; to {better} kept it."
    else:
        remark = (
            f"The solver found no win after move {lost}, but gave up before it had a proof."
            f" You chose to {made}; to {better} kept a win."
        )
    return Verdict(allowed, kept, before.moves[0], remark)
