"""Tells clicks, double clicks and drags apart, and turns them into the keys that a screen gets."""

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.terminal.cells import Click, RepeatingClick
from carddoor.terminal.dragging import Drag
from carddoor.terminal.input.keys import CLICK, RELEASE, MouseReport

DOUBLE_CLICK = 0.5  # seconds, at most, between the two presses of one
LONG_PRESS = 1.0  # seconds; a card held so long was picked up, even if no motion was reported

_REPEATING_BUTTONS = (Keys.Enter, "+", "U")  # drawing and undoing are meant to be done in runs


class Mouse:
    def __init__(self) -> None:
        self._press: MouseReport | None = None  # the latest that counted
        self._target: Click | None = None  # what that was on, while its screen is still up
        self._is_down = self._has_strayed = False
        self.drag: Drag | None = None  # only on a screen that takes drags

    def change_screen(self) -> None:
        """Forgets the target, so the rest of a double click does not hit the next screen."""
        self._target = self.drag = None

    def forget(self) -> None:
        """Cancels any drag or double click, because a key has been pressed."""
        self._press = self._target = self.drag = None

    def key_for(
        self, report: MouseReport, target: Click | None, takes_drags: bool
    ) -> KeyPress | None:
        """Returns the key that a report means, if any. `target` lies under the pointer."""
        self.drag = None
        if report.key is CLICK:
            return self._go_down(report, target, takes_drags)
        press, start = self._press, self._target
        if not (self._is_down and press and start):
            return None
        self._has_strayed |= abs(report.x - press.x) > 1 or report.y != press.y
        if report.key is not RELEASE:
            if takes_drags and self._has_strayed:
                self.drag = Drag(start, report.x - press.x, report.y - press.y)
            return None
        self._is_down = False
        if report.data == press.data:  # marking a card may have moved it from under the pointer
            target = start
        is_put_back = target == start and (self._has_strayed or report.at - press.at > LONG_PRESS)
        if takes_drags:
            is_dropped = target and target.key == CLICK and not is_put_back
            return KeyPress(RELEASE, target.data if target and is_dropped else "")
        return KeyPress(CLICK, start.data) if target == start and not is_put_back else None

    def _go_down(
        self, report: MouseReport, target: Click | None, takes_drags: bool
    ) -> KeyPress | None:
        self._is_down = self._has_strayed = False
        name, data = target or (Keys.Ignore, "")
        repeats = isinstance(target, RepeatingClick) or name in _REPEATING_BUTTONS
        if self._is_double(report, target) and not (repeats and target == self._target):
            return None
        self._press, self._target = report, target
        self._is_down = name == CLICK and not repeats
        if self._is_down and not takes_drags:  # only letting go will show that it is a click
            return None
        return KeyPress(Keys(name), data) if len(name) > 1 else KeyPress(name)

    def _is_double(self, report: MouseReport, target: Click | None) -> bool:
        first = self._press
        if not first or report.at - first.at >= DOUBLE_CLICK:
            return False
        # A hand may slip by a cell between the two, but buttons lie as close together as that.
        is_other_button = target and target.key != CLICK and self._target not in (None, target)
        slip = 0 if is_other_button else 1
        return max(abs(report.x - first.x), abs(report.y - first.y)) <= slip
