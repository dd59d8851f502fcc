"""A flow asks a UI for these things. A request says what is on offer, and never how it looks."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from typing import Any, Literal, NamedTuple, TypeAlias

from carddoor.config.settings import Settings
from carddoor.config.values import BulletinKind
from carddoor.domain.accounts.boards import Board
from carddoor.domain.play.allowances import DayMark
from carddoor.domain.play.records import Record
from carddoor.domain.scores.standings import Standing
from carddoor.errors import Refusal
from carddoor.games.rules import MOVE_LIMIT
from carddoor.reports.sheet import Sheet
from carddoor.sdk import AnySpec, Move, Position, Verdict

Action: TypeAlias = Callable[[], Awaitable[Any]]


class Choice(NamedTuple):
    key: str  # a capital or a number. In a numbered menu there is none
    label: str
    act: Action
    detail: str = ""
    said: str = ""  # in text mode, where the label and the detail would not read well
    only: Literal["screen", "text"] | None = None  # where the two were released with other keys
    takes_text: bool = False  # It opens a field at once, so keys typed ahead must not follow it.
    # A reload may turn off the game, or whatever `check` refuses, while the choice is on show.
    game: AnySpec | None = None
    check: Callable[[Settings], object] | None = None


@dataclass(frozen=True)
class Menu:
    prompt: str  # in text mode, where scripts wait for it
    title: str
    choices: Sequence[Choice]
    caption: str = ""
    intro: Sequence[str] = ()
    numbered: bool = False  # a list of things, not of commands
    repeats: bool = False  # text mode too asks again after a choice
    sample: bool = False  # the full screen shows some cards, since the choices change them


class Question(NamedTuple):
    prompt: str
    title: str
    intro: Sequence[str] = ()
    # Raises Refusal. The full screen keeps the field open; in text mode the refusal is the flow's.
    check: Callable[[str], Awaitable[object]] | None = None
    secret: bool = False
    longest: int = 200
    is_whole: Callable[[str], bool] = lambda _: True  # until it is, Enter starts another line


class HandleQuestion(NamedTuple):
    """A newcomer is asked this first, and answers with a handle or with one of `Instead`."""

    offer: str
    check: Callable[[str], Awaitable[str]]  # tidies it, or raises Refusal
    is_open: bool  # whether the board takes new players


class Instead(Enum):
    SIGN_IN = auto()
    GUEST = auto()


class Article(NamedTuple):
    title: str
    paragraphs: Sequence[str]
    art: tuple[str, ...] = ()  # files that may stand in for the paragraphs, best first
    typing: str = ""  # what to type, for text mode
    pressing: Sequence[str] = ()  # what to press, for the full screen


class Clipping(NamedTuple):
    """These lines are for the caller to copy. The last is a command or a code."""

    title: str
    about: str
    lines: Sequence[str]


class CardOf(NamedTuple):
    """The caller has asked, at a table of names, for this player's card."""

    account_id: int | None  # a guest has none


class MissedDays(NamedTuple):
    offer: str
    marks: Mapping[date, DayMark]
    joined_on: date  # the days before it can be made up, but were not missed

    @property
    def days(self) -> list[date]:
        return [day for day, mark in self.marks.items() if mark is DayMark.MISSED]


TableKind: TypeAlias = BulletinKind | Literal["own"]


class ScoreQuery(NamedTuple):
    game: AnySpec
    kind: TableKind
    day: date  # or any day of the month
    board: Board | None = None  # to narrow it to


class OtherTable(NamedTuple):
    """This leads from one score table to another, where there are member boards."""

    hint: str  # on the full screen
    said: str
    query: ScoreQuery


class ScoreTable(NamedTuple):
    query: ScoreQuery
    sheet: Sheet | None
    figures: list[tuple[str, str]]  # in place of a sheet: the player's own
    past_months: list[date]  # latest first
    turns: Mapping[str, OtherTable]  # by letter


class ScoreRow(NamedTuple):
    sheet: Sheet
    standing: Standing


class Replay(NamedTuple):
    record: Record
    game: AnySpec
    moves: Sequence[Move]
    positions: Sequence[Position]  # before each move, and after the last
    review: Callable[[], Awaitable[Verdict]] | None
    starts_with_review: bool
    share: Action | None = None  # if the game is the caller's own

    def playing_on(self, at: int) -> int:
        """Gives `at`, or raises Refusal if the game was over after so many moves."""
        if self.positions[at].ending or at >= MOVE_LIMIT:
            raise Refusal(f"The {self.game.unit} is over here. Go back a move to play on.")
        return at


class Wish(Enum):
    """A player at a table can want any of these, instead of making a move."""

    LEAVE = auto()
    END = auto()
    NEXT = auto()
    FINISH = auto()
    UNDO = auto()
    REDO = auto()
    HINT = auto()
    CUES = auto()
    REVIEW = auto()
    PRACTISE = auto()
    SHARE = auto()
    SCORES = auto()
    HELP = auto()


class Aside(NamedTuple):
    """The player wishes to talk, and may have typed something after the slash."""

    typed: str = ""


class Leaving(Enum):
    GO = auto()
    END = auto()
    STAY = auto()
