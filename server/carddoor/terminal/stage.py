"""The stage: shows one screen at a time to a caller, feeds it keys, and paints once a packet."""

import asyncio
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.errors import Refusal
from carddoor.terminal.application import application
from carddoor.terminal.cells import Frame, Patch, clicked, fill, label, pen
from carddoor.terminal.colours import BLACK, WHITE
from carddoor.terminal.connection import HANG_UP_KEYS, Connection, HangUp
from carddoor.terminal.dialect import dialect_for
from carddoor.terminal.dragging import Drag, carried
from carddoor.terminal.input import pastes
from carddoor.terminal.input.keyboard import Keyboard
from carddoor.terminal.input.keys import PASTE, RELEASE, WHEEL, Burst, MouseReport
from carddoor.terminal.input.mouse import Mouse
from carddoor.terminal.overlay import Overlay
from carddoor.terminal.painter import Painter
from carddoor.terminal.profile import COMPACT, LARGEST, Size
from carddoor.terminal.repaints import repaints_of
from carddoor.terminal.screen import Screen

Result = TypeVar("Result")

KEYS_A_TURN = 16  # then other callers get theirs

_LEAVE_KEYS = ("x", "X", "q", "Q", Keys.Escape)


class Stage:
    """Shows screens to one caller. Leaving its `with` block puts the terminal back as it was."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._loop = asyncio.get_running_loop()
        self._app = application()
        self._dialect = dialect_for(connection.profile)
        self.screen: Screen[Any] | None = None
        self._frame: Frame = []
        self._overlay = Overlay()
        self._keyboard = Keyboard()
        self._mouse = Mouse()
        self._burst = ""  # the keys still to be pressed, of several that arrived at once
        self._is_burst_judged = False  # by the screen that is up
        self._typing = False  # then the mouse is left to the terminal, to select and to paste
        self._listening: asyncio.Future[None] | None = None  # pending while keys are wanted
        self._turn: asyncio.Handle | None = None
        self._repaints = repaints_of(self._loop)
        self._redraw: asyncio.Handle | None = None
        self._redrawn_at = 0.0
        self._slow_timer: asyncio.Handle | None = None
        self.is_slow = False
        self._fit()

    def __enter__(self) -> "Stage":
        self._connection.on_keys, self._connection.on_resize = self._keys_arrived, self.redraw
        self._connection.write(self._dialect.enter)
        self._expect_a_screen()
        return self

    def __exit__(self, *exception: object) -> None:
        self._connection.stop_listening()
        self._repaints.withdraw(self)
        self._overlay.stop()
        self.screen = None  # it refers back to the stage, and a cycle would wait for the collector
        for handle in (self._turn, self._redraw, self._slow_timer):
            if handle:
                handle.cancel()
        self._connection.write(self._dialect.leave)

    @contextmanager
    def set_aside(self) -> Iterator[None]:
        """Gives the terminal back for a while, so that plain lines can scroll on it."""
        self.__exit__()
        self._turn = self._redraw = None
        self.is_slow = self._typing = False
        try:
            yield
        finally:
            self._fit()
            self.__enter__()

    async def show(self, screen: Screen[Result]) -> Result:
        """Runs a screen until a key closes it. It stays up, and keys wait, until the next one."""
        if screen is not self.screen:
            # A click that was aimed at one screen means nothing to the next.
            self.screen, self._frame, self._is_burst_judged = screen, [], False
            self._mouse.change_screen()
            self._overlay.stop()
        if self._slow_timer:
            self._slow_timer.cancel()
        self.is_slow = screen.closed = False
        await self._connection.pace()
        if self._dialect.profile != self._connection.profile:
            self.redraw()
        self._listening = self._loop.create_future()
        self._keys_arrived()
        await self._listening
        self._expect_a_screen()
        return screen.result

    def invalidate(self, can_wait: bool = False) -> None:
        """Asks for a paint after a change that no key caused. Several requests make one."""
        self._repaints.ask(self, self._paint_between_keys, can_wait)

    def play(self, effect: Sequence[tuple[Patch, ...]]) -> None:
        """Lay an effect's frames over the screen. Any key ends it, and a slow line gets none."""
        connection = self._connection
        if not (connection.is_slow or self._redraw):
            budget = connection.pacing.effect_bytes * self.size.columns * self.size.rows
            self._overlay.start(effect, budget, self._paint_overlay)

    @property
    def drag(self) -> Drag | None:
        """Gives the drag that is under way. A slow line is spared the sight of it."""
        drag = self._mouse.drag
        return drag if drag and not self._connection.is_slow else None

    def _as_shown(self) -> Frame:
        frame = carried(self._frame, drag) if (drag := self.drag) else self._frame
        return [*frame, *self._overlay.patches]

    def _paint_overlay(self) -> int:
        if self._redraw or not self._frame:
            return 0
        if output := self._painter.paint(self._as_shown()):
            self._connection.write(self._dialect.all_at_once(output))
        return len(output)

    def redraw(self) -> None:
        """Start again from a blank screen, at the present size and profile."""
        if self._redraw is None:
            when = self._redrawn_at + self._connection.pacing.redraw_gap
            self._redraw = self._loop.call_at(when, self._redraw_now)

    def _redraw_now(self) -> None:
        self._redraw, self._redrawn_at = None, self._loop.time()
        if self._dialect.profile != self._connection.profile:
            before, self._dialect = self._dialect, dialect_for(self._connection.profile)
            if before.enter != self._dialect.enter:
                self._connection.write(before.leave + self._dialect.enter)
                self._typing = False
        self._fit()
        self._paint_between_keys()

    def _fit(self) -> None:
        window = self._connection.size
        self._overlay.stop()
        self._cramped = window.columns < COMPACT.columns or window.rows < COMPACT.rows
        self.size = COMPACT if self._cramped else window.within(LARGEST)
        self._painter = Painter(self._dialect, window, window if self._cramped else self.size)

    def _expect_a_screen(self) -> None:
        self._slow_timer = self._loop.call_later(self._connection.pacing.slow, self._admit_slowness)

    def _admit_slowness(self) -> None:
        self.is_slow = True
        self._paint_between_keys()

    def _keys_arrived(self) -> None:
        if self._turn is None:
            self._take_turn()

    def _take_turn(self) -> None:
        self._turn = None
        screen, listening, keys = self.screen, self._listening, self._connection.keys
        if screen is None or listening is None or listening.done():
            return
        try:
            for _ in range(KEYS_A_TURN):
                if not keys:
                    break
                if key := self._next_key(screen):
                    self._press(screen, key)
                if screen.closed:
                    listening.set_result(None)
                    return
            self._paint(screen)
            if timer := self._connection.key_timer:
                timer.answered()  # even if nothing changed
        except Exception as error:
            # This is the network's callback. The fault belongs to this caller's own task.
            listening.set_exception(error)
            return
        if keys:
            self._turn = self._loop.call_soon(self._take_turn)

    def _next_key(self, screen: Screen[Any]) -> KeyPress | None:
        """Takes what is first in the queue, and returns the key that it means to this screen."""
        keys = self._connection.keys
        key = keys.popleft()
        if isinstance(key, MouseReport):
            target = clicked(self._frame, key.x - self._painter.left, key.y - self._painter.top)
            return self._mouse.key_for(key, target, screen.takes_drags)
        self._mouse.forget()
        if key.key in WHEEL:
            screen.scroll(WHEEL[key.key])
            return None
        if isinstance(key, Burst):
            self._burst, self._is_burst_judged = key.text, False
        burst, self._burst = self._burst, self._burst[1:]
        if burst and not (self._is_burst_judged or screen.takes_text):
            self._is_burst_judged = True
            leads_on = burst[0].upper() in screen.onward_keys
            if not leads_on and pastes.reads_as_text(burst, screen.move_keys, screen.command_keys):
                for _ in self._burst[: len(keys)]:  # a flood empties the queue
                    keys.popleft()
                self._burst = ""
                return KeyPress(PASTE, burst)
        return key

    def _press(self, screen: Screen[Any], key: KeyPress) -> None:
        if key.key is not RELEASE:  # which only ends the click that began the effect
            self._overlay.stop()
        if not screen.takes_text:
            key = self._keyboard.as_command(key)
        if key.key in HANG_UP_KEYS or (self._cramped and key.key in _LEAVE_KEYS):
            raise HangUp
        if key.key is Keys.ControlL:
            self.redraw()
        elif key.key is PASTE and not screen.takes_text:
            screen.refuse("That was pasted, so it was not taken as keys.")
        elif not self._cramped:
            if key.key is not RELEASE:  # what the click had to say must stay up
                screen.before_key()
            try:
                self._app.press(key, screen)
            except Refusal as refusal:
                screen.refuse(str(refusal))

    def _paint_between_keys(self) -> None:
        listening = self._listening is not None and not self._listening.done()
        if listening and self._turn is None:
            self._take_turn()
        elif self.is_slow and self.screen:
            self._paint(self.screen)
        elif self.is_slow:  # the first has yet to come
            self._connection.write(self._painter.paint(_notice("One moment…", self.size)))

    def _paint(self, screen: Screen[Any]) -> None:
        if self._redraw is None:
            self._repaints.withdraw(self)
            self._frame = _cramped(self._connection.size) if self._cramped else screen.draw()
            output = self._painter.paint(self._as_shown())
            if screen.takes_text != self._typing:
                self._typing = screen.takes_text
                output += self._dialect.mouse(not self._typing)
            if signals := self._connection.signals:
                output += signals.describe(self._frame, screen.takes_drags)
            if output:
                self._connection.write(output)


def _cramped(window: Size) -> Frame:
    words = "Window too small: it needs {}x{}. X leaves and keeps your game.".format(*COMPACT)
    return _notice(words, window)


def _notice(words: str, window: Size) -> Frame:
    plain = pen(WHITE, BLACK)
    lines = textwrap.wrap(words, max(1, min(window.columns - 1, COMPACT.columns)))
    ground = fill(0, 0, *window.within(LARGEST), plain)
    return [ground, *(label(0, y, line, plain) for y, line in enumerate(lines))]
