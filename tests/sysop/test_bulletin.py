import json
import os
import pty
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from click.testing import CliRunner

from carddoor.terminal.artwork import sauce
from cardsysop.cli import main
from tests.support.deals import WINNABLE, WINNING_MOVES

PROGRAM = Path(sys.executable).with_name("cardsysop")


@pytest.fixture
def publish(board, tmp_path, monkeypatch):
    """Runs the command in a scratch directory, on a board where nightowl won on 10 March."""
    board.play("nightowl", cards=WINNABLE, moves=WINNING_MOVES)
    board.play("quill")
    monkeypatch.chdir(tmp_path)

    def run(*arguments, settings=""):
        board.places.config.write_text('timezone = "UTC"\n' + settings)
        place = ["--data-dir", str(board.places.data_dir)]
        return CliRunner().invoke(
            main, ["bulletin", *place, *arguments], obj=board.clock, catch_exceptions=False
        )

    return run


def entries(*outputs):
    return "".join(f'[[bulletin]]\noutput = "{output}"\n' for output in outputs)


def test_with_no_settings_it_prints_both_top_tens(publish):
    result = publish()
    assert result.exit_code == 0
    assert result.stdout.count("Top ten") == 2
    assert "2,000 by nightowl, March 2026" in result.stdout
    assert "\x1b" not in result.stdout


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        ("TOP.ANS", b"\x1b[0"),
        ("top.rip", b"!|*"),
        ("top.txt", b".---."),
        ("top.asc", b".---."),
        ("top.utf8", "╭───╮".encode()),
        ("top.utf8ans", b"\x1b[37;40m"),
        ("top.html", b"<!DOCTYPE"),
        ("top.json", b"{"),
        ("top.ans --format utf8", b"\x1b[37;40m"),
        ("top.txt --format utf8", "╭───╮".encode()),
        ("BULLET1 --format ANSI", b"\x1b[0"),
        ("top.txt --json", b"{"),
    ],
)
def test_the_format_follows_the_flag_and_then_the_name(publish, arguments, start):
    name, *rest = arguments.split()
    assert publish("--output", name, *rest).stdout == f"Wrote {name}\n"
    content = Path(name).read_bytes()
    assert content.lstrip().startswith(start)
    assert b"nightowl" in content


def test_standard_output_gets_the_same_bytes_as_a_file(publish):
    publish("--output", "top.ans")
    assert publish("--format", "ansi", "--output", "-").stdout_bytes == Path("top.ans").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "kind", "period", "users"),
    [
        ("--rows 1", "top-ten", "2026-04", []),
        ("--month 2026-03 --rows 1", "top-ten", "2026-03", ["nightowl"]),
        ("--kind last-month", "last-month", "2026-03", ["nightowl", "quill"]),
        ("--day 2026-03-10", "daily", "2026-03-10", ["nightowl", "quill"]),
        ("--kind champions --month 2026-03", "champions", "2026-03", ["nightowl"]),
        ("--kind daily-deal --day 2026-03-10", "daily-deal", "2026-03-10", []),
        ("--kind all-time", "all-time", None, ["nightowl"]),
    ],
)
def test_options_choose_the_table(publish, board, arguments, kind, period, users):
    board.clock.set("2026-04-01T00:00")
    document = json.loads(publish("--json", "--game", "tripeaks", *arguments.split()).stdout)
    (table,) = document["tables"]
    assert (document["kind"], document["period"]) == (kind, period)
    assert [row["user"] for row in table["scores"]] == users


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--kind", "top-ten", "--day", "2026-03-10"], "--day does not apply to top-ten"),
        (["--kind", "all-time", "--month", "2026-03"], "--month does not apply to all-time"),
        (["--kind", "daily", "--month", "2026-03"], "only to top-ten, last-month, champions"),
        (["--kind", "champions", "--rows", "5"], "--rows does not apply"),
        (["--month", "2026-03", "--day", "2026-03-10"], "not both"),
        (["--json", "--format", "rip"], "not both"),
        (["--month", "2026-04"], "April 2026 has not begun"),
        (["--day", "2026-03-11"], "Wednesday 11 March 2026 has not begun"),
        (["--rows", "101"], "1<=x<=100"),
        (["--title", "x" * 61], "at most 60"),
        (["--title", "two\nlines"], "one line"),
        (["--output", "top.pdf"], "Cannot tell the format of top.pdf"),
        (["--output", "missing/top.ans"], "there is no directory"),
        (["--output", "text/", "--format", "ansi"], "needs a file name"),
        (["--output", ""], "needs a file name"),
        (["--output", "~no-such-user/top.ans"], "no home directory"),
        (["--output", "board/carddoor.db", "--json"], "the board's own files"),
        (["--output", "board/carddoor.db-wal", "--json"], "the board's own files"),
        (["--output", "board/carddoor.toml", "--json"], "the board's own files"),
    ],
)
def test_what_cannot_be_meant_is_refused(publish, arguments, complaint):
    result = publish(*arguments)
    assert result.exit_code != 0
    assert complaint in result.stderr
    assert result.stdout == ""
    assert list(Path().iterdir()) == [Path("board")]


def test_it_writes_every_bulletin_in_the_settings(publish, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    options = 'game = "tripeaks"\nkind = "daily"\nformat = "json"\ntitle = "Today"\nrows = 1\n'
    assert publish(settings=entries("top.ans", "~/today") + options).exit_code == 0
    assert sauce.split(Path("board/top.ans").read_bytes())[1].title == "Top ten"
    document = json.loads(Path("today").read_bytes())
    (table,) = document["tables"]
    assert (document["kind"], document["title"], len(table["scores"])) == ("daily", "Today", 1)


def test_any_option_leaves_the_settings_bulletins_alone(publish):
    assert "nightowl" in publish("--json", settings=entries("top.ans")).stdout
    assert not Path("board/top.ans").exists()


@pytest.mark.parametrize(
    ("output", "complaint"),
    [
        ("missing/top.ans", "there is no directory"),
        ("top.pdf", "Cannot tell the format"),
        ("./first.ans", "An earlier [[bulletin]] also writes"),
    ],
)
def test_one_failure_fails_the_run_but_spares_the_rest(publish, output, complaint):
    result = publish(settings=entries("first.ans", output, "last.html"))
    assert result.exit_code == 1
    assert complaint in result.stderr
    assert "1 of 3 bulletins could not be written" in result.stderr
    assert Path("board/first.ans").exists()
    assert Path("board/last.html").exists()


def test_a_directory_without_a_board_is_left_empty(tmp_path):
    arguments = ["bulletin", "--data-dir", str(tmp_path), "--output", str(tmp_path / "top.ans")]
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 1
    assert str(tmp_path) in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variables", "start"),
    [
        ({}, b"\x1b[37;40m"),
        ({"NO_COLOR": "1"}, "╭───╮".encode()),
        ({"PYTHONIOENCODING": "latin-1"}, b".---."),
    ],
)
def test_a_terminal_gets_what_suits_it(board, variables, start):
    ours, theirs = pty.openpty()
    command = [PROGRAM, "bulletin", "--data-dir", board.places.data_dir]
    environment = {"TERM": "xterm", "LANG": "C.UTF-8"} | variables
    seen = b""
    with subprocess.Popen(command, stdout=theirs, env=environment) as process:
        os.close(theirs)
        with suppress(OSError):  # how Linux says that the far end has closed
            while chunk := os.read(ours, 4096):
                seen += chunk
    os.close(ours)
    assert process.returncode == 0
    assert seen.lstrip().startswith(start)
