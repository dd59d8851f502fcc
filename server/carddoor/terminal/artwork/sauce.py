"""SAUCE, the 128-byte record at the end of a piece of text art that says how to show it."""

import datetime
import struct
from typing import NamedTuple

from carddoor.terminal import cp437

_END_OF_FILE = b"\x1a"
_COMMENTS = b"COMNT"
_COMMENT_SIZE = 64
_CHARACTERS, _ANSI = 1, 1  # data type, file type
_TEXT_TYPES = (0, 1, 2)  # ASCII, ANSI, ANSI animation
_ICE = 0x01

# mark, version, title, author, group, date, size, data type, file type,
# columns, rows, two unused numbers, comment lines, flags, font
_RECORD = struct.Struct("<5s2s35s20s20s8sIBBHH4xBB22s")


class Sauce(NamedTuple):
    title: str
    author: str
    group: str
    is_ansi: bool  # False for RIP, XBin, music and the other things that SAUCE can describe
    columns: int  # 0 when not stated
    rows: int
    ice: bool  # the blink attribute means a bright background


def split(data: bytes) -> tuple[bytes, Sauce | None]:
    """Returns the art itself, which ends at the first ^Z, and its record if it has one."""
    tail = data[-_RECORD.size :]
    if len(tail) < _RECORD.size or not tail.startswith(b"SAUCE00"):
        return data.partition(_END_OF_FILE)[0], None

    # The stated size is ignored: editors and line-end conversion leave it wrong.
    _, _, title, author, group, _, _, data_type, file_type, columns, rows, lines, flags, _ = (
        _RECORD.unpack(tail)
    )
    art = data[: -_RECORD.size]
    if (
        lines
        and (start := len(art) - lines * _COMMENT_SIZE) > 0
        and art.endswith(_COMMENTS, 0, start)
    ):
        art = art[: start - len(_COMMENTS)]
    return art.partition(_END_OF_FILE)[0], Sauce(
        title=_text(title),
        author=_text(author),
        group=_text(group),
        is_ansi=data_type == 0 or (data_type == _CHARACTERS and file_type in _TEXT_TYPES),
        columns=columns,
        rows=rows,
        ice=bool(flags & _ICE),
    )


def record(
    *, title: str, author: str, group: str, date: datetime.date, size: int, columns: int, rows: int
) -> bytes:
    """Returns the ^Z and the record to append to `size` bytes of ANSI. Long names are cut."""
    return _END_OF_FILE + _RECORD.pack(
        b"SAUCE",
        b"00",
        cp437.encode(title).ljust(35),
        cp437.encode(author).ljust(20),
        cp437.encode(group).ljust(20),
        f"{date:%Y%m%d}".encode(),
        size,
        _CHARACTERS,
        _ANSI,
        columns,
        rows,
        0,
        0,
        b"IBM VGA",
    )


def _text(field: bytes) -> str:
    return cp437.decode(field).rstrip()
