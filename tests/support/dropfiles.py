"""Drop files in every format, as a BBS would write them for one caller.

    path = write_dropfile(tmp_path, "DOOR32.SYS", alias="nightowl", minutes=5)

The layouts are spelled out here line by line, apart from the reader's tables, so that each checks
the other. Every format that has a place for a password gets `PASSWORD`.
"""

import struct
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

PASSWORD = "Sw0rdfish"


@dataclass(frozen=True)
class Caller:
    name: str = "Ada Marsh"
    alias: str = "nightowl"
    number: int | str = 42
    minutes: int = 45
    ansi: bool = True
    node: int = 3
    columns: int = 80
    rows: int = 24
    socket: int | None = None
    charset: str = "IBM437"  # BBSDEV.DRP only
    now: datetime | None = None  # BBSDEV.DRP counts its deadline from here, or from the clock


def door32(c):
    connection = [0, -1] if c.socket is None else [2, c.socket]
    user = [c.number, c.name, c.alias, 50, c.minutes, int(c.ansi), c.node]
    return [*connection, 38400, "Sample BBS 1.0", *user]


def door_sys_short(c):
    port = "COM1:" if c.socket is None else f"COM0:SOCKET{c.socket}"
    return [
        *(port, 38400, 8, c.node, 38400, "Y", "N", "N", "N", c.name),
        *("Anytown, WA", "555-0100", "555-0101", PASSWORD, 50, 117, "01/02/96"),
        *(min(c.minutes * 60, 32767), c.minutes, "GR" if c.ansi else "NG"),
        *(c.rows, "N", "1,2,3", 1, "12/31/99", c.number, "Z", 5, 6, 0, 9999),
    ]


def door_sys(c):
    return [
        *door_sys_short(c),
        *("03/04/70", "C:\\BBS\\MAIN", "C:\\BBS\\GEN", "The Sysop", c.alias, "00:05", "Y", "N"),
        *("Y", 7, 0, "01/02/96", "20:15", "19:40", 999, 0, 120, 340, "Likes cards", 9, 14),
    ]


def doorway(c):
    return [c.name, 1, 38400, c.minutes, "G" if c.ansi else "M"]


def dorinfo(c):
    first, _, last = c.name.partition(" ")
    board = ["Sample BBS", "The", "Sysop", "COM1", "38400 BAUD,N,8,1", 0]
    return [*board, first, last, "Anytown, WA", int(c.ansi), 50, c.minutes]


def chain(c):
    return [
        *(c.number, c.alias, c.name, "", 26, "F", "     100.00", "01/02/96", c.columns, c.rows),
        *(50, 0, 0, int(c.ansi), 1, f"{c.minutes * 60:10.2f}", "gfiles/", "data/", "node.log"),
        *(38400, 1, "Sample BBS", "The Sysop", 72900, 310, 120, 5, 340, 6, "8N1"),
    ]


def callinfo(c):
    return [
        *(c.name, 6, "Anytown, WA", 50, c.minutes, "COLOR" if c.ansi else "MONO", PASSWORD),
        *(c.number, 1215, "20:15", "20:15 01/03/96", "ABCD", 0, 99, 0, 9999, "555-0100"),
        *("01/02/96 19:40", "NOVICE", "All", "01/02/96", 117, c.rows, 0, 5, 6, 8, "REMOTE"),
        *("COM1", "03/04/70", 38400, "FALSE", "Normal Connection", "01/03/96 20:15", c.node, 0),
    ]


def spitfire(c):
    return [
        *(c.number, c.name, PASSWORD, c.name.partition(" ")[0], 38400, 1, c.minutes, 72900),
        *("C:\\SF\\", "TRUE" if c.ansi else "FALSE", 50, 5, 6, 90, 72000, 0, "FALSE", "FALSE"),
        *("FALSE", 38400, "FALSE", 1, 1, c.node, 15, 0, 100000, 0, 120, 340, "555-0100"),
        "Anytown, WA",
    ]


def tribbs(c):
    return [
        *(c.number, c.name, PASSWORD, 50, "N", "Y" if c.ansi else "N", c.minutes, "555-0100"),
        *("Anytown, WA", "03/04/70", c.node, 1, 38400, 38400, "Y", "Y", "Sample BBS"),
        *("The Sysop", c.alias),
    ]


