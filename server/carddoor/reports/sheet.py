"""A score table with its words settled and its looks left open.

Bulletins, the score screens and text mode all show these, so they never disagree.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from heapq import nlargest
from typing import NamedTuple

from carddoor.config.values import BulletinKind
from carddoor.domain.accounts.boards import Board
from carddoor.domain.scores.standings import Standing
from carddoor.features.league.league import Team
from carddoor.plaintext import Align
from carddoor.reports.highlights import Highlight
from carddoor.sdk import AnySpec

NAME_COLUMN = 1  # in every kind: the one column that may be cut to fit


class Column(NamedTuple):
    heading: str
    align: Align
    essential: bool = True  # the others are dropped in a narrow window


class SheetLine(NamedTuple):
    cells: tuple[str, ...]  # printable and formatted, one for each column
    standing: Standing


@dataclass(frozen=True)
class Sheet:
    game: AnySpec
    kind: BulletinKind
    title: str
    period: str
    highlights: tuple[Highlight, ...]
    columns: tuple[Column, ...]
    lines: tuple[SheetLine, ...]
    own: SheetLine | None  # the viewer's line, when they stand outside `lines`
    empty: str  # what to say when there are no lines
    footnote: str = ""
    when: date | None = None  # the period: its day, or the 1st of its month
    streaks: Mapping[int, int] = field(default_factory=dict)  # of daily deals, by account id
    season: int | None = None  # if one was asked for by its id
    board: Board | None = None  # if it is narrowed to one
    teams: Mapping[int, Team] = field(default_factory=dict)  # of the league, by account id

    @cached_property
    def best_merits(self) -> list[tuple[int, ...]]:
        """The three best, of those that can win a medal."""
        return nlargest(3, (row.merit for _, row in self.lines if not row.made_up))

    @cached_property
    def most_points(self) -> int:
        return max((row.points for _, row in self.lines), default=0)


RANK = Column("Rank", "right")
PLAYER = Column("Player", "left")
POINTS = Column("Points", "right")
