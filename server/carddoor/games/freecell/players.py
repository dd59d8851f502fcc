"""The hints and the house use the solver, which is fair because every card is on show."""

from random import Random

from carddoor.games.freecell.rules import FreeCell
from carddoor.games.freecell.solver import solve
from carddoor.sdk import HOME, Move, Options, Refusal

PATIENT = 100_000  # states: about three seconds at the most
QUICK = 20_000

_DITHERING = 12  # moves in a row that could all be taken back


def hint(position: FreeCell) -> Move:
    line = solve(position, PATIENT, afresh=True)
    if not line.winnable and position.recent:  # the only way on may be back
        line = solve(position, PATIENT)
    if line.winnable is False or not line.moves:
        raise Refusal("This game can no longer be won. U undoes a move.")
    return line.moves[0]


def is_winnable(position: FreeCell) -> bool:
    return bool(solve(position, QUICK).winnable)


def is_lost(position: FreeCell) -> bool:
    return solve(position, QUICK).winnable is False


def house(foresight: int, position: FreeCell, options: Options, randomness: Random) -> Move | None:
    """Heads for the best of about `foresight` positions, and gives up if it is getting nowhere."""
    line = solve(position, round(foresight * randomness.uniform(0.5, 1.5)), afresh=True)
    if line.moves and (line.winnable or len(position.recent) < _DITHERING):
        return line.moves[0]
    return next((source + HOME for source, _ in position.homeward()), None)