def bbsdev(c):
    # The spare half minute keeps the whole minutes the same while a door process starts.
    deadline = (c.now or datetime.now(UTC)) + timedelta(minutes=c.minutes, seconds=30)
    connection = ["stdio", ""] if c.socket is None else ["socket", c.socket]
    return [
        *("1.0", *connection, c.alias, c.number, c.columns, c.rows, "Y" if c.ansi else "N", "N"),
        *("", f"{deadline:%Y-%m-%dT%H:%M:%SZ}", c.charset, "en-US", "Sample BBS 1.0"),
        *("Sample BBS", "The Sysop", 50, c.node, "N"),
    ]


def exitinfo(c, size=903):
    """The size picks the variant: QuickBBS from 452, RemoteAccess 1 from 1493, and 2 from 2363."""
    data = bytearray(size)
    attributes, rows, minutes, record = (
        (675, 723, 1293, 1299) if size >= 2363 else (360, 389, 435, 445)
    )
    struct.pack_into("36p", data, 241, c.name.encode("cp437"))
    struct.pack_into("16p", data, 303, PASSWORD.encode())
    if size >= 1493:
        struct.pack_into("36p", data, 507 if size >= 2363 else 929, c.alias.encode("cp437"))
    data[attributes] = 0x0E if c.ansi else 0x06
    struct.pack_into("<H", data, rows, c.rows)
    struct.pack_into("<h", data, minutes, c.minutes)
    struct.pack_into("<H", data, record, c.number)
    return bytes(data)


def pcboard(c):
    data = bytearray(b" " * 128 + bytes(16))
    name = c.name.encode("cp437")
    data[11:12] = b"Y" if c.ansi else b"N"
    struct.pack_into("<H15s12s", data, 23, c.number, name.partition(b" ")[0], PASSWORD.encode())
    struct.pack_into("<25shB", data, 84, name.ljust(25), c.minutes, c.node)
    data[128] = c.ansi
    return bytes(data)


# A kind is its file's name, then after a space the variant, if that name has several.
TEXT_KINDS = {
    "BBSDEV.DRP": bbsdev,
    "CALLINFO.BBS": callinfo,
    "CHAIN.TXT": chain,
    "DOOR.SYS": door_sys,
    "DOOR.SYS short": door_sys_short,
    "DOOR.SYS DoorWay": doorway,
    "DOOR32.SYS": door32,
    "DORINFO1.DEF": dorinfo,
    "SFDOORS.DAT": spitfire,
    "SFFILE.DAT": spitfire,
    "SFMAIN.DAT": spitfire,
    "SFMESS.DAT": spitfire,
    "SFSYSOP.DAT": spitfire,
    "TRIBBS.SYS": tribbs,
}
BINARY_KINDS = {
    "EXITINFO.BBS": exitinfo,
    "EXITINFO.BBS original": lambda c: exitinfo(c, 452),
    "EXITINFO.BBS RA1": lambda c: exitinfo(c, 1493),
    "EXITINFO.BBS RA2": lambda c: exitinfo(c, 2363),
    "PCBOARD.SYS": pcboard,
    "PCBOARD.SYS old": lambda c: pcboard(c)[:128],
}
KINDS = [*TEXT_KINDS, *BINARY_KINDS]


def file_name(kind):
    return kind.partition(" ")[0]


def dropfile_bytes(kind, *, edits=None, **caller):
    """`edits` replaces lines, counted from 1; in a binary file, the bytes at offsets from 0."""
    if kind in BINARY_KINDS:
        data = bytearray(BINARY_KINDS[kind](Caller(**caller)))
        for offset, patch in (edits or {}).items():
            data[offset : offset + len(patch)] = patch
        return bytes(data)
    lines = dict(enumerate(TEXT_KINDS[kind](Caller(**caller)), start=1)) | (edits or {})
    text = "".join(f"{line}\r\n" for line in lines.values())
    return text.encode("utf-8" if kind == "BBSDEV.DRP" else "cp437")


def write_dropfile(directory, kind="DOOR32.SYS", *, edits=None, **caller):
    """Write one file, making its directory if need be. `caller` takes the fields of `Caller`."""
    directory.mkdir(parents=True, exist_ok=True)
    path = directory / file_name(kind)
    path.write_bytes(dropfile_bytes(kind, edits=edits, **caller))
    return path
