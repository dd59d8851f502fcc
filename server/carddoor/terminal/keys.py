"""Bytes into key presses, in bounded time and memory whatever the bytes are.

prompt_toolkit's own parser keeps every prefix it has seen, and turns a sequence that it does not
know into Escape and letters, which here would play cards. Only its table of sequences is used.
"""

import codecs
import re

from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

CLICK = Keys.Vt100MouseEvent  # its data is "column row", from 0
ENTER, ESCAPE = KeyPress(Keys.Enter, "\r"), KeyPress(Keys.Escape, "\x1b")

_LONGEST_SEQUENCE = 32  # bytes; none that we know is longer

_WANTED = {Keys.Up, Keys.Down, Keys.Left, Keys.Right, Keys.Home, Keys.End}
_WANTED |= {Keys.PageUp, Keys.PageDown, Keys.Delete, Keys.BackTab}
_SEQUENCES = {
    sequence.encode(): KeyPress(key, "")
    for sequence, key in ANSI_SEQUENCES.items()
    if isinstance(key, Keys) and key in _WANTED
} | {  # SyncTERM's
    b"\x1b[K": KeyPress(Keys.End, ""),
    b"\x1b[V": KeyPress(Keys.PageUp, ""),
    b"\x1b[U": KeyPress(Keys.PageDown, ""),
}

_ASCII = {chr(code): KeyPress(chr(code)) for code in range(0x20, 0x7F)} | {
    "\r": ENTER,
    "\n": ENTER,
    "\b": KeyPress(Keys.Backspace, "\b"),
    "\x7f": KeyPress(Keys.Backspace, "\b"),
    "\t": KeyPress(Keys.Tab, "\t"),
    "\x03": KeyPress(Keys.ControlC, ""),
    "\x04": KeyPress(Keys.ControlD, ""),
    "\x0c": KeyPress(Keys.ControlL, ""),
    "\x15": KeyPress(Keys.ControlU, ""),
}

# Control characters end a sequence early, so nothing can swallow Enter or Ctrl-C.
_UNFINISHED = re.compile(
    rb"""\x1b (?: \[M [ -\xff]{0,2} | \[\[ | \[ [ -?]*+ | O [0-9;]*+ | [ -/]++
                | [\]PX^_] [ -\xff]*+ \x1b? )? \Z""",
    re.VERBOSE,
)
_SEQUENCE = re.compile(
    rb"""\x1b (?: \[M [ -\xff]{3}                             # a mouse report, old style
                | \[\[ [A-Z]                                  # a Linux console function key
                | \[ [ -?]*+ [@-~]? | O [0-9;]*+ [@-~]?       # most keys and reports
                | [\]PX^_] [ -\xff]*+ (?: \x07 | \x1b\\ )?    # a string
                | [ -/]++ [0-~]? | [0-~]                      # anything else, Alt keys too
              )?""",
    re.VERBOSE,
)
_MOUSE = re.compile(rb"\x1b\[<(\d{1,3});(\d{1,4});(\d{1,4})M")


class KeyDecoder:
    def __init__(self, encoding: str = "utf-8") -> None:
        self._unfinished = b""
        self._after_return = False
        self.set_encoding(encoding)

    def set_encoding(self, encoding: str) -> None:
        self._text = codecs.getincrementaldecoder(encoding)(errors="ignore")

    @property
    def patience(self) -> float | None:
        """Seconds to wait for the rest of a sequence before `give_up`, if one is unfinished."""
        if not self._unfinished:
            return None
        return 0.1 if self._unfinished == b"\x1b" else 1.0

    def give_up(self) -> list[KeyPress]:
        """Nothing more came: a lone ESC was the Escape key, and half a sequence is dropped."""
        unfinished, self._unfinished = self._unfinished, b""
        return [ESCAPE] if unfinished == b"\x1b" else []

    def feed(self, data: bytes) -> list[KeyPress]:
        data, self._unfinished = self._unfinished + data, b""
        keys: list[KeyPress] = []
        done = 0
        while (start := data.find(b"\x1b", done)) >= 0:
            self._add_text(data[done:start], keys)
            self._after_return = False
            if _UNFINISHED.match(data, start):
                self._unfinished = _shortened(data[start:])
                return keys
            match = _SEQUENCE.match(data, start)
            assert match  # ESC alone matches
            if key := _key_for(match[0]):
                keys.append(key)
            done = match.end()
        self._add_text(data[done:], keys)
        return keys

    def _add_text(self, data: bytes, keys: list[KeyPress]) -> None:
        for character in self._text.decode(data):
            # Enter draws a card, so CR LF and CR NUL must be one Enter, even across packets.
            second_half = self._after_return and character == "\n"
            self._after_return = character == "\r"
            if character in _ASCII and not second_half:
                keys.append(_ASCII[character])
            elif character > "\x7f" and character.isprintable():
                keys.append(KeyPress(character))


def _shortened(unfinished: bytes) -> bytes:
    """Still the same kind of unfinished sequence, and still one that means nothing."""
    if len(unfinished) <= _LONGEST_SEQUENCE:
        return unfinished
    return unfinished[: _LONGEST_SEQUENCE - 1] + unfinished[-1:]


def _key_for(sequence: bytes) -> KeyPress | None:
    if sequence == b"\x1b":
        return ESCAPE
    if mouse := _MOUSE.fullmatch(sequence):
        button, column, row = map(int, mouse.groups())
    elif sequence.startswith(b"\x1b[M") and len(sequence) == 6:
        button, column, row = (byte - 32 for byte in sequence[3:])
    else:
        return _SEQUENCES.get(sequence)
    return KeyPress(CLICK, f"{column - 1} {row - 1}") if button == 0 else None
