"""The two binary formats. Offsets count from 0, and numbers are little-endian."""

from pathlib import Path
from typing import NamedTuple

from carddoor.transports.door.dropfile.caller import Facts
from carddoor.transports.door.dropfile.files import refusal


class _ExitInfo(NamedTuple):
    smallest: int  # nothing but its size tells which variant a file is
    alias: int | None
    attributes: int
    rows: int
    minutes: int
    record: int


_EXITINFO_VARIANTS = (
    _ExitInfo(2363, alias=507, attributes=675, rows=723, minutes=1293, record=1299),  # RA 2
    _ExitInfo(1493, alias=929, attributes=360, rows=389, minutes=435, record=445),  # RA 1
    _ExitInfo(452, alias=None, attributes=360, rows=389, minutes=435, record=445),  # QuickBBS
)
_EXITINFO_NAME = 241
_EXITINFO_NAME_LENGTH = 35
_EXITINFO_ANSI_BIT = 0x08

_PCBOARD_SMALLEST = 128
_PCBOARD_GRAPHICS = 11
_PCBOARD_USER = 23
_PCBOARD_NAME = slice(84, 109)
_PCBOARD_MINUTES = 109
_PCBOARD_NODE = 111
_PCBOARD_PACK_FLAG = 126
_PCBOARD_ANSI = slice(128, 129)  # only in newer files
_PCBOARD_ANSI_FLAGS = {b"\1": True, b"1": True, b"\0": False, b"0": False}


def read_exitinfo(path: Path, data: bytes) -> Facts:
    _require_size(path, data, _EXITINFO_VARIANTS[-1].smallest)
    at = next(variant for variant in _EXITINFO_VARIANTS if len(data) >= variant.smallest)
    name = _pascal_name(path, data, _EXITINFO_NAME)
    alias = _pascal_name(path, data, at.alias) if at.alias else ""
    if not name and not alias:
        raise refusal(path, f"byte {_EXITINFO_NAME} should start the caller's name")
    rows = _word(data, at.rows)
    return Facts(
        name_parts=(name,) if name else (),
        alias=alias,
        user_id=_user_number(data, at.record),
        # If a BBS counts records from 0, record 7 is not the user 7 of its other drop files.
        id_kind="record",
        seconds_left=60 * _word(data, at.minutes, signed=True),
        ansi=bool(data[at.attributes] & _EXITINFO_ANSI_BIT),
        rows=rows if 0 < rows < 256 else None,
    )


def read_pcboard(path: Path, data: bytes) -> Facts:
    _require_size(path, data, _PCBOARD_SMALLEST)
    graphics = chr(data[_PCBOARD_GRAPHICS])
    if graphics not in "YN7":  # some other layout, in which the name's place may hold anything
        raise refusal(path, f"byte {_PCBOARD_GRAPHICS} should hold the graphics setting (Y, N, 7)")
    name = _text(data[_PCBOARD_NAME])
    if not name:
        raise refusal(path, f"byte {_PCBOARD_NAME.start} should start the caller's name")
    node = data[_PCBOARD_NODE]
    return Facts(
        name_parts=(name,),
        user_id=_user_number(data, _PCBOARD_USER),
        seconds_left=_pcboard_seconds(data),
        ansi=_PCBOARD_ANSI_FLAGS.get(data[_PCBOARD_ANSI], graphics == "Y"),
        node=None if node in b"\0 " else node,  # a board with one node leaves it blank
    )


def _pcboard_seconds(data: bytes) -> int:
    """WWIV writes seconds where minutes belong, and a digit for the ANSI flag.

    The digit alone is too little to go on: minutes taken for seconds would end the call at once.
    """
    count = _word(data, _PCBOARD_MINUTES)
    like_wwiv = data[_PCBOARD_PACK_FLAG] == 27 or count > 24 * 60
    if data[_PCBOARD_ANSI].isdigit() and like_wwiv:
        return count
    return 60 * _word(data, _PCBOARD_MINUTES, signed=True)


def _require_size(path: Path, data: bytes, smallest: int) -> None:
    if len(data) < smallest:
        raise refusal(path, f"byte {len(data)} is missing: this format has {smallest} or more")


def _pascal_name(path: Path, data: bytes, offset: int) -> str:
    length = data[offset]
    if length > _EXITINFO_NAME_LENGTH:  # believing it would read on into the password
        raise refusal(path, f"byte {offset} should hold the length of a name")
    return _text(data[offset + 1 : offset + 1 + length])


def _text(data: bytes) -> str:
    return data.partition(b"\0")[0].decode("cp437").strip(" ")


def _user_number(data: bytes, offset: int) -> str | None:
    number = _word(data, offset)
    return None if number in (0, 0xFFFF) else str(number)  # 0 and -1 may stand for anybody


def _word(data: bytes, offset: int, *, signed: bool = False) -> int:
    return int.from_bytes(data[offset : offset + 2], "little", signed=signed)
