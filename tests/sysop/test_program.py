"""What all the commands have in common."""

import os
import subprocess
import sys
import tracemalloc
from contextlib import redirect_stdout
from textwrap import dedent

import click
import pytest

from carddoor.domain.accounts import identities
from carddoor.domain.presence import nodes
from cardsysop import output
from cardsysop.cli import main

NEED_A_BOARD = [
    "user list",
    "user add owl",
    "user edit owl --lock",
    "game list",
    "scores --game tripeaks",
    "season list",
    "reset --yes",
    "who",
    "kick 1",
    "message hello",
    "ban list",
    "board list",
    "log",
    "console",
    "backup copy.db",
    "doctor",
]


def every_command(group=main, path=()):
    for name in group.commands:
        _, command, _ = group.resolve_command(click.Context(group), [name])
        yield (*path, name)
        if isinstance(command, click.Group):
            yield from every_command(command, (*path, name))


def test_every_command_has_help_with_an_example_and_the_shared_options(run):
    paths = list(every_command())
    assert ("user", "key", "remove") in paths
    for path in paths:
        text = run(*path, "--help").stdout
        assert "Example" in text, path
        assert text.count("--data-dir DIR") == 1, path


def test_the_first_help_loads_no_heavy_library():
    script = "from cardsysop.cli import main; main(['--help'])"
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-c", script], capture_output=True, text=True
    )
    assert "Players and scores" in result.stdout
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"sqlalchemy", "pydantic", "rich", "asyncssh", "prompt_toolkit"}


def test_on_windows_each_program_says_in_one_line_what_it_needs():
    script = """
        import sys, click, platformdirs, prompt_toolkit, ssl, uuid
        sys.modules |= dict.fromkeys(["fcntl", "grp", "pty", "pwd", "resource", "termios", "tty"])
        import carddoor.cli, cardsysop.cli
        sys.platform = "win32"
        for program, command in [(carddoor.cli, "serve"), (cardsysop.cli, "init")]:
            try:
                program.main([command])
            except SystemExit as stop:
                print(stop.code)
    """
    result = subprocess.run([sys.executable, "-c", dedent(script)], capture_output=True, text=True)
    assert result.stdout == "1\n1\n"
    assert (
        result.stderr == "Error: Card Door needs Linux or another Unix. On Windows, use WSL.\n" * 2
    )


def test_version(run):
    assert run("--version").stdout.startswith("cardsysop, version 1.")


@pytest.mark.parametrize("exists", [True, False])
@pytest.mark.parametrize("command", NEED_A_BOARD)
def test_without_a_database_it_says_where_it_looked_and_creates_nothing(
    run, tmp_path, monkeypatch, command, exists
):
    monkeypatch.chdir(tmp_path)
    data_dir = tmp_path if exists else tmp_path / "typo"
    result = run("--data-dir", data_dir, *command.split())
    assert result.exit_code == 1
    assert f"no database at {data_dir / 'carddoor.db'}" in result.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("position", range(5))
def test_the_data_directory_may_be_named_anywhere_and_beats_the_environment(run, board, position):
    board.player("owl")
    words = ["user", "key", "list", "owl"]
    words[position:position] = ["--data-dir", board.places.data_dir]
    assert run(*words, env={"CARDDOOR_DATA_DIR": "/nowhere"}).stdout == "owl has no keys.\n"


def complete(run, line, board):
    words = {"COMP_WORDS": line, "COMP_CWORD": str(len(line.split(" ")) - 1)}
    place = {"CARDDOOR_DATA_DIR": str(board.places.data_dir)}
    result = run(env={"_CARDSYSOP_COMPLETE": "bash_complete", **words, **place})
    return [line.partition(",")[2] for line in result.stdout.splitlines() if line]


