"""Each format gives the right fields, however a BBS spells it."""

from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from carddoor.errors import Refusal
from carddoor.transports.door.dropfile import read_dropfile
from tests.support.dropfiles import KINDS, TEXT_KINDS, file_name, write_dropfile

NOW = datetime(2030, 5, 1, 20, 0, tzinfo=UTC)
SAMPLES = Path(__file__).parents[4] / "shared" / "data" / "dropfiles"

ADA, OWL = "Ada Marsh", "nightowl"
EXPECTED = {  # name, alias, user_id, node, columns, rows
    "BBSDEV.DRP": (None, OWL, "42", 3, 80, 24),
    "CALLINFO.BBS": (ADA, None, "42", 3, None, 24),
    "CHAIN.TXT": (ADA, OWL, "42", None, 80, 24),
    "DOOR.SYS": (ADA, OWL, "42", 3, None, 24),
    "DOOR.SYS short": (ADA, None, "42", 3, None, 24),
    "DOOR.SYS DoorWay": (ADA, None, None, None, None, None),
    "DOOR32.SYS": (ADA, OWL, "42", 3, None, None),
    "DORINFO1.DEF": (ADA, None, None, None, None, None),
    "EXITINFO.BBS": (ADA, None, "42", None, None, 24),
    "EXITINFO.BBS original": (ADA, None, "42", None, None, 24),
    "EXITINFO.BBS RA1": (ADA, OWL, "42", None, None, 24),
    "EXITINFO.BBS RA2": (ADA, OWL, "42", None, None, 24),
    "PCBOARD.SYS": (ADA, None, "42", 3, None, None),
    "PCBOARD.SYS old": (ADA, None, "42", 3, None, None),
    "SFDOORS.DAT": (ADA, None, "42", 3, None, None),
    "SFFILE.DAT": (ADA, None, "42", 3, None, None),
    "SFMAIN.DAT": (ADA, None, "42", 3, None, None),
    "SFMESS.DAT": (ADA, None, "42", 3, None, None),
    "SFSYSOP.DAT": (ADA, None, "42", 3, None, None),
    "TRIBBS.SYS": (ADA, OWL, "42", 3, None, None),
}


def read(path, **settings):
    return read_dropfile(path, now=NOW, **settings)


@pytest.mark.parametrize("ansi", [True, False])
@pytest.mark.parametrize("kind", KINDS)
def test_every_format(tmp_path, kind, ansi):
    path = write_dropfile(tmp_path, kind, ansi=ansi, now=NOW)
    drop = read(path)
    assert (drop.path, drop.format) == (path, file_name(kind))
    found = (drop.name, drop.alias, drop.user_id, drop.node, drop.columns, drop.rows)
    assert found == EXPECTED[kind]
    assert (drop.minutes_left, drop.ansi, drop.socket) == (45, ansi, None)
    assert drop.charset == ("cp437" if kind == "BBSDEV.DRP" else None)


