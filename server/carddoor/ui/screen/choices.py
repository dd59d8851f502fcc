"""Shows a list or a menu, which is chosen from by letter, arrows or mouse."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple, TypeVar

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.app.front_page import GameOnShow
from carddoor.app.requests import Choice, Menu
from carddoor.plaintext import fit, printable, width
from carddoor.reports.columns import clipped, shorten
from carddoor.sdk import widgets
from carddoor.sdk.look import Area, Look, Pens
from carddoor.sdk.widgets import BACK, Hint, strip
from carddoor.terminal.cells import Cells, Patch, Pen, cells, label, length
from carddoor.terminal.input.keys import CLICK
from carddoor.terminal.screen import ANY_KEY, on
from carddoor.ui.screen.page import Display, Page
from carddoor.ui.screen.parts import pictures, sample, spread
from carddoor.ui.screen.parts.scenery import table_below, tucked_behind

Result = TypeVar("Result")

_STEPS = {Keys.Up: -1, Keys.Down: 1, Keys.PageUp: -10, Keys.PageDown: 10}
CURSOR_KEYS = tuple(_STEPS)
_STEPS |= {Keys.Left: -1, Keys.Right: 1}


class Row(NamedTuple):
    key: str  # It is a letter, a digit or nothing.
    label: str
    detail: str
    value: Any  # Choosing the row closes the page with this.


class Cursor:
    """Keeps a place in a list. It starts nowhere, so that a held Enter chooses nothing."""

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
        """Give the items to show."""
        if self.at is not None:
            self.at = min(self.at, count - 1) if count else None
        at = min(self._top, count - 1) if self.at is None else self.at
        self._top = max(0, min(self._top, at, count - rows), at - rows + 1)
        return range(self._top, min(count, self._top + rows))


class ListPage(Page[Result | None]):
    hints: tuple[Hint, ...] = (Hint("↑↓", "move"), Hint("Enter", "choose"), BACK)
    columns = 58
    has_sample = False
    back_keys = ("escape", "x", "q")

    def __init__(
        self, display: Display, rows: Sequence[Row], caption: str, intro: Sequence[str] = ()
    ) -> None:
        super().__init__(display)
        self.rows, self.caption, self.intro, self.cursor = rows, caption, intro, Cursor()

    def body(self, look: Look) -> Iterable[Patch]:
        return self._listed(look)

    def _measure(self, look: Look, count: int) -> tuple[int, list[str], int, int]:
        """Give the columns, the introduction's rows, the pitch and the rows of a list so long."""
        widest = widgets.widest_board(look)
        columns = widest if look.compact or self.has_sample else self.columns * widest // 70
        has_own_caption = look.compact and self.caption not in ("", self.title)
        paragraphs = [self.caption, *self.intro] if has_own_caption else self.intro
        intro = [row for paragraph in paragraphs for row in widgets.wrapped(paragraph, columns)]
        intro += [""] * bool(intro and count)
        has_room = len(intro) + 2 * count + 4 <= look.page.rows
        is_tall = look.size.rows >= 32  # There a row is deep enough for a finger.
        pitch = 2 if is_tall and (has_room or look.compact) else 1
        rows = len(intro) + max(0, pitch * (count - 1) + 1)
        return columns, intro, pitch, max(rows, 16 * self.has_sample)

    def _listed(self, look: Look, first: int = 0) -> Iterator[Patch]:
        """Draw the board, with the rows from `first` on."""
        count = len(self.rows) - first
        columns, intro, pitch, rows = self._measure(look, count)
        board, area = widgets.board(look, self.caption, columns, rows)
        yield from (*tucked_behind(look, board), board)
        yield from (label(area.x, y, row, look.dark.muted) for y, row in enumerate(intro, area.y))
        area = area._replace(y=area.y + len(intro), rows=area.rows - len(intro))
        if self.has_sample:
            area, patches = sample.beside(look, area, self.session.preferences.cues)
            yield from patches
        fitting = -(-area.rows // pitch)
        shown = range(first, len(self.rows)) if first else self.cursor.window(count, fitting)
        for down, index in enumerate(shown):
            run = self._row(look, index, area.columns)
            yield strip(area.x, y := area.y + down * pitch, run, str(index))
            if pitch > 1 and y + 1 < area.bottom:
                yield strip(area.x, y + 1, cells(" " * area.columns, look.dark.text), str(index))
        if not (self.has_sample or look.area.y > 1):
            yield from table_below(look, area.y + count * pitch + 1)
        if len(shown) < count:
            arrow = "↓" if shown.stop < count else "↑"
            yield label(area.right, area.bottom - 1, arrow, look.dark.accent)

    def _row(self, look: Look, index: int, columns: int) -> Cells:
        pens = look.gold if index == self.cursor.at else look.dark
        key, name, detail, _ = self.rows[index]
        cap = (
            cells(key.center(3), _cap(look, pens) if key else pens.text) if self.rows[0].key else ""
        )
        room = columns - length(cap) - 3
        spare = room - width(name) - 1
        if key and width(detail) > spare >= 8:  # A command's name matters more than its detail.
            detail = clipped(detail, spare)
        detail = shorten(printable(detail), max(room // 2, spare))
        name = fit(shorten(printable(name), room - width(detail)), room - width(detail))
        return cap + cells(f" {name} ", pens.text) + cells(f"{detail} ", pens.muted)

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
            self.say("Press the key beside a choice, or use the arrows.")
        else:
            self.say("Pick one with ↑↓.")

    @on(CLICK)
    def _click(self, key: KeyPress) -> None:
        self.close(self.rows[int(key.data)].value)


class MenuPage(ListPage[Choice]):
    def __init__(self, display: Display, menu: Menu, last: Choice | None) -> None:
        choices = [choice for choice in menu.choices if choice.only != "text"]
        rows = [Row(choice.key, choice.label, choice.detail, choice) for choice in choices]
        super().__init__(display, rows, menu.caption or menu.title, menu.intro)
        self.title, self.has_sample = menu.title, menu.sample
        if not menu.sample:  # Where there is a sample, a choice changes it at once.
            self.onward_keys = {choice.key for choice in choices if not choice.game}
        leading = takewhile(lambda it: it.game and it.label == it.game.title, choices)
        self._games = [_on_show(choice) for choice in leading]
        words = f"{menu.title} {menu.caption}"
        self._about = next((game for game in self.session.games if game.title in words), None)
        # Otherwise it starts nowhere: the Enter that leaves a table must not sit down again.
        if menu.numbered:
            self.cursor.at = choices.index(last) if last in choices else 0
        elif menu.sample and last:
            self.cursor.at = [choice.key for choice in choices].index(last.key)

    def body(self, look: Look) -> Iterable[Patch]:
        return self._with_pictures(look) or self._listed(look)

    def _with_pictures(self, look: Look) -> list[Patch]:
        """Draw the games to choose from, or the one that the menu is about, if there is room."""
        games = self._games if len(self._games) > 1 else []
        *_, rows = self._measure(look, len(self.rows) - len(games))
        spare = look.page.rows - (rows + (1 if look.compact else 2) if rows else 0)
        lines = 1 + max((len(each.lines) for each in games), default=0)
        grid = spread.fit(look.page, len(games) or 1, lines, min(spare, 26))
        widest = max((width(line) for each in games for line, *_ in each.lines), default=0)
        if not (scale := grid.scale) or grid.lines < lines or widest >= grid.places[0].columns:
            return []
        drop = 0 if look.compact else max(0, spare - grid.felt.rows - 4) // 2
        if games:
            grid = spread.fit(_lowered(look, drop).page, len(games), lines, grid.felt.rows)
            patches, highlights = spread.draw(look, grid, games, [*map(str, range(len(games)))])
            patches += highlights[self.cursor.at :][:1] if self.cursor.at is not None else ()
            used = drop + grid.felt.rows
        elif self._about and (picture := self._about.view.picture):
            above = _lowered(look, drop + 1, scale.rows).page
            patches = [*pictures.layout(look, above, scale, picture, "")]
            used = above.bottom - (spare < scale.rows + 3)
        else:
            return []
        # Bare felt takes the place of the scenery, or on a phone, of the top of the board.
        felt = spread.felt(look, Area(0, 1, look.size.columns, look.page.rows), "")
        board = self._listed(_lowered(look, used, 0 if look.compact else rows + 6), len(games))
        return [felt, *patches, *(board if rows else ())]

    @on("left", "right")
    def _step_along(self, key: KeyPress) -> None:
        self._step(key) if len(self._games) > 1 else self.unknown_key(key)


def _on_show(choice: Choice) -> GameOnShow:
    assert choice.game
    lines = tuple((each,) for each in choice.detail.split(", ") if each)
    return GameOnShow(choice, choice.game.view.picture, lines)


@lru_cache(maxsize=256)
def _lowered(look: Look, by: int, most_rows: int = 0) -> Look:
    """Give a look whose page begins so many rows further down."""
    rows = min(look.area.rows - by, most_rows or look.area.rows)
    return replace(look, area=look.area._replace(y=look.area.y + by, rows=rows))


def _cap(look: Look, pens: Pens) -> Pen:
    """Give the pen of a key, which has a cap of the table's colour."""
    return (pens if pens is look.gold else look.felt if look.cards.deep else look.bar).accent
