"""CP437's club is the control ENQ, which some terminals answer by typing their name.

The first club is sent between two requests for the cursor's place. Whatever comes back between the
two reports is the terminal's answer, and if the cursor has not moved, it did not draw the club.
Nothing waits for that: each club that is already on its way has its answer taken out as it comes.
"""

import re
from collections.abc import Callable

_CLUB, _WHERE = b"\x05", b"\x1b[6n"
_LONGEST = 96  # bytes of an answer, with its two reports
_REPORTS = re.compile(rb"(\x1b\[\d+;\d+R)(.*?)(\x1b\[\d+;\d+R)", re.DOTALL)
_REPORTS_BEGUN = re.compile(rb"\x1b(?:\[\d*(?:;\d*(?:R.*)?)?)?\Z", re.DOTALL)


class Answerback:
    def __init__(self, on_found: Callable[[], None]) -> None:
        """`on_found` is called once the terminal is seen to obey suits instead of drawing them."""
        self.is_found = False
        self._held = b""  # may be the start of an answer
        self._on_found = on_found
        self._answer = b"PuTTY"  # the usual one, in case the reports never come
        self._owed = 0  # clubs that may yet be answered
        self._asked = self._reported = False

    def outgoing(self, data: bytes) -> bytes:
        if _CLUB not in data:
            return data
        self._owed += data.count(_CLUB)
        asked, self._asked = self._asked, True
        return data if asked else data.replace(_CLUB, _WHERE + _CLUB + _WHERE, 1)

    def incoming(self, data: bytes) -> bytes:
        """Returns the input without any answers. Call `release` when `patience` runs out."""
        if not (self._owed and self._answer):
            return data
        data, self._held = self._held + data, b""
        if not self._reported and (reports := _REPORTS.search(data)):
            before, between, after = reports.groups()
            self._reported, self._owed = True, self._owed - 1
            if before != after and len(between) <= 1:  # drawn, and perhaps a key came just then
                self._answer = b""
                return data[: reports.start()] + between + data[reports.end() :]
            self._answer = between
            self._find()
            return data[: reports.start()] + self.incoming(data[reports.end() :])
        if not self._reported and (begun := _REPORTS_BEGUN.search(data[-_LONGEST:])):
            data, self._held = data.removesuffix(begun[0]), begun[0]
        if answers := min(self._owed, data.count(self._answer)):
            data = data.replace(self._answer, b"", answers)
            self._owed -= answers
            self._find()
        if self._owed and not self._held:
            starts = (self._answer[:length] for length in range(len(self._answer) - 1, 0, -1))
            self._held = next(filter(data.endswith, starts), b"")
            data = data.removesuffix(self._held)
        return data

    @property
    def patience(self) -> float | None:
        """Seconds to wait for the rest of an answer. One byte is more likely a key."""
        return (0.1 if len(self._held) == 1 else 1.0) if self._held else None

    def release(self) -> bytes:
        held, self._held = self._held, b""
        return held

    def _find(self) -> None:
        if not self.is_found:
            self.is_found = True
            self._on_found()
