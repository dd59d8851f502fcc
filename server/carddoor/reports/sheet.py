"""A sheet is a score table with its words settled and its looks left open.

Bulletins, the score screens and text mode all show sheets, so they never disagree.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from heapq import nlargest
from typing import Any, Literal, NamedTuple

from carddoor.config.values import BulletinKind
from carddoor.domain.accounts.boards import Board
from carddoor.domain.play import seasons
from carddoor.domain.scores.season_list import ListedSeason
from carddoor.domain.scores.standings import Standing
from carddoor.domain.transaction import Transaction
from carddoor.hooks import BoardHook
from carddoor.plaintext import Align, printable
from carddoor.reports.highlights import Highlight
from carddoor.reports.wording import day_name, month_name, season_name
from carddoor.sdk import AnySpec
from carddoor.store.schema import Mode

NAME_COLUMN = 1  # In every kind of sheet, this is the one column that may be cut to fit.


class Column(NamedTuple):
    heading: str
    align: Align = "right"
    essential: bool = True  # The others are dropped in a narrow window.


RANK, PLAYER, POINTS = Column("Rank"), Column("Player", "left"), Column("Points")
WON = Column("Won", essential=False)
TALLY = (Column("Played", essential=False), WON)


class SheetLine(NamedTuple):
    cells: tuple[str, ...]  # There is one for each column, printable and formatted.
    standing: Standing


def line_of(row: Standing, *after_points: str, first: str = "") -> SheetLine:
    """Gives the cells of a rank (or `first`), a name and points, followed by the others."""
    cells = first or str(row.rank), printable(row.user), f"{row.points:,}", *after_points
    return SheetLine(cells, row)


def tally(row: Standing) -> tuple[str, str]:
    return f"{row.played:,}", f"{row.won:,}"


class Tab(NamedTuple):
    """A tab is the way in which a caller turns to a table in the scores."""

    order: int  # The full screen numbers the tabs in this order.
    label: str
    letter: str  # Text mode reads out this key, and what is `said` of it.
    said: str


@dataclass(frozen=True)
class SheetKind:
    name: BulletinKind
    gather: Callable[["SheetRequest", Transaction], "Sheet"]
    tab: Tab | None = None
    period: Literal["day", "month"] | None = None
    by_season: bool = False  # A sysop may ask for one season in place of a month.
    mode: Mode = Mode.SCORED  # A line of the sheet leads to the player's games of this mode.
    of_boards: bool = False  # Its lines stand for member boards, and not for players.
    suits: Callable[[AnySpec], bool] = lambda _: True  # A bulletin leaves out the other games.
    # A kind that goes by contest finds the game and the id of the one that a bulletin is about. It
    # is given any game and id that were named, and whether an unlisted contest may be shown.
    subject: (
        Callable[[Transaction, str | None, int | None, bool], tuple[AnySpec, int] | None] | None
    ) = None


# A feature brings a kind of score table, which is then in the scores and in every bulletin format.
# Its name must also be a BulletinKind, since the settings file is checked against those.
SHEETS = BoardHook[SheetKind]()


class SheetRequest(NamedTuple):
    game: AnySpec
    kind: SheetKind
    when: date  # This is the day, or the 1st of the month, by the kind's period.
    is_over: bool
    rows: int
    viewer_id: int | None
    season: ListedSeason | None
    contest: int | None = None
    is_narrowed: bool = False  # It is for the players of one member board.

    @property
    def period(self) -> str:
        if self.season:
            return season_name(self.season.first_day, self.season.last_day)
        return day_name(self.when) if self.kind.period == "day" else month_name(self.when)

    def season_ids(self, tx: Transaction) -> list[int]:
        return [self.season.id] if self.season else seasons.of_month(tx, self.game.key, self.when)

    def outsider(self, shown: Iterable[Standing]) -> int | None:
        """Gives the viewer's account id, unless they have a line among those shown."""
        return None if any(row.account_id == self.viewer_id for row in shown) else self.viewer_id


@dataclass(frozen=True)
class Sheet:
    asked: SheetRequest
    title: str
    period: str
    highlights: tuple[Highlight, ...]
    columns: tuple[Column, ...]
    lines: tuple[SheetLine, ...]
    own: SheetLine | None  # This is the viewer's line, when they stand outside `lines`.
    empty: str  # This is said when there are no lines.
    footnote: str = ""
    # Text mode reads a sentence for each line, so it skips a footnote about a column or a mark.
    footnote_is_read: bool = False
    # These give what text mode says of a line after its name, and the line's further JSON keys.
    facts: Callable[[Standing], Iterable[str]] | None = field(default=None, compare=False)
    extras: Callable[[Standing], Mapping[str, Any]] = field(default=lambda _: {}, compare=False)
    is_diary: bool = False  # Each line is a day's, and the lines go by date and not by merit.
    board: Board | None = None  # The sheet is narrowed to this board's players.
    boards: Mapping[int, Board] = field(default_factory=dict)  # They go by their lines' ids.

    @property
    def game(self) -> AnySpec:
        return self.asked.game

    @property
    def kind(self) -> SheetKind:
        return self.asked.kind

    @property
    def when(self) -> date | None:
        return self.asked.when if self.kind.period else None

    @cached_property
    def best_merits(self) -> list[tuple[int, ...]]:
        """Gives the three best merits among the lines that can win a medal."""
        return nlargest(3, (row.merit for _, row in self.lines if not row.made_up))

    @cached_property
    def most_points(self) -> int:
        return max((row.points for _, row in self.lines), default=0)
