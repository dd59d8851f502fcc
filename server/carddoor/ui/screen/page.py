"""Every page has a title, a body, notes for the player and a bar of keys."""

import asyncio
from abc import abstractmethod
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import Any, TypeVar

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.app.caller import Diverted
from carddoor.app.session import ACCEPT, Session
from carddoor.errors import shown_by
from carddoor.sdk import Effect, widgets
from carddoor.sdk.look import Look, Pens
from carddoor.sdk.widgets import NOTE_ROWS, Hint, Note, Tone
from carddoor.terminal.cells import Frame, Patch
from carddoor.terminal.input.keys import CLICK
from carddoor.terminal.screen import ANY_KEY, Screen, on
from carddoor.terminal.stage import Stage
from carddoor.ui.screen.parts import side
from carddoor.ui.screen.parts.scenery import scenery
from carddoor.ui.screen.parts.side import Block
from carddoor.ui.screen.themes import Taste, look_for

Result = TypeVar("Result")

_WAITING = (Note("One moment…"),)
_ACCEPTED: Any = object()
_ASKING = 0.1  # frames


class Display:
    """Joins a session to the stage that its pages are shown on."""

    def __init__(self, session: Session, stage: Stage) -> None:
        self.session, self.stage = session, stage
        self.next_note: Note | None = None  # for whatever page is shown next
        self._looked_up: tuple[object, ...] = ()
        # A feature can set this, to have blocks of its own at the foot of every side panel.
        self.common_blocks: Callable[[], tuple[Block, ...]] = tuple

    @property
    def look(self) -> Look:
        return self.look_with(NOTE_ROWS)

    def look_with(self, note_rows: int) -> Look:
        session, own = self.session, self.session.preferences
        depends_on = (session.connection.profile, self.stage.size, own, note_rows)
        if depends_on != self._looked_up:  # hashing the theme at every key would show
            taste, self._looked_up = Taste(own.theme, own.card_back, own.four_colour), depends_on
            self._look = look_for(session.settings.theme, *depends_on[:2], taste, note_rows)
        return self._look

    def play(self, effect: Callable[[], Effect]) -> None:
        """Plays an effect, unless it is unwanted, keys are waiting or the server is crowded."""
        session, frames = self.session, self.session.services.effect_frames
        if debt := frames.spend(0):
            # Asking costs a little, so that a full server has none rather than one move in twenty.
            frames.spend(_ASKING if debt < 1 else 0)
        elif session.preferences.effects and not session.connection.keys:
            frames.spend(len(set(shown := effect())))
            self.stage.play(shown)


class Page(Screen[Result]):
    title = ""
    is_table = False  # It draws on felt within `look.area`, and has the side panel.
    shows_circle = False  # it shows the talk of a match itself, so that needs no banner
    hints: tuple[Hint, ...] = (widgets.BACK,)

    def __init__(self, display: Display) -> None:
        self.display, self.session = display, display.session
        self.note: Note | None = None  # lasts until the next key

    async def show(self) -> Result:
        """Shows the page until a key closes it. It can then be shown again."""
        display = self.display
        self.note, display.next_note = display.next_note or self.note, None
        while (result := await display.stage.show(self)) is _ACCEPTED:
            with self.refusals():
                if offer := self.session.offer:
                    raise Diverted(await offer(self.session))
        return result

    def refusals(self) -> AbstractContextManager[None]:
        return shown_by(self.refuse)

    @abstractmethod
    def body(self, look: Look) -> Iterable[Patch]: ...

    def ground(self, look: Look) -> Pens:
        return look.dark if look.compact and not self.is_table else look.felt

    def notes(self) -> tuple[Note, ...]:
        return (self.note,) if self.note else ()

    def heading(self, look: Look) -> Iterable[Patch]:
        return widgets.title_bar(look, self.title.upper(), self.subtitle(), self.whereabouts())

    def keys_on_show(self, look: Look) -> Iterable[Patch]:
        return widgets.key_bar(look, self.hints)

    def subtitle(self) -> str:
        return ""

    def whereabouts(self) -> str:
        """Names the caller. Only one who came through a BBS has a node that they know of."""
        session = self.session
        name = "" if session.is_newcomer else session.name[:20]
        node = session.caller.origin.bbs_node
        return f"{name} · node {node}".strip(" ·") if node else name

    def blocks(self, look: Look) -> tuple[Block, ...]:
        """Gives the side panel's blocks. With no panel, only each one's `brief` is shown."""
        return ()

    def draw(self) -> Frame:
        look = self.display.look
        notes, blocks = _WAITING if self.display.stage.is_slow else self.notes(), self.blocks(look)
        if banners := self.session.show_banners():
            urgent = (Note(each.text, "heading" if each.urgent else "news") for each in banners)
            notes = (*urgent, *notes)
        beside = self.is_table and look.side
        if blocks and not beside:
            notes = (*(Note(each.brief, "aside") for each in blocks[::-1] if each.brief), *notes)
        columns = look.area.columns if beside else look.columns
        rows = widgets.note_rows(notes, columns) if notes else ()
        if len(rows) > NOTE_ROWS:  # the page makes room, so that nothing is covered
            look = self.display.look_with(len(rows))
        frame = [*self.surround(look), *self.body(look)]
        if beside:
            frame += side.panel(look, blocks + self.display.common_blocks())
        return [*frame, *widgets.footer(look, self.ground(look), rows, columns)] if rows else frame

    def surround(self, look: Look) -> Iterable[Patch]:
        ground = self.ground(look)
        around = scenery(look) if ground is look.felt and not self.is_table else ()
        return (
            widgets.backdrop(look, ground),
            *around,
            *self.heading(look),
            *self.keys_on_show(look),
        )

    @on(ANY_KEY)
    def unknown_key(self, key: KeyPress) -> None:
        """No key is met with silence. A click on nothing is not a key."""
        if key.key == ACCEPT and self.session.offer:
            self.close(_ACCEPTED)
        elif key.key not in (Keys.Ignore, CLICK):
            name = f"“{key.data}”" if key.key == key.data and key.data.strip() else "That key"
            self.refuse(f"{name} does nothing here.")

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


class EmptyPage(Page[None]):
    """Banners are shown on this while a caller waits for their first page."""

    def __init__(self, display: Display) -> None:
        super().__init__(display)
        self.hints = () if self.session.caller.web_address else (Hint("Ctrl-C", "hang up"),)

    def body(self, look: Look) -> Iterable[Patch]:
        return ()
