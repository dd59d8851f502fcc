"""The one reader of line-based drop files. A `Layout` tells it where each field is."""

import codecs
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import TypeVar

from carddoor.errors import Refusal
from carddoor.transports.door.dropfile.caller import Charset, Facts
from carddoor.transports.door.dropfile.files import refusal
from carddoor.transports.door.dropfile.values import USER_NUMBER, Value, integer

T = TypeVar("T")

NOWHERE = 0  # the line number of a field that a format lacks; it reads as a blank line

_PADDING = " \t\r\0\x1a"
_CHARSETS: dict[str, Charset] = {"IBM437": "cp437", "CP437": "cp437", "UTF-8": "utf8"}
_NODES = range(65536)
_SCREEN_SIZES = range(1, 1001)
_SPEEDS = range(300, 2**31)
_INHERITED_DESCRIPTORS = range(3, 2**31)  # 0 and -1 (at times unsigned) are how BBSes say "none"


class Lines:
    """A file's lines, counted from 1 and without their padding."""

    def __init__(self, path: Path, data: bytes, encoding: str) -> None:
        self._path = path
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise self.refusal(1, "is UTF-16 text; save the file as plain text")
        text = data.removeprefix(codecs.BOM_UTF8).decode(encoding, "surrogateescape")
        end = "\n" if "\n" in text else "\r"  # a stray CR in a name must not shift the lines
        text = text.partition(f"{end}\x1a")[0].removesuffix(end)  # ^Z ends a DOS file
        self._lines = [line.strip(_PADDING) for line in text.split(end)]
        if not any(self._lines):
            raise self.refusal(1, "is missing: the file is empty")

    def __len__(self) -> int:
        return len(self._lines)

    def __getitem__(self, number: int) -> str:
        return self._lines[number - 1] if 1 <= number <= len(self) else ""

    def read(self, number: int, value: Value[T]) -> T | None:
        """Parses a line. Returns None if it is blank, and raises Refusal if it is wrong."""
        if not self[number] and value.may_be_blank:
            return None
        if (parsed := value.parse(self[number])) is None:
            raise self.refusal(number, f"should hold {value.expected}")
        return parsed

    def refusal(self, number: int, problem: str) -> Refusal:
        return refusal(self._path, f"line {number} {problem}")


@dataclass(frozen=True)
class LineLayout:
    """The line number of each field. A file with fewer than `length` lines was cut short."""

    length: int
    name: tuple[int, ...] = ()  # joined with spaces
    alias: int = NOWHERE
    user_number: int = NOWHERE
    user_key: int = NOWHERE
    time: Mapping[int, Value[timedelta | datetime]] = field(default_factory=dict)  # added up
    ansi: Mapping[int, Value[bool]] = field(default_factory=dict)  # any one is enough
    node: int = NOWHERE
    columns: int = NOWHERE
    rows: int = NOWHERE
    speed: int = NOWHERE
    charset: int = NOWHERE
    encoding: str = "cp437"
    alters_names: bool = False
    socket: Callable[[Lines], int | None] = lambda lines: None
    # For a file name that stands for several layouts: picks the one that these lines follow.
    dialect: Callable[[Lines, "LineLayout"], "LineLayout"] = lambda lines, layout: layout


def read_lines(path: Path, data: bytes, layout: LineLayout, now: datetime) -> Facts:
    lines = Lines(path, data, layout.encoding)
    layout = layout.dialect(lines, layout)
    if len(lines) < layout.length:
        raise lines.refusal(len(lines) + 1, f"is missing: this format has {layout.length} lines")
    name_parts = tuple(lines[number] for number in layout.name if lines[number])
    if not name_parts and not lines[layout.alias]:
        raise lines.refusal((*layout.name, layout.alias)[0], "should hold the caller's name")
    ansi = _read_all(lines, layout.ansi)
    return Facts(
        name_parts=name_parts,
        alias=lines[layout.alias],
        user_id=lines[layout.user_key] or _user_number(lines, layout.user_number),
        has_altered_name=layout.alters_names,
        seconds_left=_seconds(_read_all(lines, layout.time), now),
        ansi=any(ansi) if ansi else None,
        # A caller can play without these four, so nonsense in them stops nobody.
        node=_within(_NODES, integer(lines[layout.node])),
        columns=_within(_SCREEN_SIZES, integer(lines[layout.columns])),
        rows=_within(_SCREEN_SIZES, integer(lines[layout.rows])),
        speed=_within(_SPEEDS, integer(lines[layout.speed].partition(" ")[0])),
        charset=_CHARSETS.get(lines[layout.charset].upper()),
        socket=_within(_INHERITED_DESCRIPTORS, layout.socket(lines)),
    )


def _read_all(lines: Lines, values: Mapping[int, Value[T]]) -> list[T]:
    found = (lines.read(number, value) for number, value in values.items())
    return [each for each in found if each is not None]


def _user_number(lines: Lines, line: int) -> str | None:
    """Returns the user's number, or None for the 0 or -1 that some BBSes give everyone."""
    number = lines.read(line, USER_NUMBER)
    return str(number) if number is not None and number > 0 else None


def _seconds(times: list[timedelta | datetime], now: datetime) -> int | None:
    spans = [time - now if isinstance(time, datetime) else time for time in times]
    return sum(int(span.total_seconds()) for span in spans) if spans else None


def _within(allowed: range, number: int | None) -> int | None:
    return number if number is not None and number in allowed else None
