"""The last 30 days as small graphs, which `cardsysop stats` and the console both show."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from carddoor.domain.admin.usage import DayOfUse
from carddoor.games.catalog import title_of

BLOCKS = " ▁▂▃▄▅▆▇█"
_WAYS_IN = {"ssh": "SSH", "web": "Browser", "rlogin": "RLogin"}


class Series(NamedTuple):
    title: str
    values: list[int]  # There is one for each day, oldest first.


def _parts(counts: Sequence[Counter[str]], title: Callable[[str], str]) -> list[Series]:
    """Makes a series of each key that any day has, the largest first."""
    totals = sum(counts, Counter[str]())
    return [Series(title(key), [day[key] for day in counts]) for key, _ in totals.most_common()]


def _way_in(via: str) -> str:
    return _WAYS_IN.get(via, via.capitalize())


def groups(days: Sequence[DayOfUse]) -> Iterator[tuple[str, list[Series]]]:
    """Yields each heading with its graphs. A group with nothing to show is left out."""
    found = {
        "The board": [
            Series("Calls", [day.calls for day in days]),
            Series("New players", [day.new_players for day in days]),
            Series("Returning", [day.returning_players for day in days]),
            Series("Games", [day.games for day in days]),
        ],
        "Games by kind": _parts([day.games_by_kind for day in days], title_of),
        "Games by way in": _parts([day.games_by_way_in for day in days], _way_in),
        "Calls by way in": _parts([day.calls_by_way_in for day in days], _way_in),
    }
    return ((heading, series) for heading, series in found.items() if series)


def bars(values: Sequence[int], rows: int = 1, blocks: str = BLOCKS) -> list[str]:
    """Draws a column for each value, top row first. Any value above zero shows, however small."""
    steps, top = len(blocks) - 1, max(values) or 1
    heights = [ceil(value * rows * steps / top) for value in values]
    return [
        "".join(blocks[min(steps, max(0, height - row * steps))] for height in heights)
        for row in reversed(range(rows))
    ]


def spark(values: Sequence[int]) -> str:
    """Draws a graph in one row. It stops short of the top, so as not to touch the row above."""
    return bars(values, blocks=BLOCKS[:-1])[0]
