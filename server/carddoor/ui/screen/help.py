"""Help: a game's pictured pages, or plain paragraphs where there is no room for pictures."""

from collections.abc import Iterable, Sequence
from functools import partial

from prompt_toolkit.key_binding import KeyPress

from carddoor.app import manual
from carddoor.games.catalog import GAMES
from carddoor.sdk import AnySpec, widgets
from carddoor.sdk.look import Look, Pens
from carddoor.sdk.widgets import BACK, Hint
from carddoor.terminal.cells import Cells, Patch, label
from carddoor.terminal.screen import ANY_KEY, on
from carddoor.ui.screen import art
from carddoor.ui.screen.choices import Choice, Choices
from carddoor.ui.screen.page import Page, Room

_COMPACT_PAGE = 14


async def show_help(room: Room, game: AnySpec) -> None:
    picture = await room.session.services.picture(f"HELP-{game.key.upper()}", "HELP")
    rows = art.rows_of(picture) if picture else ()
    await room.show(_Pages(room, f"{game.title} help", game.help, rows))


class _Pages(Page[None]):
    def __init__(
        self, room: Room, title: str, paragraphs: Sequence[str], rows: tuple[Cells, ...] = ()
    ) -> None:
        super().__init__(room)
        self.title, self._paragraphs, self._rows, self._page = title, paragraphs, rows, 0

    def _pages(self, look: Look) -> Sequence[Sequence[str]]:
        rows, size = self._rows, art.PAGE
        if look.compact or not rows:
            wrapped = (widgets.wrapped(each, look.columns - 2) for each in self._paragraphs)
            rows, size = tuple(row for each in wrapped for row in (*each, ""))[:-1], _COMPACT_PAGE
        return [rows[top : top + size] for top in range(0, len(rows), size)] or [()]

    def ground(self, look: Look) -> Pens:
        return look.dark if look.compact else look.night

    def heading(self, look: Look) -> Iterable[Patch]:
        return super().heading(look) if look.compact else ()

    def keys_on_show(self, look: Look) -> Iterable[Patch]:
        onward = "next page" if self._page < len(self._pages(look)) - 1 else "done"
        return widgets.key_bar(look, (Hint("Space", onward), Hint("←", "page back"), BACK))

    def body(self, look: Look) -> Iterable[Patch]:
        pages = self._pages(look)
        page = pages[min(self._page, len(pages) - 1)]
        if look.compact or not self._rows:
            return [label(1, y, row, look.dark.text) for y, row in enumerate(page, 2)]
        return art.drawn(page)

    @on(ANY_KEY)
    def _back(self, key: KeyPress) -> None:
        self.close(None)

    @on(" ", "enter", "right", "down", "pagedown")
    def _forward(self, key: KeyPress) -> None:
        self._page += 1
        if self._page >= len(self._pages(self.room.look)):
            self.close(None)

    @on("left", "up", "pageup")
    def _backward(self, key: KeyPress) -> None:
        self._page = max(0, self._page - 1)


class BoardHelp(Choices[None]):
    title, caption = "Help", "How the board works"
    columns = 70

    def choices(self) -> Sequence[Choice]:
        games = [
            Choice(
                game.title[0], f"How to play {game.title}", "", partial(show_help, self.room, game)
            )
            for game in GAMES.values()
        ]
        if self.room.look.compact:
            self.intro = manual.BOARD[:1]
            return [*games, Choice("M", "More about the board", "", self._more)]
        self.intro = [part for paragraph in manual.BOARD for part in (paragraph, "")][:-1]
        return games

    async def _more(self) -> None:
        await self.room.show(_Pages(self.room, self.title, manual.BOARD[1:]))
