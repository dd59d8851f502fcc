"""The console's state and keys. Only turning to a page waits for the database."""

import asyncio
import time
from collections.abc import Callable
from functools import partial

from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition, Filter
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.widgets import TextArea

from carddoor.bus.wakeup import Wakeup
from carddoor.domain.accounts import accounts
from carddoor.domain.site import Site
from carddoor.errors import Refusal
from carddoor.plaintext import printable
from cardsysop.console import acts, pages, view
from cardsysop.console.acts import Act
from cardsysop.console.pages import TABS, ConsolePage, ConsolePanel, Entry, PageContents

REFRESH = 1.0  # seconds
STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "home": -(10**6), "end": 10**6}
FIND = Act("/", "find", ("Whose history?",), lambda *_: "")


class OpenPage:
    """A page, what was last read for it, and the line that is chosen on it."""

    def __init__(self, page: ConsolePage) -> None:
        self.page, self.contents = page, PageContents(ConsolePanel(page.title, if_empty="Reading…"))
        self.chosen, self.due = 0, 0.0
        self.is_pinned = False  # Until a line is chosen, the choice stays on whatever is first.

    @property
    def entry(self) -> Entry | None:
        entries = self.contents.main.entries
        return entries[self.chosen] if entries else None

    def move(self, step: int) -> None:
        self.chosen = max(0, min(self.chosen + step, len(self.contents.main.entries) - 1))
        self.is_pinned = self.chosen > 0

    def show(self, contents: PageContents) -> None:
        """Keeps a chosen line chosen while the list changes around it."""
        keys = [entry.key for entry in contents.main.entries]
        if self.is_pinned and self.entry and self.entry.key in keys:
            self.chosen = keys.index(self.entry.key)
        self.contents, self.due = contents, time.monotonic() + self.page.every - REFRESH
        self.move(0)


