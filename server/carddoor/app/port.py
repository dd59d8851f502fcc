"""The UI port is all that a flow knows of the full screen or of text mode."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from datetime import date
from typing import Any, ClassVar, Protocol

from carddoor.app.front_page import FrontPage
from carddoor.app.play.seat import Seat
from carddoor.app.requests import (
    Article,
    Aside,
    CardOf,
    Choice,
    Clipping,
    HandleQuestion,
    Instead,
    Leaving,
    Menu,
    MissedDays,
    Question,
    Replay,
    ScoreQuery,
    ScoreRow,
    ScoreTable,
    Wish,
)
from carddoor.app.session import Session
from carddoor.errors import shown_by
from carddoor.games.rules import AnyPlay, Move
from carddoor.hooks import CallHook


class TableUI(Protocol):
    """This shows one game, from sitting down to getting up."""

    async def wish(self) -> Wish | Move | Aside | Choice: ...

    async def ask_to_leave(self) -> Leaving: ...

    def show_moves(self, before: AnyPlay) -> None:
        """Shows the moves that have been made since `before`."""

    def show_undo(self) -> None: ...

    def show_hint(self, kind: str, move: Move) -> None: ...

    def show_result(self) -> None: ...


class ScoresUI(Protocol):
    async def present(self, table: ScoreTable) -> ScoreQuery | ScoreRow | CardOf | None:
        """Returns another table to turn to, or a line whose games or card are wanted."""


class UI(ABC):
    """Whatever asks gives None if the caller goes back, and raises HangUp if they hang up."""

    # Scripts count on which steps of text mode read a line. So in a few places a flow must ask.
    is_text: ClassVar[bool]

    def __init__(self, session: Session, surface: Any) -> None:
        self.session = session
        self.surface = surface  # It is the full screen's Display, or text mode's Dialogue.

    @abstractmethod
    def say(self, text: str) -> None:
        """Says a line and waits for no key. The full screen shows it under whatever comes next."""

    def refuse(self, reason: str) -> None:
        self.say(reason)

    def refusals(self) -> AbstractContextManager[None]:
        return shown_by(self.refuse)

    @abstractmethod
    async def greet(self, briefly: bool) -> None: ...

    @abstractmethod
    async def main_menu(self, page: FrontPage) -> Choice | None:
        """Give what the caller chooses from the front page, or None if they say goodbye."""

    @abstractmethod
    async def choose(self, menu: Menu, last: Choice | None = None) -> Choice | None:
        """Gives what the caller chooses. `last` is what they chose when this menu was last up."""

    @abstractmethod
    async def ask(self, question: Question) -> str | None: ...

    @abstractmethod
    async def ask_handle(self, question: HandleQuestion) -> str | Instead: ...

    @abstractmethod
    async def show(self, article: Article) -> None: ...

    @abstractmethod
    async def clipping(self, clipping: Clipping) -> None: ...

    @abstractmethod
    async def pick_day(self, missed: MissedDays) -> date | None: ...

    @abstractmethod
    def table(self, seat: Seat) -> AbstractContextManager[TableUI]: ...

    @abstractmethod
    def scores(self, at_a_glance: bool) -> ScoresUI:
        """At a glance, text mode reads the first table out and asks nothing."""

    @abstractmethod
    async def replay(self, request: Replay) -> int | None:
        """Gives the number of moves after which the caller wants to practise, if they do."""


# Each answer takes a line that was begun with `/` at a table, and is given what came with the key.
ASIDE = CallHook[Callable[[UI, str], Awaitable[None]]]()
