"""init, config, dropfile and solve."""

import json
import stat
import tomllib

import pytest

from carddoor.config.template import commented_file
from carddoor.games.tripeaks.spec import TRIPEAKS
from tests.support import deals
from tests.support.dropfiles import PASSWORD, write_dropfile


def contents(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir() if path.is_file()}


def test_init_makes_a_healthy_private_board_and_is_safe_to_repeat(run, tmp_path):
    board = tmp_path / "new" / "board"
    assert f"carddoor serve --data-dir {board}" in run("init", "--data-dir", board).stdout
    assert (board / "carddoor.toml").read_text() == commented_file()
    assert (board / "ansi").is_dir()
    assert stat.S_IMODE(board.stat().st_mode) == 0o700
    findings = json.loads(run("doctor", "--data-dir", board, "--json").stdout)
    assert {finding["status"] for finding in findings} == {"ok"}

    run("user", "add", "owl", "--data-dir", board)
    (board / "carddoor.toml").write_text('board_name = "Mine"\n')
    before = contents(board)
    assert len(before) == 4
    assert "created" not in run("init", "--data-dir", board).stdout
    assert contents(board) == before


def test_init_writes_a_settings_file_that_is_named_but_absent(run, tmp_path):
    named = tmp_path / "etc" / "cards.toml"
    assert run("init", "--data-dir", tmp_path / "board", "--config", named).exit_code == 0
    assert named.read_text() == commented_file()
    assert not named.stat().st_mode & stat.S_IRWXO
    assert not (tmp_path / "board" / "carddoor.toml").exists()


def test_init_makes_nothing_if_the_settings_are_wrong(run, tmp_path):
    (tmp_path / "carddoor.toml").write_text("idle_minuets = 3\n")
    assert "Did you mean idle_minutes" in run("init", "--data-dir", tmp_path).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["carddoor.toml"]


def test_init_says_why_it_cannot_make_the_directory(run, tmp_path):
    (tmp_path / "file").touch()
    result = run("init", "--data-dir", tmp_path / "file" / "board")
    assert result.exit_code == 1
    assert "Not a directory" in result.stderr


def test_config_shows_the_values_in_force_as_toml_that_reads_back(run, tmp_path):
    (tmp_path / "carddoor.toml").write_text(
        'board_name = "[b]Café \\"Owl\\""\n[[bulletin]]\noutput = "top.ans"\ngame = "tripeaks"\n'
    )
    env = {"CARDDOOR_SSH__PORT": "22", "CARDDOOR_DATA_DIR": str(tmp_path)}
    text = run("config", env=env).stdout
    assert "port = 22  # from CARDDOOR_SSH__PORT" in text
    assert '# default "Card Door"' in text
    assert "idle_minutes = 15\n" in text
    assert tomllib.loads(text)["board_name"] == '[b]Café "Owl"'

    in_force = json.loads(run("config", "--json", env=env).stdout)
    assert in_force["ssh"]["port"] == 22
    (tmp_path / "carddoor.toml").write_text(text)
    assert json.loads(run("config", "--json", "--data-dir", tmp_path).stdout) == in_force
    assert not (tmp_path / "carddoor.db").exists()


@pytest.mark.parametrize(
    ("kind", "alias", "node"), [("DOOR.SYS", "nightowl", 3), ("CHAIN.TXT", "nightowl", None)]
)
def test_dropfile_shows_the_caller_and_never_the_password(run, tmp_path, kind, alias, node):
    path = write_dropfile(tmp_path, kind)
    read = run("dropfile", path, "--json", "--data-dir", tmp_path / "none").stdout
    expected = {"format": kind, "name": "Ada Marsh", "alias": alias, "minutes_left": 45}
    assert json.loads(read).items() >= (expected | {"ansi": True, "node": node}).items()
    shown = run("dropfile", tmp_path, "--data-dir", tmp_path / "none").stdout
    assert "Ada Marsh" in shown
    assert PASSWORD not in read + shown


def test_dropfile_follows_a_custom_layout(run, tmp_path):
    (tmp_path / "CALLER.INF").write_text("Ada Marsh\r\n12\r\n")
    command = ("dropfile", tmp_path / "CALLER.INF", "--json", "--data-dir", tmp_path)
    assert "no drop file has this name" in run(*command).stderr
    (tmp_path / "carddoor.toml").write_text(
        '[door]\ncustom_file_name = "CALLER.INF"\ncustom_file_lines = ["UserName", "MinutesLeft"]\n'
    )
    read = json.loads(run(*command).stdout)
    assert (read["name"], read["alias"], read["minutes_left"]) == ("Ada Marsh", None, 12)


def test_solve_answers_each_deal_with_a_line_that_reaches_its_score(process):
    both = (deals.WINNABLE, deals.LOSING)
    typed = f"\ufeff{' '.join(both[0])}\r\n\r\n# hard\r\n{','.join(both[1]).lower()}"
    result = process("solve", "--json", input=typed.encode())
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    verdicts = [(answer["winnable"], answer["best_score"]) for answer in answers]
    assert verdicts == [(True, 2000), (False, deals.LOSING_BEST_SCORE)]
    for deal, answer in zip(both, answers, strict=True):
        assert TRIPEAKS.play(deal, answer["moves"]).position.score == answer["best_score"]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        (b"AS KS", "Line 2: A deal is 52 cards, not 2."),
        (b"\xff\xfe", "Line 2 is not UTF-8"),
        (b"AS " * 1_000_000, "Line 2 is over 1,000 characters"),
    ],
    ids=["short", "binary", "endless"],
)
def test_solve_names_a_bad_line(run, tmp_path, line, complaint):
    (tmp_path / "deals").write_bytes(" ".join(deals.WINNABLE).encode() + b"\n" + line)
    result = run("solve", tmp_path / "deals")
    assert result.exit_code == 1
    assert result.stdout.split()[:2] == ["winnable", "2000"]
    assert complaint in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_solve_reads_deals_however_they_were_saved(run, tmp_path, encoding):
    text = f"# Zoë's deal\r\n{' '.join(deals.WINNABLE)}\r\n"
    (tmp_path / "deals").write_bytes(text.encode(encoding))
    assert run("solve", tmp_path / "deals").stdout.startswith("winnable      2000")
