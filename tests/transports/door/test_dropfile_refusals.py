"""A bad file gets a message that names it and the line, and no message gives away a password."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carddoor.errors import Refusal
from carddoor.transports.door.dropfile import read_dropfile
from tests.support.dropfiles import (
    BINARY_KINDS,
    KINDS,
    PASSWORD,
    TEXT_KINDS,
    dropfile_bytes,
    file_name,
    write_dropfile,
)

NOW = datetime(2030, 5, 1, 20, 0, tzinfo=UTC)
SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=300)


def refused(path):
    with pytest.raises(Refusal) as caught:
        read_dropfile(path, now=NOW)
    message = str(caught.value)
    assert message.startswith(f"{path}: ")
    return message


def everything_said(path):
    """All that could reach a log: the result, or the refusal and the errors behind it."""
    try:
        return repr(read_dropfile(path, now=NOW))
    except Refusal as refusal:
        return repr((refusal, refusal.__cause__, refusal.__context__))


@pytest.mark.parametrize("kind", TEXT_KINDS)
def test_short_empty_and_oversized_text(tmp_path, kind):
    path = write_dropfile(tmp_path, kind)
    start = b"".join(path.read_bytes().splitlines(keepends=True)[:4])
    for data, problem in [
        (start, "line 5 is missing"),
        (start + b"\x1a", "line 5 is missing"),
        (b"", "line 1 is missing: the file is empty"),
        (b"\r\n\x1a", "line 1 is missing: the file is empty"),
        (start + b"x" * 65536, "line 5 goes past 64 KiB"),
        (start.decode().encode("utf-16"), "line 1 is UTF-16"),
    ]:
        path.write_bytes(data)
        assert problem in refused(path)


@pytest.mark.parametrize("kind", BINARY_KINDS)
@pytest.mark.parametrize("size", [0, 127])
def test_short_binary(tmp_path, kind, size):
    path = write_dropfile(tmp_path, kind)
    os.truncate(path, size)
    assert f"byte {size} is missing" in refused(path)


def test_a_file_cut_within_the_user_number_is_not_another_user(tmp_path):
    path = write_dropfile(tmp_path, "DOOR.SYS", number=4242)
    os.truncate(path, path.read_bytes().index(b"4242") + 2)
    assert "line 27 is missing" in refused(path)


@pytest.mark.parametrize(
    ("kind", "edits", "problem"),
    [
        ("DOOR32.SYS", {5: "four"}, "line 5 should hold the user number"),
        ("DOOR32.SYS", {5: "4²"}, "line 5 should hold the user number"),
        ("DOOR32.SYS", {6: "", 7: " "}, "line 6 should hold the caller's name"),
        ("DOOR32.SYS", {9: "9" * 5000}, "line 9 should hold the minutes left"),
        ("DOOR.SYS", {20: "24"}, "line 20 should hold the ANSI setting (GR, RIP, NG, 7E)"),
        ("DOOR.SYS", {23: "1,2,\r\n3,4", 26: "Z"}, "line 27 should hold the user number"),
        ("DORINFO1.DEF", {1: "\r\nSample BBS"}, "line 10 should hold the ANSI setting"),
        ("BBSDEV.DRP", {1: "2.0"}, "line 1 should hold version 1.x"),
        ("BBSDEV.DRP", {2: "fossil"}, "line 2 should hold stdio, socket or local"),
        ("BBSDEV.DRP", {2: "socket"}, "line 3 should hold the socket's descriptor"),
        ("BBSDEV.DRP", {4: ""}, "line 4 should hold the caller's name"),
        ("BBSDEV.DRP", {11: "2030-05-01 21:00"}, "line 11 should hold the log-off time"),
        ("EXITINFO.BBS", {241: b"\xff"}, "byte 241 should hold the length of a name"),
        ("EXITINFO.BBS", {241: b"\0"}, "byte 241 should start the caller's name"),
        ("PCBOARD.SYS", {11: b"?"}, "byte 11 should hold the graphics setting"),
        ("PCBOARD.SYS", {84: b" " * 25}, "byte 84 should start the caller's name"),
    ],
)
def test_a_wrong_field_is_named(tmp_path, kind, edits, problem):
    assert problem in refused(write_dropfile(tmp_path, kind, edits=edits))


def test_paths_that_lead_to_no_drop_file(tmp_path):
    assert "no such file" in refused(tmp_path / "DOOR.SYS")
    assert "holds no drop file" in refused(tmp_path)
    (tmp_path / "notes.txt").write_text("hello")
    assert "the names known are BBSDEV.DRP, DOOR32.SYS" in refused(tmp_path / "notes.txt")
    assert "no such file" in refused(tmp_path / "node9" / "DOOR.SYS")
    assert "no such file" in refused(tmp_path / "notes.txt" / "DOOR.SYS")
    assert "cannot read it" in refused(tmp_path / ("x" * 300))


def test_pipes_and_devices_are_not_opened(tmp_path):
    os.mkfifo(tmp_path / "DOOR.SYS")
    assert "not an ordinary file" in refused(tmp_path / "DOOR.SYS")
    assert "not an ordinary file" in refused(Path(os.devnull))
    assert "holds no drop file" in refused(tmp_path)


@pytest.mark.parametrize("kind", KINDS)
def test_reading_leaves_the_file_alone_and_the_password_in_it(tmp_path, kind):
    path = write_dropfile(tmp_path, kind)
    before = (path.read_bytes(), path.stat().st_mtime_ns)
    assert PASSWORD.lower() not in everything_said(path).lower()
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before


@pytest.mark.parametrize("kind", ["CALLINFO.BBS", "DOOR.SYS", "SFDOORS.DAT", "TRIBBS.SYS"])
def test_a_password_that_slips_to_another_line_stays_secret(tmp_path, kind):
    path = write_dropfile(tmp_path, kind)
    lines = path.read_bytes().splitlines(keepends=True)
    for at in range(lines.index(f"{PASSWORD}\r\n".encode()) + 1):
        gained = [[*lines[:at], *[b"\r\n"] * count, *lines[at:]] for count in range(1, 25)]
        lost = [[*lines[:at], *lines[at + count :], *[b"0\r\n"] * count] for count in range(1, 7)]
        for slipped in gained + lost:
            path.write_bytes(b"".join(slipped))
            assert PASSWORD.lower() not in everything_said(path).lower()


@st.composite
def damaged_files(draw):
    kind = draw(st.sampled_from(KINDS))
    pieces = re.split(rb"(\r\n|\0{8})", dropfile_bytes(kind, now=NOW))
    junk = st.binary(max_size=40) | st.integers().map(lambda number: str(number).encode())
    for _ in range(draw(st.integers(0, 4))):
        pieces[draw(st.integers(0, len(pieces) - 1))] = draw(junk)
    return kind, b"".join(pieces)


@SEEDED
@given(damaged_files() | st.tuples(st.sampled_from(KINDS), st.binary(max_size=3000)))
def test_any_bytes_give_a_caller_or_a_refusal(tmp_path_factory, sample):
    kind, data = sample
    directory = tmp_path_factory.getbasetemp() / "any bytes" / kind
    directory.mkdir(parents=True, exist_ok=True)
    (directory / file_name(kind)).write_bytes(data)
    with suppress(Refusal):
        drop = read_dropfile(directory, now=NOW)
        assert drop.name or drop.alias
        assert f"{drop.name}{drop.alias}{drop.user_id}{drop.external_id}".isprintable()
        assert drop.minutes_left is None or 0 <= drop.minutes_left <= 525600
        assert drop.socket is None or 2 < drop.socket < 2**31


def test_the_reader_loads_without_the_heavy_libraries():
    script = "import sys, carddoor.transports.door.dropfile; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"asyncssh", "prompt_toolkit", "pydantic", "sqlalchemy"} & set(loaded)
