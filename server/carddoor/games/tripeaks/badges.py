from itertools import groupby

from carddoor.games.tripeaks.rules import DRAW, TriPeaks
from carddoor.sdk import Badge, Ending, Play


def _longest_run(play: Play[TriPeaks]) -> int:
    runs = groupby(play.moves, lambda move: move != DRAW)
    return max((len([*moves]) for is_run, moves in runs if is_run), default=0)


BADGES: list[Badge[TriPeaks]] = [
    Badge(
        "long-run",
        "Long run",
        "Play 12 cards without a draw",
        lambda play: _longest_run(play) >= 12,
    ),
    Badge(
        "avalanche",
        "Avalanche",
        "Play 16 cards without a draw",
        lambda play: _longest_run(play) >= 16,
    ),
    Badge(
        "travelling-light",
        "Travelling light",
        "Win with 12 stock cards left",
        lambda play: play.ending is Ending.WON and play.position.stock_left >= 12,
    ),
    Badge(
        "last-gasp",
        "Last gasp",
        "Win on the last stock card",
        lambda play: play.ending is Ending.WON and not play.position.stock_left,
    ),
]
