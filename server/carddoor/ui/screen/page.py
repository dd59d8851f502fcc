"""What every screen has: a title, a body, a word for the player, and its keys on show."""

import asyncio
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from carddoor.app.session import Session
from carddoor.errors import Refusal
from carddoor.sdk import widgets
from carddoor.sdk.look import Look, Pens
from carddoor.sdk.widgets import Hint, Note, Tone
from carddoor.terminal.cells import Frame, Patch
from carddoor.terminal.screen import Screen
from carddoor.terminal.stage import Stage
from carddoor.ui.screen.themes import Taste, look_for

Result = TypeVar("Result")

_WAITING = (Note("One moment…"),)


class Display:
    """A session on a stage."""

    def __init__(self, session: Session, stage: Stage) -> None:
        self.session, self.stage = session, stage
        self.next_note: Note | None = None  # for whatever page is shown next
        self._looked_up: tuple[object, ...] = ()

    @property
    def look(self) -> Look:
        session = self.session
        depends_on = (
            session.connection.profile,
            self.stage.size,
            Taste(four_colour=session.preferences.four_colour),
        )
        if depends_on != self._looked_up:  # hashing the theme at every key would show
            self._look, self._looked_up = look_for(session.settings.theme, *depends_on), depends_on
        return self._look


class Page(Screen[Result]):
    title = ""
    hints: tuple[Hint, ...] = (widgets.BACK,)

    def __init__(self, display: Display) -> None:
        self.display, self.session = display, display.session
        self.note: Note | None = None  # lasts until the next key

    async def show(self) -> Result:
        """Until a key closes the page. It can then be shown again."""
        display = self.display
        self.note, display.next_note = display.next_note or self.note, None
        return await display.stage.show(self)

    @contextmanager
    def refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.refuse(str(refusal))

    @abstractmethod
    def body(self, look: Look) -> Iterable[Patch]: ...

    def ground(self, look: Look) -> Pens:
        return look.dark if look.compact else look.felt

    def notes(self) -> tuple[Note, ...]:
        return (self.note,) if self.note else ()

    def heading(self, look: Look) -> Iterable[Patch]:
        return (widgets.title_bar(look, self.title.upper(), self.subtitle(), self.whereabouts()),)

    def keys_on_show(self, look: Look) -> Iterable[Patch]:
        return widgets.key_bar(look, self.hints)

    def shows_talk(self, look: Look) -> bool:
        return False

    def subtitle(self) -> str:
        return ""

    def whereabouts(self) -> str:
        session = self.session
        return (
            f"{session.name[:20]} · node {session.own_node}"
            if not session.is_newcomer
            else f"node {session.own_node}"
        )

    def draw(self) -> Frame:
        look = self.display.look
        notes = _WAITING if self.display.stage.is_slow else self.notes()
        if banners := self.session.banners:
            notes = (
                *(Note(each.text, "heading" if each.urgent else "news") for each in banners),
                *notes,
            )
        frame = [*self.surround(look), *self.body(look)]
        return [*frame, *widgets.footer(look, self.ground(look), notes)] if notes else frame

    def surround(self, look: Look) -> Iterable[Patch]:
        return (
            widgets.backdrop(look, self.ground(look)),
            *self.heading(look),
            *self.keys_on_show(look),
        )

    def say(self, text: str, tone: Tone = "plain") -> None:
        self.note = Note(text, tone)

    def refuse(self, reason: str) -> None:
        self.say(reason, "warning")

    def before_key(self) -> None:
        self.note = None
        self.session.dismiss_banners()

    def animate(self, step: Callable[[], float | None], delay: float) -> None:
        """Call `step` and repaint, after each delay that it returns. Keys never wait for it."""

        def tick() -> None:
            if self.display.stage.screen is self:
                if again := step():
                    self.animate(step, again)
                self.display.stage.invalidate()

        asyncio.get_running_loop().call_later(delay, tick)
