"""What a hello does not say: the window's size and the character set."""

import re
import struct
from collections.abc import Callable
from dataclasses import replace

from carddoor.terminal.profile import FULL, Profile, Size

# Where is the cursor in the far corner? And where after one character of UTF-8, which is three of
# CP437? Then the line is wiped.
QUESTIONS = "\x1b[s\x1b[255B\x1b[255C\x1b[6n\x1b[u\r─\x1b[6n\r\x1b[K".encode()
ANSWER = re.compile(rb"\x1b\[(\d{1,4});(\d{1,4})R")

_SMALLEST = Size(20, 8)  # a smaller answer is from a terminal that did not move its cursor
_COOKIE, _MESSAGE = b"\xff\xffss", struct.Struct("!4xHH4x")


def understood(term: str, heard: bytes) -> tuple[Profile, Size | None]:
    """Works out a terminal's abilities and size from its name and its answers to QUESTIONS."""
    answers = [Size(int(column), int(row)) for row, column in ANSWER.findall(heard)]
    profile = Profile.of_term(term)
    if len(answers) > 1:
        charset = Profile("utf8" if answers[1].columns == 2 else "cp437", ansi=True)
        profile = profile if profile.charset == charset.charset else charset
    elif not profile.ansi:
        profile = Profile("cp437", ansi=bool(answers))
    is_sized = answers and answers[0].within(_SMALLEST) == _SMALLEST
    size = Size.believable(*answers[0]) if is_sized else FULL if answers else None
    return replace(profile, via_bbs=True), size


class WindowMessages:
    """Takes RFC 1282's messages of a window's size out of the keys, however the packets are cut."""

    def __init__(self, resize: Callable[[Size], None]) -> None:
        self._resize, self._held = resize, b""

    def feed(self, data: bytes) -> bytes:
        rest = self._held + data
        keys = b""
        while (at := rest.find(_COOKIE)) >= 0 and at + _MESSAGE.size <= len(rest):
            rows, columns = _MESSAGE.unpack_from(rest, at)
            self._resize(Size.believable(columns, rows))
            keys, rest = keys + rest[:at], rest[at + _MESSAGE.size :]
        if at < 0:  # the packet may end with the first bytes of a message
            at = len(rest) - next(size for size in (3, 2, 1, 0) if rest.endswith(_COOKIE[:size]))
        self._held = rest[at:]
        return (keys + rest[:at]).replace(b"\xff", b"")  # by itself it is no key
