"""Shows an article as pictured pages, or as paragraphs where there is no room for pictures."""

from collections.abc import Iterable, Sequence

from prompt_toolkit.key_binding import KeyPress

from carddoor.app.requests import Article
from carddoor.sdk import widgets
from carddoor.sdk.look import Look, Pens
from carddoor.sdk.widgets import BACK, Hint
from carddoor.terminal.cells import Cells, Patch, label
from carddoor.terminal.screen import ANY_KEY, on
from carddoor.ui.screen import art
from carddoor.ui.screen.page import Display, Page
from carddoor.ui.screen.parts.scenery import table_below, tucked_behind

_NOTCHES = 3  # of the wheel, that turn the first page; each further one takes twice as many


class ArticlePage(Page[None]):
    def __init__(self, display: Display, article: Article, rows: tuple[Cells, ...]) -> None:
        super().__init__(display)
        self.title, self._paragraphs = article.title, (*article.paragraphs, *article.pressing)
        self._rows, self._page, self._notches = rows, 0, 0

    def _pictured(self, look: Look) -> bool:
        return bool(self._rows) and not look.compact and look.size.rows >= art.PAGE

    def _columns(self, look: Look) -> int:
        return min(widgets.widest_board(look), 76)

    def _pages(self, look: Look) -> Sequence[Sequence[str]]:
        if self._pictured(look):
            rows, size = self._rows, art.PAGE * max(1, (look.size.rows - 1) // art.PAGE)
        else:
            wrapped = (widgets.wrapped(each, self._columns(look)) for each in self._paragraphs)
            rows = tuple(row for each in wrapped for row in (*each, ""))[:-1]
            size = look.page.rows - (0 if look.compact else 2)
        return [rows[top : top + size] for top in range(0, len(rows), size)] or [()]

    def ground(self, look: Look) -> Pens:
        return look.night if self._pictured(look) else super().ground(look)

    def heading(self, look: Look) -> Iterable[Patch]:
        return () if self._pictured(look) else super().heading(look)

    def keys_on_show(self, look: Look) -> Iterable[Patch]:
        if self._pictured(look) and look.size.rows == art.PAGE:
            return ()  # the picture takes every row
        if (count := len(self._pages(look))) == 1:
            return widgets.key_bar(look, (Hint("Any key", "to go on", " "),))
        onward = "next page" if self._page < count - 1 else "done"
        return widgets.key_bar(look, (Hint("Space", onward), Hint("←", "page back"), BACK))

    def body(self, look: Look) -> Iterable[Patch]:
        pages = self._pages(look)
        page = pages[min(self._page, len(pages) - 1)]
        if self._pictured(look):
            return art.centred(look, page)
        board, area = widgets.board(look, self.title, self._columns(look), len(pages[0]))
        text = (label(area.x, y, row, look.dark.text) for y, row in enumerate(page, area.y))
        return *tucked_behind(look, board), board, *text, *table_below(look, area.y + len(page) + 1)

    def scroll(self, by: int) -> None:
        turned, self._notches = divmod(self._notches + by + _NOTCHES, 2 * _NOTCHES)
        self._notches -= _NOTCHES
        self._page = max(0, min(self._page + turned, len(self._pages(self.display.look)) - 1))

    @on(ANY_KEY)
    def _back(self, key: KeyPress) -> None:
        self.close(None)

    @on(" ", "enter", "right", "down", "pagedown")
    def _forward(self, key: KeyPress) -> None:
        self._page += 1
        if self._page >= len(self._pages(self.display.look)):
            self.close(None)

    @on("left", "up", "pageup")
    def _backward(self, key: KeyPress) -> None:
        self._page = max(0, self._page - 1)
