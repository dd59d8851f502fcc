"""Bytes into key presses, in bounded time and memory whatever the bytes are.

prompt_toolkit's own parser keeps every prefix it has seen, and turns a sequence that it does not
know into Escape and letters, which here would play cards. Only its table of sequences is used.
"""

import codecs
import re
import time
from itertools import takewhile

from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.plaintext import is_text

CLICK = Keys.Vt100MouseEvent  # its data is "column row", from 0
RELEASE = Keys.WindowsMouseEvent  # of the button, with the same data; the name was free
DRAG = Keys.CPRResponse  # the pointer moved with the button down; this name was free too
WHEEL: dict[str, int] = {Keys.ScrollUp: -1, Keys.ScrollDown: 1}  # and which way each scrolls
PASTE = Keys.BracketedPaste  # its data is the text: printable, tabs and newlines
ENTER, ESCAPE = KeyPress(Keys.Enter, "\r"), KeyPress(Keys.Escape, "\x1b")

LONGEST_PASTE = 32 * 1024  # bytes, which is more than any field takes; the rest is dropped
_LONGEST_SEQUENCE = 32  # bytes; none that we know is longer

_ASCII = {chr(code): KeyPress(chr(code)) for code in range(0x20, 0x7F)}
_ASCII |= {chr(ord(key) - 0x60): KeyPress(Keys(f"c-{key}"), "") for key in "abcdefkluwy"}
_ASCII |= {"\r": ENTER, "\n": ENTER, "\t": KeyPress(Keys.Tab, "\t")}
_ASCII |= dict.fromkeys("\b\x7f", KeyPress(Keys.Backspace, "\b"))

_WANTED = {Keys.Up, Keys.Down, Keys.Left, Keys.Right, Keys.Home, Keys.End, Keys.Delete}
_WANTED |= {Keys.PageUp, Keys.PageDown, Keys.BackTab, Keys.ControlLeft, Keys.ControlRight}
_SEQUENCES = {
    sequence.encode(): KeyPress(key, "")
    for sequence, key in ANSI_SEQUENCES.items()
    if isinstance(key, Keys) and key in _WANTED
} | {
    b"\x1bb": KeyPress(Keys.ControlLeft, ""),  # readline's, and a Mac's Option with an arrow
    b"\x1bf": KeyPress(Keys.ControlRight, ""),
    b"\x1b[27u": ESCAPE,  # the kitty protocol's, which need not be waited on as a lone ESC must
    b"\x1b[K": KeyPress(Keys.End, ""),  # SyncTERM's three
    b"\x1b[V": KeyPress(Keys.PageUp, ""),
    b"\x1b[U": KeyPress(Keys.PageDown, ""),
}
# In application mode the keypad sends ESC O, then its character moved up by 64.
_SEQUENCES |= {b"\x1bO%c" % (ord(key) + 64): _ASCII[key] for key in "\r*+,-./0123456789"}
_SEQUENCES |= {b"\x1bOX": _ASCII["="]}
_BBS_F5 = b"\x1bOt"  # and on any other terminal, the keypad's 4

