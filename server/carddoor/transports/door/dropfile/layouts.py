"""Every line-based format as a table of line numbers, and the ways BBSes depart from them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from carddoor.errors import Refusal
from carddoor.transports.door.dropfile.lines import NOWHERE, LineLayout, Lines
from carddoor.transports.door.dropfile.values import (
    DEADLINE,
    DESCRIPTOR,
    EMULATION,
    HOURS,
    MINUTES,
    SECONDS,
    ansi_words,
    initial,
    integer,
)

_PORT = re.compile(r"COM[0-9]+(:.*)?", re.IGNORECASE)  # WWIV leaves the colon out
_SOCKET_PORT = re.compile(r"COM0:SOCKET([0-9]+)", re.IGNORECASE)
_YES_OR_NO = ansi_words("Y", "N")


def _door_sys_dialect(lines: Lines, layout: LineLayout) -> LineLayout:
    # A long file is never DoorWay's. Read as one, its port or speed would be everybody's name.
    if not _PORT.fullmatch(lines[1]) and not any(lines[n] for n in range(20, 32)):
        return DOORWAY
    spill = 0  # the list of conferences on line 23 may run over more lines
    while "," in lines[24 + spill]:
        spill += 1
    # Old files stop at line 31 and may go on with prose, where long ones have a time and flags.
    prose = any(" " in lines[n + spill] for n in range(37, 41))
    has_alias = len(lines) >= 40 + spill and not prose
    return replace(
        layout,
        length=layout.length + spill,
        user_number=layout.user_number + spill,
        alias=layout.alias + spill if has_alias else NOWHERE,
        time=layout.time if lines[19] else {18: SECONDS},  # second choice: often capped at 32767
    )


def _door_sys_socket(lines: Lines) -> int | None:
    match = _SOCKET_PORT.fullmatch(lines[1])
    return integer(match[1]) if match else None


def _door32_dialect(lines: Lines, layout: LineLayout) -> LineLayout:
    from_wwiv = lines[4].upper().startswith("WWIV ")
    return replace(layout, time={9: SECONDS}) if from_wwiv else layout


def _door32_socket(lines: Lines) -> int | None:
    return integer(lines[2]) if integer(lines[1]) == 2 else None


def _dorinfo_dialect(lines: Lines, layout: LineLayout) -> LineLayout:
    """ENiGMA writes the first word of a user name as both first and last name.

    Somebody may really be called Bo Bo, so it takes a second sign: ENiGMA does the same to the
    sysop's name, and writes 2 for ANSI.
    """
    is_enigmas = lines[10] == "2" or lines[2] == lines[3] != ""
    return replace(layout, alters_names=is_enigmas and lines[7] == lines[8])


def _bbsdev_dialect(lines: Lines, layout: LineLayout) -> LineLayout:
    if not re.fullmatch(r"1(\.[0-9]+)?", lines[1]):
        raise lines.refusal(1, "should hold version 1.x, the only one known")
    return layout


def _bbsdev_socket(lines: Lines) -> int | None:
    connection = lines[2].lower()
    if connection in ("local", "stdio"):
        return None
    if connection != "socket":
        raise lines.refusal(2, "should hold stdio, socket or local: serial ports are not supported")
    return lines.read(3, DESCRIPTOR)


BBSDEV = LineLayout(
    length=19,
    alias=4,
    user_key=5,
    time={11: DEADLINE},
    ansi={8: _YES_OR_NO},
    node=18,
    columns=6,
    rows=7,
    charset=12,
    encoding="utf-8",
    socket=_bbsdev_socket,
    dialect=_bbsdev_dialect,
)
CALLINFO = LineLayout(
    length=31,
    name=(1,),
    user_number=8,
    time={5: MINUTES},  # line 9 is seconds left in Synchronet, but the log-on time in WWIV
    ansi={6: ansi_words("COLOR", "MONO")},
    node=35,
    rows=23,
)
CHAIN = LineLayout(
    length=30,
    name=(3,),
    alias=2,
    user_number=1,
    time={16: SECONDS},
    ansi={14: EMULATION},
    columns=9,
    rows=10,
    speed=20,
)
DOOR32 = LineLayout(
    length=11,
    name=(6,),
    alias=7,
    user_number=5,
    time={9: MINUTES},
    ansi={10: EMULATION},
    node=11,
    speed=3,
    socket=_door32_socket,
    dialect=_door32_dialect,
)
DOOR_SYS = LineLayout(
    length=31,
    name=(10,),
    alias=36,
    user_number=26,
    time={19: MINUTES},
    ansi={20: ansi_words("GR RIP", "NG 7E")},
    node=4,
    rows=21,
    speed=2,
    socket=_door_sys_socket,
    dialect=_door_sys_dialect,
)
DOORWAY = LineLayout(length=5, name=(1,), time={4: MINUTES}, ansi={5: initial("G")})
# The x of DORINFOx.DEF is no guide to the node: packages count differently, or always write 1.
DORINFO = LineLayout(
    length=12,
    name=(7, 8),
    time={12: MINUTES},
    ansi={10: EMULATION},
    speed=5,
    dialect=_dorinfo_dialect,
)
SPITFIRE = LineLayout(
    length=32,
    name=(2,),
    user_number=1,
    time={7: MINUTES},
    ansi={10: ansi_words("TRUE", "FALSE")},
    node=24,
)
TRIBBS = LineLayout(
    length=18,  # the alias, on the last line, may be missing
    name=(2,),
    alias=19,
    user_number=1,
    time={7: MINUTES},
    ansi={6: _YES_OR_NO},
    node=11,
)

_CUSTOM_TIMES = {"hoursleft": HOURS, "minutesleft": MINUTES, "secondsleft": SECONDS}
_CUSTOM_ANSI = {"ansi": initial("1TYG"), "avatar": initial("1TY"), "rip": initial("1TY")}


def custom_layout(keywords: Sequence[str]) -> LineLayout:
    """Makes a layout from OpenDoors' CustomFileLine keywords, one for each line."""
    line = {keyword.lower(): number for number, keyword in enumerate(keywords, start=1)}
    parts = ["username"] if "username" in line else ["userfirstname", "userlastname"]
    name = tuple(line[part] for part in parts if part in line)
    if not name and "alias" not in line:
        raise Refusal(
            "[door] custom_file_lines must include UserName, UserFirstName, UserLastName or Alias."
        )
    may_be_missing = ("ignore", "alias")
    return LineLayout(
        length=max((line[word] for word in line if word not in may_be_missing), default=1),
        name=name,
        alias=line.get("alias", NOWHERE),
        time={line[word]: value for word, value in _CUSTOM_TIMES.items() if word in line},
        ansi={line[word]: value for word, value in _CUSTOM_ANSI.items() if word in line},
        node=line.get("node", NOWHERE),
        rows=line.get("screenlength", NOWHERE),
        speed=line.get("modembps", NOWHERE),
    )
