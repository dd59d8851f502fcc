"""One question with a typed answer."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from enum import Enum, auto
from typing import TypeVar

from prompt_toolkit.key_binding import KeyPress

from carddoor.plaintext import width
from carddoor.sdk import widgets
from carddoor.sdk.look import Look
from carddoor.sdk.widgets import BACK, Hint, Note, strip
from carddoor.terminal.cells import Patch, cells, label, pad, pen
from carddoor.terminal.colours import BLUE, WHITE
from carddoor.terminal.field import Field
from carddoor.terminal.screen import ANY_KEY, on
from carddoor.ui.screen.page import Page, Room

Result = TypeVar("Result")


class Unanswered(Enum):
    BACK = auto()  # Esc
    OTHERWISE = auto()  # Tab


class Prompt(Page[Result | Unanswered]):
    """It closes with what `accept` makes of the answer. If that refuses, it asks again."""

    def __init__(
        self,
        room: Room,
        title: str,
        question: str,
        accept: Callable[[str], Awaitable[Result]],
        *,
        intro: Sequence[str] = (),
        offer: str = "",
        secret: bool = False,
        longest: int = 200,
        otherwise: str = "",
        back: Hint = BACK,
        note: Note | None = None,
    ) -> None:
        super().__init__(room)
        self.title, self.note = title, note
        self.hints = (
            Hint("Enter", "accept"),
            *([Hint("Tab", otherwise)] if otherwise else []),
            back,
        )
        self._question, self._accept, self._intro = question, accept, intro
        self._secret, self._longest, self._otherwise = secret, longest, otherwise
        self._text, self._selected = offer, bool(offer)  # typing replaces what is selected

    def body(self, look: Look) -> Iterable[Patch]:
        columns = look.columns - 2 if look.compact else 58
        intro = [
            row for paragraph in self._intro for row in (*widgets.wrapped(paragraph, columns), "")
        ]
        board, area = widgets.board(look, "", columns, len(intro) + 2)
        yield board
        yield from (label(area.x, y, row, look.dark.muted) for y, row in enumerate(intro, area.y))
        yield label(area.x, area.y + len(intro), self._question, look.dark.accent)
        shown = ("*" * len(self._text) if self._secret else self._text)[-columns:]
        while width(shown) > columns - 3:
            shown = shown[1:]
        field = pen(231, 239) if look.deep else pen(WHITE, BLUE)
        run = (
            cells(" ", field)
            + cells(shown, look.gold.text if self._selected else field)
            + cells("_", field)
        )
        yield strip(area.x, area.y + len(intro) + 1, pad(run, columns, field))

    @on(ANY_KEY)
    def _type(self, key: KeyPress) -> None:
        replacing = self._selected and key.key == key.data
        field = Field("" if replacing else self._text, longest=self._longest)
        if field.press(key):
            self._text, self._selected = field.text, False

    @on("enter")
    async def _submit(self, key: KeyPress) -> None:
        answer = self._text
        self._text, self._selected = "" if self._secret else answer, True
        self.close(await self._accept(answer))

    @on("tab")
    def _other_way(self, key: KeyPress) -> None:
        if self._otherwise:
            self.close(Unanswered.OTHERWISE)

    @on("escape")
    def _back(self, key: KeyPress) -> None:
        self.close(Unanswered.BACK)
