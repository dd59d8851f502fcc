"""A list to choose from, by letter, arrows or mouse."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.app.requests import Choice, Menu
from carddoor.plaintext import fit, printable, width
from carddoor.reports.columns import shorten
from carddoor.sdk import widgets
from carddoor.sdk.look import Look
from carddoor.sdk.widgets import BACK, Hint, strip
from carddoor.terminal.cells import Patch, cells, label
from carddoor.terminal.keys import CLICK
from carddoor.terminal.screen import ANY_KEY, on
from carddoor.ui.screen import sample
from carddoor.ui.screen.page import Display, Page

Result = TypeVar("Result")

_STEPS = {Keys.Up: -1, Keys.Down: 1, Keys.PageUp: -10, Keys.PageDown: 10}
CURSOR_KEYS = tuple(_STEPS)


class Row(NamedTuple):
    key: str  # a letter or digit, or nothing
    label: str
    detail: str
    value: Any  # what choosing it closes the page with


class Cursor:
    """A place in a list that scrolls. It starts nowhere, so a held Enter chooses nothing."""

    def __init__(self) -> None:
        self.at: int | None = None
        self._top = 0

    def step(self, key: KeyPress, count: int) -> None:
        if count:
            target = 0 if self.at is None else self.at + _STEPS[Keys(key.key)]
            self.at = max(0, min(count - 1, target))

    def window(self, count: int, rows: int) -> range:
        """The items to show."""
        if self.at is not None:
            self.at = min(self.at, count - 1) if count else None
        at = self._top if self.at is None else self.at
        self._top = max(0, min(self._top, at, count - rows), at - rows + 1)
        return range(self._top, min(count, self._top + rows))


class ListPage(Page[Result | None]):
    hints: tuple[Hint, ...] = (Hint("↑↓", "move"), Hint("Enter", "choose"), BACK)
    columns = 58
    spare_rows = 0  # at the foot of the board, for `extra`

    def __init__(
        self, display: Display, rows: Sequence[Row], caption: str, intro: Sequence[str] = ()
    ) -> None:
        super().__init__(display)
        self.rows, self.caption, self.intro, self.cursor = rows, caption, intro, Cursor()

    def extra(self, look: Look, area: widgets.Area) -> Iterable[Patch]:
        return ()

    def body(self, look: Look) -> Iterable[Patch]:
        choices, pens = self.rows, look.dark
        columns = look.columns - 2 if look.compact else self.columns
        has_own_caption = look.compact and self.caption not in ("", self.title)
        paragraphs = [self.caption, *self.intro] if has_own_caption else self.intro
        intro = [row for paragraph in paragraphs for row in widgets.wrapped(paragraph, columns)]
        skip = len(intro) + bool(intro)
        board, area = widgets.board(
            look, self.caption, columns, skip + len(choices) + self.spare_rows
        )
        yield board
        yield from (label(area.x, y, row, pens.muted) for y, row in enumerate(intro, area.y))
        shown = self.cursor.window(len(choices), area.rows - skip - self.spare_rows)
        for y, index in enumerate(shown, area.y + skip):
            key, name, detail, _ = choices[index]
            ink = look.gold if index == self.cursor.at else pens
            key = fit(key, 3) if any(choice.key for choice in choices[:1]) else ""
            room = columns - len(key) - 3
            detail = shorten(printable(detail), max(room // 2, room - width(name) - 1))
            name = fit(shorten(printable(name), room - width(detail)), room - width(detail))
            run = (
                cells(f" {key}", ink.accent)
                + cells(f"{name} ", ink.text)
                + cells(f"{detail} ", ink.muted)
            )
            yield strip(area.x, y, run, str(index))
        if len(shown) < len(choices):
            yield label(
                area.x + columns,
                area.y + area.rows - 1 - self.spare_rows,
                "↓" if shown.stop < len(choices) else "↑",
                pens.accent,
            )
        yield from self.extra(look, area)

    @on(ANY_KEY)
    def _letter(self, key: KeyPress) -> None:
        for row in self.rows:
            if key.key == key.data and row.key == key.data.upper():
                self.close(row.value)

    @on(*CURSOR_KEYS)
    def _step(self, key: KeyPress) -> None:
        self.cursor.step(key, len(self.rows))

    @on("enter", " ")
    def _choose(self, key: KeyPress) -> None:
        if self.cursor.at is not None:
            self.close(self.rows[self.cursor.at].value)
        elif any(row.key for row in self.rows):
            self.say("Press a letter, or move with the arrows.")
        else:
            self.say("Pick one with ↑↓.")

    @on(CLICK)
    def _click(self, key: KeyPress) -> None:
        self.close(self.rows[int(key.data)].value)

    @on("escape", "x", "q")
    def _back(self, key: KeyPress) -> None:
        self.close(None)


class MenuPage(ListPage[Choice]):
    def __init__(self, display: Display, menu: Menu, last: Choice | None) -> None:
        choices = [choice for choice in menu.choices if choice.only != "text"]
        rows = [Row(choice.key, choice.label, choice.detail, choice) for choice in choices]
        super().__init__(display, rows, menu.caption or menu.title, menu.intro)
        self.title, self.spare_rows = menu.title, sample.ROWS if menu.sample else 0
        # Otherwise it starts nowhere: the Enter that leaves a table must not sit down again.
        if menu.numbered:
            self.cursor.at = choices.index(last) if last in choices else 0
        elif menu.sample and last:
            self.cursor.at = [choice.key for choice in choices].index(last.key)

    def extra(self, look: Look, area: widgets.Area) -> Iterable[Patch]:
        return sample.draw(look, area) if self.spare_rows else ()
