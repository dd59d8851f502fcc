"""Both programs' commands, arguments, flags and exit statuses, each by being used."""

import json
import os
import pty
import select
import shlex
import subprocess
import time
from contextlib import contextmanager

import click
import pytest
from click.testing import CliRunner

import carddoor.cli
import cardsysop.cli
from tests.released.programs import CARDDOOR, DATA, Sysop, lived_in_board, lost, recorded
from tests.released.serving import PATIENCE, new_key, public
from tests.support.machine import quiet_zone

DROP_FILE = DATA / "DOOR32.SYS"


def script():
    lines = (DATA / "cardsysop.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


@pytest.mark.slow
def test_a_sysops_script(tmp_path, monkeypatch):
    sysop = lived_in_board(tmp_path / "board", quiet_zone())
    monkeypatch.chdir(tmp_path)
    for name in ("first", "second"):
        (tmp_path / f"{name}.pub").write_text(f"{public(new_key())} {name}\n")
    (tmp_path / "third.pub").write_text(public(new_key()))
    (tmp_path / "password").write_text("a long enough one\n")
    (tmp_path / "DOOR32.SYS").write_bytes(DROP_FILE.read_bytes())
    (tmp_path / "deal").write_text(" ".join(recorded("board-0001.json")["game list"][69]["cards"]))

    for line in script():
        line, _, expected = line.partition(" => ")
        command, _, source = line.partition(" < ")
        status = int(expected) if expected.isdecimal() else 0
        result = sysop.run(command, status, input=source and (tmp_path / source).read_text())
        if status:
            assert (result.stdout, bool(result.stderr)) == ("", True), command
        elif expected:
            assert lost(json.loads(expected), json.loads(result.stdout), command) == []


@pytest.mark.parametrize(
    ("format_", "extension", "mark"),
    [
        ("ansi", "ans", b"\x1b["),
        ("ascii", "asc", b"Ada"),
        ("ascii", "txt", b"Ada"),
        ("rip", "rip", b"!|"),
        ("utf8", None, "Zoë".encode()),
        ("html", "html", b"</html>"),
        ("json", "json", b'"tables"'),
    ],
)
def test_bulletin_formats(released_board, tmp_path, format_, extension, mark):
    command = "bulletin --month 2025-05"
    assert mark in released_board.sysop.run(f"{command} --format {format_}").stdout_bytes
    if extension:
        released_board.sysop.run(f"{command} --output '{tmp_path}/top.{extension}'")
        assert mark in (tmp_path / f"top.{extension}").read_bytes()


@pytest.mark.parametrize(
    "kind", ["top-ten", "last-month", "daily", "champions", "all-time", "daily-deal"]
)
def test_a_bulletin_that_names_no_game_has_exactly_the_first_two(released_board, kind):
    bulletin = released_board.sysop.json(f"bulletin --kind {kind}")
    assert [table["game"] for table in bulletin["tables"]] == ["tripeaks", "backhouse"]


def test_init_makes_the_files_that_scripts_copy(tmp_path):
    sysop = Sysop(tmp_path / "board")
    sysop.run("user list", 1)
    sysop.run("init")
    names = {"carddoor.toml", "carddoor.db", "ansi", "ssh_host_ed25519_key", "ssh_host_rsa_key"}
    assert names <= {path.name for path in sysop.data_dir.iterdir()}


@pytest.mark.parametrize(
    ("main", "commands"),
    [
        (carddoor.cli.main, ["serve", "play", "door"]),
        (cardsysop.cli.main, ["console", "user", "user key add", "game", "ban"]),
    ],
)
def test_help_version_and_places(main, commands):
    places = "--data-dir board --config board.toml"
    for line in ("--version", "-h", *(f"{places} {each} {places} --help" for each in commands)):
        result = CliRunner().invoke(main, shlex.split(line))
        assert (result.exit_code, bool(result.stdout)) == (0, True), line
    assert CliRunner().invoke(main, ["zzz"]).exit_code == 2


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_completion(shell):
    variable = "_CARDSYSOP_COMPLETE"
    result = CliRunner().invoke(cardsysop.cli.main, env={variable: f"{shell}_source"})
    assert variable in result.stdout


@pytest.mark.slow
def test_a_door_knows_the_caller_whom_the_release_linked(tmp_path):
    sysop = lived_in_board(tmp_path / "board")
    with running(["door", DROP_FILE, "--game", "backhouse", "--node", "9"], sysop) as answer:
        answer(b"(T)ext mode: ", "t\r\rx\re\r")
    played = {"user": "Bob", "game": "backhouse", "moves": ["d"], "ending": "resigned"}
    assert lost([played], sysop.json("game list --limit 1")) == []


def test_a_door_may_be_told_its_drop_file_by_a_variable(monkeypatch):
    monkeypatch.setenv("BBSDEV_DRP", str(DROP_FILE))
    door = carddoor.cli.main.get_command(click.Context(carddoor.cli.main), "door")
    assert str(DROP_FILE) in map(str, door.make_context("door", []).params.values())


@pytest.mark.slow
def test_play(tmp_path):
    sysop = lived_in_board(tmp_path / "board")
    with running(["play", "tripeaks", "--as", "Zoë Marsh"], sysop) as answer:
        answer(b"Move: ", "\rx\re\r")  # her stored options ask for text mode
    played = {"user": "Zoë Marsh", "game": "tripeaks", "moves": ["d"], "ending": "resigned"}
    assert lost([played], sysop.json("game list --limit 1")) == []


@contextmanager
def running(arguments, sysop):
    """`carddoor` on a terminal. After the block it must exit with 0."""
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        [CARDDOOR, *arguments],
        stdin=theirs,
        stdout=theirs,
        env=os.environ | {"CARDDOOR_DATA_DIR": str(sysop.data_dir), "TERM": "xterm"},
    )

    def answer(prompt, typed):
        heard = b""
        while prompt not in heard:
            assert select.select([ours], [], [], PATIENCE)[0], heard
            heard += os.read(ours, 4096)
        os.write(ours, typed.encode())

    try:
        yield answer
        deadline = time.monotonic() + PATIENCE
        while process.poll() is None and time.monotonic() < deadline:
            if select.select([ours], [], [], 0.02)[0]:
                os.read(ours, 4096)  # a terminal that is not read holds its program up
        assert process.returncode == 0
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)