# Control characters end a sequence early, so nothing can swallow Enter or Ctrl-C.
_UNFINISHED = re.compile(
    rb"""\x1b\x1b? (?: \[M [ -\xff]{0,2} | \[\[ | \[ (?!\d++\$) [ -?]*+ | O [0-9;]*+ | [()]
                     | [\]PX^_] [ -\xff]*+ \x1b? )? \Z""",
    re.VERBOSE,
)
_SEQUENCE = re.compile(
    rb"""\x1b (?: \x1b (?=[\[O]) )?                           # Alt, before a key's own sequence
              (?: \[M [ -\xff]{3}                             # a mouse report, old style
                | \[\[ [A-Z] | \[ \d++ \$                     # the Linux console's keys, rxvt's
                | \[ [ -?]*+ [@-~]? | O [0-9;]*+ [@-~]?       # most keys and reports
                | [\]PX^_] [ -\xff]*+ (?: \x07 | \x1b\\ )?    # a string
                | [()] [0-~]?
                | [\xc2-\xf4] [\x80-\xbf]*+ | [^\x03\x04\x1b] # Alt, before a character
              )?""",
    re.VERBOSE,
)
_MOUSE = re.compile(rb"\x1b\[<(\d{1,3});(\d{1,4});(\d{1,4})[Mm]")
# What was given up on, with its rest behind it. Escape and then a typed O is not among these.
_RESUMED = re.compile(
    rb"\x1b (?: \[< [0-9;]*+ (?:[Mm]|\Z) | \[ [0-9;]++ [~R] | \[ | O [A-DFHMP-Sj-y] \Z )",
    re.VERBOSE,
)
_PASTE_BEGINS, _PASTE_ENDS = b"\x1b[200~", b"\x1b[201~"
_STRAYS = re.compile("^[\u200b\u2060]|[\u200b\u2060]$")  # what a copy from a web page picks up
_END_OF_PASTE = re.compile(re.escape(_PASTE_ENDS) + rb"|(?=\x03)")


class MouseReport(KeyPress):
    """A mouse event with its time of arrival, since it may wait in the queue."""

    def __init__(self, key: Keys, x: int, y: int) -> None:
        super().__init__(key, f"{x} {y}")
        self.x, self.y, self.at = x, y, time.monotonic()


class Burst(KeyPress):
    """The first of several keys that came at once, with a character in `text` for each of them."""

    def __init__(self, keys: list[KeyPress]) -> None:
        super().__init__(keys[0].key, keys[0].data)
        self.text = "".join(key.data for key in keys)


class KeyDecoder:
    def __init__(self, encoding: str = "utf-8") -> None:
        self.from_bbs_terminal = False
        self._unfinished = b""
        self._given_up = b""  # until the next packet, which may turn out to be the rest of it
        self._is_late = False  # the sequence being read was given up on, so it means nothing
        self._pasted: bytearray | None = None  # while a paste is arriving
        self._after_return = False
        self.set_encoding(encoding)

    def set_encoding(self, encoding: str) -> None:
        self._text = codecs.getincrementaldecoder(encoding)(errors="ignore")

    @property
    def patience(self) -> float | None:
        """Seconds to wait for the rest of a sequence before `give_up`, if one is unfinished."""
        if self._pasted is not None:
            return 5.0
        if not self._unfinished:
            return None
        # Escape, or Alt with a character, may be all there is: then the next key must not be lost.
        begun = self._unfinished.lstrip(b"\x1b")
        return 1.0 if len(begun) > 1 or begun in (b"[", b"O") else 0.1

    def give_up(self) -> list[KeyPress]:
        """Ends the wait for more bytes: a lone ESC was Escape, and half a sequence is dropped."""
        unfinished, self._unfinished = self._unfinished, b""
        if self._pasted is not None:
            self._pasted += unfinished.partition(b"\x1b")[0]
            return [self._end_paste(self._pasted)]
        if unfinished:
            self._given_up, self._is_late = b"\x1b" + unfinished.lstrip(b"\x1b"), False
        return [] if unfinished.strip(b"\x1b") else [ESCAPE] * len(unfinished)

    def feed(self, data: bytes) -> list[KeyPress]:
        if data and (begun := self._given_up):
            self._given_up = b""
            if (resumed := _RESUMED.match(begun + data)) and resumed.end() > len(begun):
                self._unfinished, self._is_late = begun, True
        data, self._unfinished = self._unfinished + data, b""
        keys: list[KeyPress] = []
        done = 0
        while done < len(data):
            if self._pasted is not None:
                done = self._add_pasted(self._pasted, data, done, keys)
            elif (start := data.find(b"\x1b", done)) == done:
                done = self._add_sequence(data, start, keys)
            else:
                stop = len(data) if start < 0 else start
                first = len(keys)
                self._add_text(data[done:stop], keys)
                if len(keys) - first > 2:
                    _mark_burst(keys, first)
                done = stop
        return keys

    def _add_text(self, data: bytes, keys: list[KeyPress]) -> None:
        for character in self._text.decode(data):
            # Enter draws a card, so CR LF and CR NUL must be one Enter, even across packets.
            second_half = self._after_return and character == "\n"
            self._after_return = character == "\r"
            if character in _ASCII and not second_half:
                keys.append(_ASCII[character])
            elif character > "\x7f" and is_text(character):
                keys.append(KeyPress(character))

    def _add_sequence(self, data: bytes, start: int, keys: list[KeyPress]) -> int:
        if _UNFINISHED.match(data, start):
            self._unfinished = _shortened(data[start:])
            return len(data)
        match = _SEQUENCE.match(data, start)
        assert match  # ESC alone matches
        sequence = match[0]
        self._after_return = sequence.endswith(b"\r")
        is_late, self._is_late = self._is_late, False
        if sequence.endswith(_PASTE_BEGINS):
            self._pasted = bytearray()
        elif is_late:
            return match.end()
        elif (key := _key_for(sequence)) and not (self.from_bbs_terminal and sequence == _BBS_F5):
            keys.append(key)
        return match.end()

    def _add_pasted(self, pasted: bytearray, data: bytes, start: int, keys: list[KeyPress]) -> int:
        end = _END_OF_PASTE.search(data, start)
        stop = end.start() if end else max(start, len(data) - len(_PASTE_ENDS) + 1)
        pasted += data[start:stop][: LONGEST_PASTE - len(pasted)]
        if end:
            keys.append(self._end_paste(pasted))
            return end.end()
        self._unfinished = data[stop:]  # perhaps the start of the end
        return len(data)

    def _end_paste(self, pasted: bytearray) -> KeyPress:
        self._pasted = None
        text = re.sub("\r\n?", "\n", self._text.decode(pasted))
        text = "".join(c for c in text if is_text(c) or c in "\t\n")
        return KeyPress(PASTE, _STRAYS.sub("", text))