SPELLINGS = {
    "LF": lambda data: data.replace(b"\r\n", b"\n"),
    "CR": lambda data: data.replace(b"\r\n", b"\r"),
    "converted twice": lambda data: data.replace(b"\r\n", b"\r\r\n"),
    "no last line end": lambda data: data.removesuffix(b"\r\n"),
    "^Z": lambda data: data + b"\x1a",
    "^Z on the last line": lambda data: data.removesuffix(b"\r\n") + b"\x1a",
    "^Z and an old file's tail": lambda data: data + b"\x1a" + b"77\r\n" * 30,
    "blank lines after": lambda data: data + b"\r\n" * 30,
    "padded": lambda data: b"  " + data.replace(b"\r\n", b" \t\r\n  "),
    "byte-order mark": lambda data: b"\xef\xbb\xbf" + data,
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_file_reads_the_same_however_it_is_saved(tmp_path, spelling):
    for kind in TEXT_KINDS:
        path = write_dropfile(tmp_path, kind, now=NOW)
        clean = read(path)
        path.write_bytes(SPELLINGS[spelling](path.read_bytes()))
        assert read(path) == clean, kind


@pytest.mark.parametrize(
    ("kind", "edits", "changes"),
    [
        # WWIV writes seconds.
        ("DOOR32.SYS", {4: "WWIV 5.9.0", 9: 1800}, {"minutes_left": 30}),
        ("PCBOARD.SYS", {109: b"\x58\x02", 126: b"\x1b", 128: b"1"}, {"minutes_left": 10}),
        ("PCBOARD.SYS", {109: b"\xa0\x8c", 128: b"1"}, {"minutes_left": 600}),
        ("PCBOARD.SYS", {128: b"0"}, {"ansi": False}),
        ("PCBOARD.SYS", {128: b"\0"}, {"ansi": False}),
        ("PCBOARD.SYS", {11: b"7", 128: b"\x1a"}, {"ansi": False}),
        ("PCBOARD.SYS", {84: b"Bo\0"}, {"name": "Bo"}),
        ("PCBOARD.SYS", {111: b" "}, {"node": None}),
        ("PCBOARD.SYS", {109: b"\xfe\xff"}, {"minutes_left": 0}),
        # Only a telnet connection with a descriptor of its own is a socket.
        ("DOOR32.SYS", {1: 2, 2: 7}, {"socket": 7}),
        ("DOOR32.SYS", {1: 2, 2: -1}, {}),
        ("DOOR32.SYS", {1: 2, 2: 0}, {}),
        ("DOOR32.SYS", {1: 2, 2: 2}, {}),
        ("DOOR32.SYS", {1: 2, 2: 4294967295}, {}),
        ("DOOR32.SYS", {1: 0, 2: 7}, {}),
        ("DOOR32.SYS", {1: 1, 2: 7}, {}),
        ("DOOR.SYS", {1: "COM0:SOCKET12"}, {"socket": 12}),
        ("DOOR.SYS", {1: "COM0:STDIO"}, {}),
        ("BBSDEV.DRP", {2: "socket", 3: 5}, {"socket": 5}),
        ("BBSDEV.DRP", {2: "socket", 3: 0}, {}),
        ("BBSDEV.DRP", {2: "local"}, {}),
        # DOOR.SYS
        ("DOOR.SYS", {1: "COM1"}, {}),
        ("DOOR.SYS short", {1: "com1"}, {}),
        ("DOOR.SYS", {1: "LOCAL"}, {}),
        ("DOOR.SYS", {18: 32767, 19: 1440}, {"minutes_left": 1440}),
        ("DOOR.SYS", {18: 600, 19: ""}, {"minutes_left": 10}),
        ("DOOR.SYS", {20: "rip"}, {}),
        ("DOOR.SYS", {20: "7E"}, {"ansi": False}),
        ("DOOR.SYS", {23: "1,2,3,\r\n4,5,6,\r\n7,8"}, {}),
        ("DOOR.SYS", dict.fromkeys(range(32, 53), ""), {"alias": None}),
        ("DOOR.SYS short", dict.fromkeys(range(32, 37), "A note on this file"), {}),
        ("DOOR.SYS short", dict.fromkeys(range(32, 60), "A note on this file"), {}),
        ("DOOR.SYS DoorWay", {1: "COMET"}, {"name": "COMET", "external_id": "name:comet"}),
        # ENiGMA's DORINFO, and a one-word name.
        (
            "DORINFO1.DEF",
            {8: "Ada", 10: 2},
            {"name": "Ada", "external_id": "name:ada ada", "has_altered_name": True},
        ),
        ("DORINFO1.DEF", {8: ""}, {"name": "Ada", "external_id": "name:ada"}),
        ("DORINFO1.DEF", {13: -1}, {}),
        # Numbers
        ("DOOR32.SYS", {5: "00042", 9: "+045", 10: 4, 11: "003"}, {}),
        ("DOOR32.SYS", {9: 32699}, {"minutes_left": 32699}),
        ("DOOR32.SYS", {9: 10**19}, {"minutes_left": 525600}),
        ("DOOR32.SYS", {9: 0}, {"minutes_left": 0}),
        ("DOOR32.SYS", {9: -3}, {"minutes_left": 0}),
        ("DOOR32.SYS", {9: "", 10: "", 11: ""}, {"minutes_left": None, "ansi": None, "node": None}),
        ("CHAIN.TXT", {16: "   119.99"}, {"minutes_left": 1}),
        ("CHAIN.TXT", {9: 0, 10: 65535}, {"columns": None, "rows": None}),
        ("CALLINFO.BBS", {35: "01/03/96"}, {"node": None}),
        # Names
        ("DOOR32.SYS", {7: ""}, {"alias": None}),
        ("DOOR32.SYS", {6: ""}, {"name": None}),
        ("DOOR32.SYS", {7: "░Renée░"}, {"alias": "░Renée░"}),
        ("DOOR32.SYS", {7: "a\x1b[2J\x0c\x1a\rb"}, {"alias": "a?[2J???b"}),
        ("DOOR32.SYS", {7: "\N{NO-BREAK SPACE}"}, {"alias": "?"}),
        ("DOOR32.SYS", {7: "x" * 5000}, {"alias": "x" * 255}),
        # BBSDEV.DRP
        ("BBSDEV.DRP", {4: "夜\u2028梟", 12: "utf-8"}, {"alias": "夜?梟", "charset": "utf8"}),
        ("BBSDEV.DRP", {12: "KOI8-R"}, {"charset": None}),
        ("BBSDEV.DRP", {1: "1.7", 20: "a later field"}, {}),
        ("BBSDEV.DRP", {11: ""}, {"minutes_left": None}),
        ("BBSDEV.DRP", {11: "2030-05-01T19:00:00Z"}, {"minutes_left": 0}),
        ("BBSDEV.DRP", {11: "9999-12-31T23:59:59Z"}, {"minutes_left": 525600}),
    ],
)
def test_what_real_boards_write(tmp_path, kind, edits, changes):
    plain = read(write_dropfile(tmp_path, kind, now=NOW))
    assert read(write_dropfile(tmp_path, kind, edits=edits, now=NOW)) == replace(plain, **changes)


def test_tribbs_may_stop_before_the_alias(tmp_path):
    path = write_dropfile(tmp_path, "TRIBBS.SYS")
    path.write_bytes(path.read_bytes().removesuffix(b"nightowl\r\n"))
    assert (read(path).name, read(path).alias) == (ADA, None)


def read_custom(tmp_path, keywords, text, name="caller.inf"):
    (tmp_path / name).write_text(text)
    return read(tmp_path, custom_name=name.title(), custom_lines=keywords.split())


def test_a_custom_file(tmp_path):
    keywords = "Ignore USERLASTNAME UserFirstName City alias MinutesLeft ANSI Node ScreenLength"
    drop = read_custom(tmp_path, keywords, "\nMarsh\nAda\nAnytown\nnightowl\n45\nGR\n3\n24\n")
    assert (drop.format, drop.name, drop.alias, drop.user_id) == ("CALLER.INF", ADA, OWL, None)
    assert (drop.minutes_left, drop.ansi, drop.node, drop.rows) == (45, True, 3, 24)


@pytest.mark.parametrize(
    ("keywords", "text", "minutes", "ansi"),
    [
        ("Ignore Alias", "", None, None),
        ("MinutesLeft", "1:30", 90, None),
        ("SecondsLeft", "10:59", 10, None),
        ("SecondsLeft", "2:00:00", 120, None),
        ("HoursLeft MinutesLeft SecondsLeft", "1\n5\n120", 67, None),
        ("ANSI", "true", None, True),
        ("ANSI AVATAR", "No\nF", None, False),
        ("ANSI RIP", "0\n1", None, True),
    ],
)
def test_custom_times_and_flags(tmp_path, keywords, text, minutes, ansi):
    drop = read_custom(tmp_path, f"UserName {keywords}", f"{ADA}\n{text}")
    assert (drop.name, drop.minutes_left, drop.ansi) == (ADA, minutes, ansi)


@pytest.mark.parametrize("name", ["door.sys", "exitinfo.bbs", "dorinfo2.def"])
def test_a_custom_file_replaces_the_format_of_its_name(tmp_path, name):
    assert read_custom(tmp_path, "Ignore Alias", "COM1:\nnightowl\n", name).alias == OWL


def test_a_custom_file_must_name_the_caller_and_be_whole(tmp_path):
    with pytest.raises(Refusal, match="custom_file_lines must include UserName"):
        read_custom(tmp_path, "Node", "3\n")
    with pytest.raises(Refusal, match=r"caller\.inf: line 2 is missing"):
        read_custom(tmp_path, "UserName MinutesLeft", "Ada\n")


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the public samples are not here")
@pytest.mark.parametrize(
    ("board", "expected"),
    [
        ("jezebel", ("DORINFO1.DEF", "Sample Caller", None, 60, True, None)),
        ("opendoors", ("DORINFO1.DEF", "TEST USER", None, 60, True, None)),
        ("talisman", ("DOOR32.SYS", "Sample Caller", "sAMPLE", 90, True, 1)),
    ],
)
def test_public_samples(board, expected):
    drop = read(SAMPLES / board)
    assert (drop.format, drop.name, drop.alias, drop.minutes_left, drop.ansi, drop.node) == expected
