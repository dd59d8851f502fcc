"""Gives the front page its key bar, and handles its keys."""

from collections.abc import Iterable

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.app.front_page import FrontPage
from carddoor.app.requests import Choice
from carddoor.plaintext import width
from carddoor.reports.columns import shorten
from carddoor.sdk import Area, widgets
from carddoor.sdk.look import Look, Pens
from carddoor.sdk.widgets import Hint
from carddoor.terminal.cells import Cells, Patch
from carddoor.terminal.input.keys import CLICK
from carddoor.terminal.screen import ANY_KEY, on
from carddoor.ui.screen.front.drawing import FrontDrawing
from carddoor.ui.screen.page import Display, Page

BANNER_ROWS = 7  # Taller art is shown by itself first.

_STEPS = {Keys.Left: (-1, 0), Keys.Right: (1, 0), Keys.Up: (0, -1), Keys.Down: (0, 1)}
_ALIASES = {"V": "S", "?": "H", "1": "T", "2": "B"}
_ON_THE_BAR = "JDUPSHWCOGLNA"  # The key bar takes as many of these as it has room for.
_ON_A_FIRST_BAR = "JLHO"


class FrontScreen(Page[Choice | None]):
    def __init__(self, display: Display, page: FrontPage, banner: tuple[Cells, ...]) -> None:
        super().__init__(display)
        self._banner = banner
        self._cursor: int | None = None  # It starts nowhere, so that a held Enter deals nothing.
        self._adopt(page)

    def _adopt(self, page: FrontPage) -> None:
        self._page, self._overviews, self._heard = page, self.session.overviews, self._news()
        self._by_key = {page.full_menu.key: page.full_menu} | page.by_key()
        self.onward_keys = {each.key for each in page.commands if not each.takes_text}
        self._drawn_for: tuple[Look, int] | None = None

    def _news(self) -> set[str]:
        return {banner.text for banner in self.session.banners if banner.urgent}

    async def _catch_up(self) -> None:
        """Midnight and the sysop's changes renew the overviews, and a turn comes as a banner."""
        if self.session.overviews is not self._overviews or self._news() - self._heard:
            self._cursor = None
            self._adopt(await self._page.afresh())
            self.session.on_change(can_wait=True)

    async def show(self) -> Choice | None:
        viewers = self._page.common.viewers
        viewers[self.session.call_id] = self._catch_up
        try:
            return await super().show()
        finally:
            del viewers[self.session.call_id]

    def ground(self, look: Look) -> Pens:
        return look.night

    def _drawing(self, look: Look) -> FrontDrawing:
        page = self._page
        if self._drawn_for != (look, page.common.edition):
            self._drawn_for = look, page.common.edition
            self._drawn = FrontDrawing(look, page, self._banner, self.whereabouts())
            if self._cursor is not None and self._cursor >= len(self._drawn.spots):
                self._cursor = None
        return self._drawn

    def heading(self, look: Look) -> Iterable[Patch]:
        board = shorten(self.session.settings.board_name, 20)
        return widgets.title_bar(look, board, "", self.whereabouts()) if look.compact else ()

    def body(self, look: Look) -> Iterable[Patch]:
        drawing = self._drawing(look)
        lit = () if self._cursor is None else (drawing.spots[self._cursor].lit,)
        return *drawing.patches, *lit

    def keys_on_show(self, look: Look) -> Iterable[Patch]:
        page, gap = self._page, 2 + (look.columns > 100)
        first = (
            [Hint("Enter", "play")] if page.first_hand else [Hint("Tab", "next")] * bool(page.next)
        )
        last = [Hint(page.full_menu.key, "full menu"), Hint("Q", "goodbye")]
        # A compact bar has two rows, and may waste the end of the first.
        room = look.columns * 2 - 12 if look.compact else look.columns
        room -= sum(len(hint.name + hint.does) + 1 + gap for hint in (*first, *last))
        for key in _ON_A_FIRST_BAR if page.first_hand else _ON_THE_BAR:
            if choice := self._by_key.get(key):
                if (room := room - width(choice.label) - 2 - gap) < -1:
                    break
                first.append(Hint(key, choice.label.lower()))
        return widgets.key_bar(look, (*first, *last))

    @on(ANY_KEY)
    def _letter(self, key: KeyPress) -> None:
        letter = key.data.upper() if key.key == key.data else ""
        if choice := self._by_key.get(letter) or self._by_key.get(_ALIASES.get(letter, "")):
            self.close(choice)
        else:
            self.unknown_key(key)

    @on(*_STEPS)
    def _step(self, key: KeyPress) -> None:
        """Go to the nearest thing that lies that way."""
        places = [Area(*spot.lit.place) for spot in self._drawing(self.display.look).spots]
        if self._cursor is None:
            self._cursor = 0 if places else None
            return
        here, (right, down) = places[self._cursor], _STEPS[Keys(key.key)]
        onward = [
            (abs(there.y - here.y), abs(there.x - here.x), at)
            for at, there in enumerate(places)
            if (there.y - here.y) * down > 0
            or (there.x - here.x) * right >= min(here.columns, there.columns)
        ]
        self._cursor = min(onward)[-1] if onward else self._cursor

    @on("enter", " ")
    def _choose(self, key: KeyPress) -> None:
        if self._cursor is not None:
            self.close(self._drawn.spots[self._cursor].choice)
        elif self._page.first_hand and key.key != " ":
            self.close(self._page.next)
        else:
            self.say("Press a letter, or move with the arrows.")

    @on("c-i", "+")
    def _next(self, key: KeyPress) -> None:
        if choice := self._page.next:
            self.close(choice)
        else:
            self.say("All is done for today. P practises.")

    @on(CLICK)
    def _click(self, key: KeyPress) -> None:
        self.close(self._drawn.choices[int(key.data)])

    @on("x", "escape")
    def _nowhere_to_go_back_to(self, key: KeyPress) -> None:
        self.say("This is the menu. Q says goodbye.")  # One X too many must not end the call.

    @on("q")
    def _goodbye(self, key: KeyPress) -> None:
        self.close(None)
