"""A list to choose from, by letter, arrows or mouse."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.app.requests import Choice, Menu
from carddoor.plaintext import fit, printable, width
from carddoor.reports.columns import shorten
from carddoor.sdk import widgets
from carddoor.sdk.look import Look, Pens
from carddoor.sdk.widgets import BACK, Hint, strip
from carddoor.terminal.cells import Cells, Patch, cells, label
from carddoor.terminal.input.keys import CLICK
from carddoor.terminal.screen import ANY_KEY, on
from carddoor.ui.screen.page import Display, Page
from carddoor.ui.screen.parts import sample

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

    def scroll(self, by: int) -> None:
        self._top += by
        self.at = None if self.at is None else max(0, self.at + by)

    def window(self, count: int, rows: int) -> range:
        """The items to show."""
        if self.at is not None:
            self.at = min(self.at, count - 1) if count else None
        at = min(self._top, count - 1) if self.at is None else self.at
        self._top = max(0, min(self._top, at, count - rows), at - rows + 1)
        return range(self._top, min(count, self._top + rows))


class ListPage(Page[Result | None]):
    hints: tuple[Hint, ...] = (Hint("↑↓", "move"), Hint("Enter", "choose"), BACK)
    columns = 58
    has_sample = False

    def __init__(
        self, display: Display, rows: Sequence[Row], caption: str, intro: Sequence[str] = ()
    ) -> None:
        super().__init__(display)
        self.rows, self.caption, self.intro, self.cursor = rows, caption, intro, Cursor()

    def body(self, look: Look) -> Iterable[Patch]:
        widest = widgets.widest_board(look)
        columns = widest if look.compact or self.has_sample else self.columns * widest // 70
        has_own_caption = look.compact and self.caption not in ("", self.title)
        paragraphs = [self.caption, *self.intro] if has_own_caption else self.intro
        intro = [row for paragraph in paragraphs for row in widgets.wrapped(paragraph, columns)]
        skip, count = len(intro) + bool(intro), len(self.rows)
        has_room = skip + 2 * count + 4 <= look.page.rows
        pitch = 2 if look.page.rows >= 28 and (has_room or look.compact) else 1  # for a finger
        rows = max(skip + pitch * (count - 1) + 1, 16 * self.has_sample)
        board, area = widgets.board(look, self.caption, columns, rows)
        yield board
        yield from (label(area.x, y, row, look.dark.muted) for y, row in enumerate(intro, area.y))
        area = area._replace(y=area.y + skip, rows=area.rows - skip)
        if self.has_sample:
            area, patches = sample.beside(look, area, self.session.preferences.cues)
            yield from patches
        shown = self.cursor.window(count, -(-area.rows // pitch))
        for down, index in enumerate(shown):
            run = self._row(
                look.gold if index == self.cursor.at else look.dark, index, area.columns
            )
            yield strip(area.x, area.y + down * pitch, run, str(index))
        if len(shown) < count:
            arrow = "↓" if shown.stop < count else "↑"
            yield label(area.right, area.bottom - 1, arrow, look.dark.accent)

    def _row(self, pens: Pens, index: int, columns: int) -> Cells:
        key, name, detail, _ = self.rows[index]
        key = fit(key, 3) if self.rows[0].key else ""
        room = columns - len(key) - 3
        detail = shorten(printable(detail), max(room // 2, room - width(name) - 1))
        name = fit(shorten(printable(name), room - width(detail)), room - width(detail))
        return (
            cells(f" {key}", pens.accent)
            + cells(f"{name} ", pens.text)
            + cells(f"{detail} ", pens.muted)
        )

    @on(ANY_KEY)
    def _letter(self, key: KeyPress) -> None:
        for row in self.rows:
            if key.key == key.data and row.key == key.data.upper():
                self.close(row.value)
        if not self.closed:
            self.unknown_key(key)

    def scroll(self, by: int) -> None:
        self.cursor.scroll(by)

    @on(*CURSOR_KEYS)
    def _step(self, key: KeyPress) -> None:
        self.cursor.step(key, len(self.rows))

    @on("enter", " ")
    def _choose(self, key: KeyPress) -> None:
        if self.cursor.at is not None:
            self.close(self.rows[self.cursor.at].value)
        elif any(row.key for row in self.rows):
            self.say("Press a key on show, or use the arrows.")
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
        self.title, self.has_sample = menu.title, menu.sample
        if not menu.sample:  # where there is one, a choice changes it at once
            self.onward_keys = {choice.key for choice in choices if not choice.game}
        # Otherwise it starts nowhere: the Enter that leaves a table must not sit down again.
        if menu.numbered:
            self.cursor.at = choices.index(last) if last in choices else 0
        elif menu.sample and last:
            self.cursor.at = [choice.key for choice in choices].index(last.key)