class ConsoleApplication:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._tabs = [OpenPage(page) for page in TABS]
        self._tab = self._place = self._tabs[0]  # They differ while a player's history is up.
        self._heading, contents = self._read(self._place.page)
        self._place.show(contents)
        self._act: Act | None = None
        self._answers: list[str] = []
        self._status = ("", "")
        self._wanted = Wakeup()
        self._asking = Condition(lambda: self._act is not None)
        self._field = TextArea(
            multiline=False, wrap_lines=False, prompt=self._question, accept_handler=self._accept
        )
        self._screen = Window(FormattedTextControl(self._draw, focusable=True, show_cursor=False))
        rows = [
            self._screen,
            ConditionalContainer(
                Window(FormattedTextControl(lambda: [self._status]), height=1), ~self._asking
            ),
            ConditionalContainer(self._field, self._asking),
            Window(FormattedTextControl(self._draw_keys), height=2),
        ]
        self._application: Application[None] = Application(
            Layout(HSplit(rows), self._screen),
            view.STYLE,
            key_bindings=self._keys(),
            full_screen=True,
        )
        self._application.ttimeoutlen = 0.05  # so that Esc answers at once

    def run(self) -> None:
        def start() -> None:
            self._application.create_background_task(self._keep_reading())

        self._application.run(pre_run=start)

    # Drawing

    def _draw(self) -> StyleAndTextTuples:
        (rows, columns), place = self._application.output.get_size(), self._place
        lines = view.top(self._heading, self._tab.page, columns)
        lines += view.body(place.contents, place.chosen, columns, max(3, rows - 5))
        return [part for line in lines for part in (*line, ("", "\n"))][:-1]  # type: ignore[return-value]

    def _draw_keys(self) -> StyleAndTextTuples:
        if self._act:
            return [*view.keys([("Enter", "do it"), ("Esc", "cancel")])]
        entry = self._place.entry
        first = [act[:2] for act in acts.on_entry(entry)]
        if self._place is not self._tab:
            first.append(("Esc", "back"))
        elif entry and entry.account_id:
            first.insert(0, ("Enter", "history"))
        second = [("↑↓", "choose"), *(act[:2] for act in (FIND, *acts.on_board(self._heading)))]
        return [*view.keys(first), ("", "\n"), *view.keys([*second, ("Q", "quit")])]

    def _question(self) -> StyleAndTextTuples:
        words = self._act.questions[len(self._answers)] if self._act else ""
        return [("class:key", f" {printable(words)} ")]

    # Keys

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()

        def bind(names: str, action: Callable[[], None], when: Filter = ~self._asking) -> None:
            for name in names.split():
                keys.add(name, filter=when, eager=True)(lambda _: action())

        for name, step in STEPS.items():
            bind(name, lambda step=step: self._place.move(step))  # type: ignore[misc]
        for number in range(len(TABS)):
            bind(str(number + 1), partial(self._turn_to, number))
        bind("tab right", lambda: self._turn_to(self._tabs.index(self._tab) + 1))
        bind("s-tab left", lambda: self._turn_to(self._tabs.index(self._tab) - 1))
        bind("escape", lambda: self._go(self._tab))
        bind("enter", self._open_history)
        bind("q Q c-c c-d", lambda: self._application.exit())
        bind("escape c-c", lambda: self._ask(None), when=self._asking)
        keys.add("<any>", filter=~self._asking)(self._begin_act)
        return keys

    def _turn_to(self, number: int) -> None:
        self._tab = self._tabs[number % len(TABS)]
        self._go(self._tab)

    def _open_history(self) -> None:
        if (entry := self._place.entry) and entry.account_id and self._place is self._tab:
            self._go(OpenPage(pages.of_player(entry.account_id)))

    def _go(self, place: OpenPage) -> None:
        """A quick page is read at once, so that keys typed ahead act on what is there now."""
        self._place, self._status = place, ("", "")
        if place.page.every > REFRESH:
            return self._wanted.set()
        try:
            self._heading, contents = self._read(place.page)
        except Refusal as refusal:
            return self._complain(refusal)
        return place.show(contents)

    def _begin_act(self, event: KeyPressEvent) -> None:
        offered = (FIND, *acts.on_entry(self._place.entry), *acts.on_board(self._heading))
        if act := next((act for act in offered if act.key == event.data.upper()), None):
            self._ask(act)

    def _ask(self, act: Act | None) -> None:
        self._act, self._answers, self._status, self._field.text = act, [], ("", ""), ""
        self._application.layout.focus(self._field if act else self._screen)

    def _accept(self, buffer: Buffer) -> bool:
        act, answers = self._act, [*self._answers, buffer.text]
        if act and len(answers) < len(act.questions):
            self._answers = answers
            return False
        self._ask(None)
        if act is FIND:
            self._find(*answers)
        elif act:
            self._application.create_background_task(self._carry_out(act, answers))
        return False

    # The database

    def _find(self, handle: str) -> None:
        try:
            with self._site.reading() as tx:
                account_id = accounts.require(tx, handle).id
        except Refusal as refusal:
            return self._complain(refusal)
        return self._go(OpenPage(pages.of_player(account_id)))

    async def _carry_out(self, act: Act, answers: list[str]) -> None:
        try:
            done = await asyncio.to_thread(self._site.write, act.do, *answers)
            self._status = ("class:title", f" {printable(done)}")
        except Refusal as refusal:
            self._complain(refusal)
        self._wanted.set()

    def _complain(self, refusal: Refusal) -> None:
        self._status = ("class:trouble", f" {printable(str(refusal))}")

    def _read(self, page: ConsolePage | None) -> tuple[pages.Heading, PageContents]:
        with self._site.reading() as tx:
            return pages.heading(tx), page.read(tx) if page else self._place.contents

    async def _keep_reading(self) -> None:
        while True:
            await self._wanted.wait(REFRESH)
            place = self._place
            page = place.page if time.monotonic() >= place.due else None
            try:
                self._heading, contents = await asyncio.to_thread(self._read, page)
                if page:
                    place.show(contents)
            except Refusal as refusal:
                self._complain(refusal)
            self._application.invalidate()