def test_the_shell_completes_commands_choices_and_handles(run, board):
    for handle in ("Nightowl", "nightjar", "wren"):
        board.player(handle)
    assert complete(run, "cardsysop res", board) == ["reset", "restore"]
    assert complete(run, "cardsysop scores --game t", board) == ["tripeaks"]
    assert complete(run, "cardsysop user show ni", board) == ["nightjar", "Nightowl"]
    assert complete(run, "cardsysop --data-dir /nowhere user show ni", board) == []


def test_other_peoples_text_stays_text(sysop, board):
    handle = board.write(identities.enter, "bbs", "user:1", "[red]Bob[/] :smile:").handle
    board.play(handle)
    holder = board.call(handle)
    board.write(nodes.report, {holder.call_id: nodes.Presence("\x1b[2Jbusy")})
    for command in (
        "user list",
        "game list",
        "game show 1",
        "who",
        "log",
        "scores --game tripeaks",
    ):
        text = sysop(*command.split())
        assert "[red]Bob[/] :smile:" in text, command
        assert "\x1b" not in text, command
    assert "\x1b" not in sysop.refused("user", "show", "\x1b]0;x\x07")


def test_piped_output_is_neither_folded_nor_padded(sysop):
    reason = "a long story " * 15
    sysop("ban", "add", "192.0.2.7", "--reason", reason)
    heading, line = sysop("ban", "list").splitlines()
    assert heading.endswith("Reason")
    assert line.endswith(reason.strip())


def test_a_long_table_is_laid_out_like_a_short_one(capsys):
    rows = [("山田太郎", 1200, None), ("Zoë\t", 3, output.cell("locked", "red")), ("owl", 0, "")]
    printed = []
    for long in (3, 1):
        assert output.table(("Player", ">Points", "Notes"), iter(rows), indent=2, long=long) == 3
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[1]
    assert "  山田太郎   1,200  -\n" in printed[0]


@pytest.mark.parametrize("as_json", [False, True])
def test_a_long_list_is_not_held_in_memory_nor_printed_while_it_is_read(tmp_path, as_json):
    def rows():
        yield from ([f"{number:500}"] for number in range(4000))
        assert printed.tell() == 0  # or a pager could hold the transaction open

    with (tmp_path / "printed").open("w") as printed, redirect_stdout(printed):
        tracemalloc.start()
        try:
            output.json_array(rows(), spool=True) if as_json else output.table(
                ["N"], rows(), long=9
            )
            _, most = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        assert printed.tell() > 2_000_000 > 5 * most


@pytest.mark.slow
def test_a_name_beyond_the_locale_does_not_stop_a_listing(process, board):
    board.player("山田")
    env = os.environ | {"PYTHONIOENCODING": "latin-1"}
    result = process("user", "list", "--data-dir", board.places.data_dir, env=env)
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"??" in result.stdout


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("scores --game tripeaks --month March", "is not a month. Write it like 2026-03"),
        ("scores --game tripeaks --month 2026-13", "is not a month"),
        ("scores --game tripeaks --month 2026-03-01", "is not a month"),
        ("scores --game tripeaks --day 2026-02-30", "is not a day"),
        ("scores --game tripeaks --day 0001-01-01", "is not a day"),
        ("scores --game tripeaks --day 2026-03-01 --month 2026-03", "not both"),
        ("scores --game poker", "tripeaks"),
        ("game show 99999999999999999999999", "is not a whole number from 1"),
        ("kick 0", "is not a whole number from 1"),
        ("ban add 192.0.2.7 --for 7", "30m, 12h, 7d or 2w"),
        ("ban add 192.0.2.7 --for 1month", "30m, 12h, 7d or 2w"),
        ("user edit owl --points 5", "--points needs --game"),
        ("user edit owl --game tripeaks --points -5", "from 0 to 999,999,999"),
        ("reset --undo --all-time", "drop --all-time"),
    ],
)
def test_a_bad_value_is_named(run, tmp_path, command, complaint):
    result = run("--data-dir", tmp_path, *command.split())
    assert result.exit_code == 2
    assert complaint in result.stderr
