from itertools import groupby

from carddoor.games.tripeaks.rules import DRAW, TriPeaks
from carddoor.sdk import Badge, Ending, Play


def _longest_run(play: Play[TriPeaks]) -> int:
    runs = groupby(play.moves, lambda move: move != DRAW)
    return max((len([*moves]) for is_run, moves in runs if is_run), default=0)


def _stock_after_a_win(play: Play[TriPeaks]) -> int | None:
    return play.position.stock_left if play.ending is Ending.WON else None


BADGES: list[Badge[TriPeaks]] = [
    Badge.counting("long-run", "Long run", "Play 12 cards without a draw", _longest_run, 12),
    Badge.counting("avalanche", "Avalanche", "Play 16 cards without a draw", _longest_run, 16),
    Badge.counting(
        "travelling-light",
        "Travelling light",
        "Win with 12 stock cards left",
        _stock_after_a_win,
        12,
    ),
    Badge(
        "last-gasp",
        "Last gasp",
        "Win on the last stock card",
        lambda play: _stock_after_a_win(play) == 0,
    ),
]
