"""Following a table as rows are added to it.

With several writers, ids are given out in one order and committed in another. So an id that was
skipped is asked for again, until whoever took it must have given up.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Self

PATIENCE = timedelta(minutes=5)
MOST_AWAITED = 500  # far more than there can be transactions under way


@dataclass(frozen=True)
class Unread:
    """The rows still to be read: those with ids above `highest`, and those `awaited`."""

    highest: int
    awaited: Mapping[int, datetime] = field(default_factory=dict)  # since when

    def without(self, read: Iterable[int], now: datetime) -> Self:
        ids = set(read)
        highest = max(ids | {self.highest})
        skipped = dict.fromkeys(range(max(self.highest, highest - MOST_AWAITED) + 1, highest), now)
        awaited = [
            (each, since)
            for each, since in {**self.awaited, **skipped}.items()
            if each not in ids and now - since < PATIENCE
        ]
        return type(self)(highest, dict(awaited[-MOST_AWAITED:]))