def spelt_out(key: KeyPress) -> list[KeyPress]:
    """Splits a paste, or Alt with a control key, into the keys that a script meant by it."""
    if key.key is PASTE or key.key is Keys.Ignore:
        return [ESCAPE if each == "\x1b" else _ASCII.get(each, KeyPress(each)) for each in key.data]
    return [key]


def _mark_burst(keys: list[KeyPress], first: int) -> None:
    """Marks keys that came at once. A control key ends the burst, so it is never dropped."""
    if run := list(takewhile(lambda key: key.data, keys[first:])):
        keys[first] = Burst(run)


def _shortened(unfinished: bytes) -> bytes:
    """Cuts an overlong unfinished sequence, keeping its kind, so that memory is bounded."""
    if len(unfinished) <= _LONGEST_SEQUENCE:
        return unfinished
    return unfinished[: _LONGEST_SEQUENCE - 1] + unfinished[-1:]


def _key_for(sequence: bytes) -> KeyPress | None:
    if sequence == b"\x1b":
        return ESCAPE
    if len(sequence) == 2 and sequence[1] in b"\r\n\t\b\x7f\x15":
        return KeyPress(Keys.Ignore, sequence.decode())
    if mouse := _MOUSE.fullmatch(sequence):
        button, column, row = map(int, mouse.groups())
    elif sequence.startswith(b"\x1b[M") and len(sequence) == 6:
        button, column, row = (byte - 32 for byte in sequence[3:])
    else:
        return _SEQUENCES.get(sequence.replace(b"\x1b\x1b", b"\x1b"))
    if button in (64, 65):
        return KeyPress(Keys.ScrollUp if button == 64 else Keys.ScrollDown, "")
    # The old style does not say which button was released.
    released = (mouse and sequence.endswith(b"m") and button == 0) or (not mouse and button == 3)
    kind = RELEASE if released else {0: CLICK, 32: DRAG}.get(button)
    return MouseReport(kind, column - 1, row - 1) if kind else None
