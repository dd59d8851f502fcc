from carddoor.games.freecell.rules import CELLS, FreeCell
from carddoor.sdk import Badge, Ending, Play


def _most_cells_used(play: Play[FreeCell]) -> int:
    used = most = 0
    for source, target, *_ in map(tuple, play.moves):
        used += (target in CELLS) - (source in CELLS)
        most = max(most, used)
    return most


BADGES: list[Badge[FreeCell]] = [
    Badge.counting(
        "elbow-room",
        "Elbow room",
        "Win FreeCell with 2 cells",
        lambda play: _most_cells_used(play) if play.ending is Ending.WON else None,
        2,
        at_most=True,
    ),
    Badge.counting(
        "economist",
        "Economist",
        "Win FreeCell in 35 moves",
        lambda play: -play.position.tie_break(play.moves) if play.ending is Ending.WON else None,
        35,
        at_most=True,
    ),
]
