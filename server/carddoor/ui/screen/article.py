"""Pictured pages, or plain paragraphs where there is no room for pictures."""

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

_COMPACT_PAGE = 14


class ArticlePage(Page[None]):
    def __init__(self, display: Display, article: Article, rows: tuple[Cells, ...]) -> None:
        super().__init__(display)
        self.title, self._paragraphs = article.title, article.paragraphs
        self._rows, self._page = rows, 0

    def _pages(self, look: Look) -> Sequence[Sequence[str]]:
        rows, size = self._rows, art.PAGE
        if look.compact or not rows:
            wrapped = (widgets.wrapped(each, look.columns - 2) for each in self._paragraphs)
            rows, size = tuple(row for each in wrapped for row in (*each, ""))[:-1], _COMPACT_PAGE
        return [rows[top : top + size] for top in range(0, len(rows), size)] or [()]

    def ground(self, look: Look) -> Pens:
        return look.dark if look.compact else look.night

    def heading(self, look: Look) -> Iterable[Patch]:
        return super().heading(look) if look.compact or not self._rows else ()

    def keys_on_show(self, look: Look) -> Iterable[Patch]:
        onward = "next page" if self._page < len(self._pages(look)) - 1 else "done"
        return widgets.key_bar(look, (Hint("Space", onward), Hint("←", "page back"), BACK))

    def body(self, look: Look) -> Iterable[Patch]:
        pages = self._pages(look)
        page = pages[min(self._page, len(pages) - 1)]
        if look.compact or not self._rows:
            return [label(1, y, row, self.ground(look).text) for y, row in enumerate(page, 2)]
        return art.drawn(page)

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
