"""Implements the UI port on the full screen."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from carddoor.app.front_page import FrontPage
from carddoor.app.play.seat import Seat
from carddoor.app.port import UI, ScoresUI, TableUI
from carddoor.app.requests import (
    Article,
    Choice,
    Clipping,
    HandleQuestion,
    Instead,
    Menu,
    MissedDays,
    Question,
    Replay,
)
from carddoor.app.session import Session
from carddoor.sdk.widgets import Note
from carddoor.terminal.cells import Cells
from carddoor.terminal.stage import Stage
from carddoor.ui.screen import art, calendar, prompt
from carddoor.ui.screen.article import ArticlePage
from carddoor.ui.screen.choices import MenuPage
from carddoor.ui.screen.clipping import ClippingPage
from carddoor.ui.screen.front.page import BANNER_ROWS, FrontScreen
from carddoor.ui.screen.page import Display, EmptyPage
from carddoor.ui.screen.replay import ReplayPage
from carddoor.ui.screen.scores import ScoresPage
from carddoor.ui.screen.table import TablePage


@contextmanager
def screen_ui(session: Session) -> Iterator[UI]:
    with Stage(session.connection) as stage:
        before, session.on_change = session.on_change, stage.invalidate
        try:
            display = Display(session, stage)
            yield ScreenUI(display)
            if display.next_note:  # no page is left to show it
                session.parting = display.next_note.text
        finally:
            session.on_change = before


class ScreenUI(UI):
    is_text = False

    def __init__(self, display: Display) -> None:
        super().__init__(display.session, display)
        self._display = display
        self._banner: tuple[Cells, ...] | None = None  # over the main menu

    def say(self, text: str) -> None:
        self._display.next_note = Note(text)

    def refuse(self, reason: str) -> None:
        self._display.next_note = Note(reason, "warning")

    async def greet(self, briefly: bool) -> None:
        if briefly:  # nothing is drawn unless the first page is slow to come
            self._display.stage.screen = EmptyPage(self._display)
        else:
            await art.show_opening(self._display)

    async def main_menu(self, page: FrontPage) -> Choice | None:
        if self._banner is None:
            self._banner = await art.banner(self._display, "MAIN", BANNER_ROWS)
        return await FrontScreen(self._display, page, self._banner).show()

    async def choose(self, menu: Menu, last: Choice | None = None) -> Choice | None:
        return await MenuPage(self._display, menu, last).show()

    async def ask(self, question: Question) -> str | None:
        return await prompt.ask(self._display, question)

    async def ask_handle(self, question: HandleQuestion) -> str | Instead:
        return await prompt.ask_handle(self._display, question)

    async def show(self, article: Article) -> None:
        await ArticlePage(self._display, article, await art.load(self.session, *article.art)).show()

    async def clipping(self, clipping: Clipping) -> None:
        await ClippingPage(self._display, clipping).show()

    async def pick_day(self, missed: MissedDays) -> date | None:
        return await calendar.pick_missed_day(self._display, missed)

    @contextmanager
    def table(self, seat: Seat) -> Iterator[TableUI]:
        yield TablePage(self._display, seat)

    def scores(self, at_a_glance: bool) -> ScoresUI:
        return ScoresPage(self._display)

    async def replay(self, request: Replay) -> int | None:
        return await ReplayPage(self._display, request).go_over()
