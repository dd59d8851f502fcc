"""What a terminal may be told beyond its cells, if it has a use for it. A browser's has.

A signal is sent whenever its value changes, as `ESC ] 7373 ; ["NAME", VALUE] ESC \\` in JSON. Null
takes it back. The title alone has a standard sequence, which is used in place of that one.

    title      words for the tab until the next key, such as that it is the caller's turn
    field      the field that has the focus, so that a soft keyboard can come up for it
    secret     whether the line that text mode is reading should be hidden
    keys       the keys that are on show, and the row at which they start
    targets    the rectangles that can be clicked, except where things are dragged
    drags      whether things are dragged on this screen
    offer      the key that would accept an invitation, from whatever screen is up
    clipping   text that the caller is meant to pass on
    form       the name of a form of the terminal's own, which is to take a password
    text       whether the call is in text mode
    bookmark   the command that would bring a new call back to where this one is
    ended      why the call ended
"""

import json
from collections.abc import Iterable

from carddoor.plaintext import printable
from carddoor.terminal.cells import Cells, Frame, Patch

_OF_A_FRAME = dict.fromkeys(("field", "keys", "clipping"))


class SignalPatch(Patch):
    """A patch that sends a signal for as long as it is in the frame."""

    __slots__ = ("name", "value")

    def __init__(self, x: int, y: int, rows: Iterable[Cells], name: str, value: object) -> None:
        super().__init__(x, y, rows)
        self.name, self.value = name, value


class Signals:
    """Remembers what one terminal has been told."""

    __slots__ = ("_patches", "_told")

    def __init__(self) -> None:
        self._told: dict[str, object] = {}
        self._patches: list[SignalPatch] = []

    def tell(self, name: str, value: object) -> bytes:
        """Returns the sequence to write, which is empty if the terminal knows this already."""
        if self._told.get(name) == value:
            return b""
        self._told[name] = value
        if name == "title":
            return b"\x1b]2;%s\x1b\\" % printable(str(value or "")).encode()
        return b"\x1b]7373;%s\x1b\\" % json.dumps([name, value], separators=(",", ":")).encode()

    def describe(self, frame: Frame, takes_drags: bool) -> bytes:
        """Returns the sequences for whatever is new about the frame that has just been painted."""
        targets = None if takes_drags else [patch.place for patch in frame if patch.click]
        output = self.tell("drags", takes_drags) + self.tell("targets", targets)
        if (patches := [each for each in frame if type(each) is SignalPatch]) != self._patches:
            self._patches = patches
            values = _OF_A_FRAME | {patch.name: patch.value for patch in patches}
            output += b"".join(self.tell(name, value) for name, value in values.items())
        return output
