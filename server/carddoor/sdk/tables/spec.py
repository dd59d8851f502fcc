"""The one table of facts and functions that a shared game fills in."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeAlias

from carddoor.games.cards import Deal
from carddoor.games.rules import Move
from carddoor.sdk.lessons import Lesson
from carddoor.sdk.look import Look
from carddoor.sdk.options import Option, Options
from carddoor.sdk.spec import Level
from carddoor.sdk.tables.rules import ScoreSheet, T
from carddoor.sdk.tables.scene import TableNarrator, TableScene
from carddoor.terminal.cells import Frame

# The opener of any table chooses these, as well as the game's own options.
TABLE_OPTIONS = (
    Option("house", "steady", "The house", ("novice", "steady", "sharp")),
    Option("slow", False, "Slow, at a day a move"),
)


@dataclass(frozen=True)
class TableBadge(Generic[T]):
    key: str
    title: str
    about: str  # what to do for it, in a few words
    earned: Callable[[T, int], bool]  # from the last position of a hand, and a seat


@dataclass(frozen=True, kw_only=True, eq=False)
class TableSpec(Generic[T]):
    """A game for several seats. Seating, turns, clocks, saving and replay are the board's."""

    key: str
    title: str
    about: str  # one line, for menus and the settings file
    help: Sequence[str]  # the rules, as plain paragraphs
    seats: int
    start: Callable[[Deal, ScoreSheet, Options], T]
    draw: Callable[[Look, TableScene], Frame]  # within `look.area`, back to front
    narrator: TableNarrator[T]
    # Each is given only what its seat has seen. The steady one stands in for absent players and for
    # a busy pool, so it must be quick. The others run in another process.
    house: Mapping[Level, Callable[[T, int, Random], Move]]
    # It stands for the game on the front page. A card is its suit's initial, or # for a back.
    picture: tuple[str, ...] = ("# # #", "     ", "S H C")
    options: Sequence[Option] = ()  # which the opener of a table chooses
    lesson: Lesson | None = None  # its steps are the moves of seat 0, beside the steady house
    badges: Sequence[TableBadge[T]] = ()
    # Once nothing is left to play for, this gives each move left. Those are stored but not shown.
    play_out: Callable[[T], Move | None] | None = None

    @property
    def defaults(self) -> Options:
        return {option.name: option.default for option in self.options}


AnyTableSpec: TypeAlias = TableSpec[Any]
