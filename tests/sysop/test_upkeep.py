"""backup, restore and doctor."""

import json
import os
import sqlite3
import stat
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from carddoor.domain.presence import nodes, processes
from carddoor.store.sqlite import backups
from tests.support.deals import WINNABLE, WINNING_MOVES


def win(board, handle):
    return board.play(handle, cards=WINNABLE, moves=WINNING_MOVES)


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def scribble(path, table):
    [(page,)] = sql(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    [(size,)] = sql(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def shut_down(board):
    board.site.close()


def kept(board):
    return sorted(board.places.data_dir.glob("carddoor.db.replaced-*"))


@pytest.fixture
def saved(sysop, board, tmp_path):
    """A backup that knows only owl, of an idle board that has since met wren."""
    win(board, "owl")
    sysop("backup", tmp_path / "saved.db")
    win(board, "wren")
    shut_down(board)
    return tmp_path / "saved.db"


@pytest.mark.slow
def test_backups_taken_during_play_each_add_up(sysop, board, tmp_path, run):
    stop = threading.Event()

    def play():
        for number in range(10_000):
            win(board, f"player{number}")
            if stop.is_set():
                return

    player = threading.Thread(target=play)
    win(board, "owl")
    player.start()
    try:
        for name in "abc":
            sysop("backup", tmp_path / name)
    finally:
        stop.set()
        player.join()
    for name in "abc":
        assert stat.S_IMODE((tmp_path / name).stat().st_mode) == 0o600
        elsewhere = ("--data-dir", tmp_path / f"from-{name}")
        assert run("restore", tmp_path / name, *elsewhere).exit_code == 0
        assert run("doctor", *elsewhere).exit_code == 0


def test_a_backup_replaces_only_a_backup(sysop, board, saved, tmp_path, run):
    sysop("backup", saved)
    assert sql(saved, "SELECT count(*) FROM account") == [(2,)]
    other = tmp_path / "other"
    run("restore", saved, "--data-dir", other)
    (tmp_path / "link").symlink_to(board.places.database)
    refusals = {
        board.places.database: "own database",
        tmp_path / "link": "own database",
        board.places.data_dir / "carddoor.db-wal": "own database",
        board.places.config: "is not a backup",
        other / "carddoor.db": "is not a backup",
        tmp_path: "is a directory",
        tmp_path / "absent" / "copy.db": "No such file or directory",
    }
    for target, why in refusals.items():
        assert why in sysop.refused("backup", target), target
    assert sysop.points() == {"owl": 2000, "wren": 2000}


@pytest.mark.skipif(os.geteuid() == 0, reason="root can read anything")
@pytest.mark.parametrize("command", ["backup", "restore"])
def test_somebody_elses_backup_is_said_to_be_forbidden(sysop, saved, command):
    saved.chmod(0)
    assert "no permission to read" in sysop.refused(command, saved)


def test_a_damaged_database_does_not_replace_a_good_backup(sysop, board, saved):
    before = saved.read_bytes()
    scribble(board.places.database, "game")
    assert "is damaged" in sysop.refused("backup", saved)
    assert saved.read_bytes() == before


def test_restore_keeps_what_it_replaces_and_can_be_taken_back(sysop, board, saved):
    before = saved.read_bytes()
    board.places.database.chmod(0o660)
    text = sysop("restore", saved)
    assert sysop.points() == {"owl": 2000}
    assert sysop.actions() == [f"restored {saved}"]
    assert stat.S_IMODE(board.places.database.stat().st_mode) == 0o660
    assert sql(board.places.database, "PRAGMA journal_mode") == [("wal",)]
    assert saved.read_bytes() == before

    [replaced] = kept(board)
    assert str(replaced) in text
    sysop("restore", replaced)
    assert sysop.points() == {"owl": 2000, "wren": 2000}
    assert len(kept(board)) == 2
    assert not list(board.places.data_dir.glob(".*"))


def test_restore_keeps_what_was_only_in_the_write_ahead_log(sysop, board, saved):
    win(board, "jay")  # and the connection stays open, so nothing is checkpointed
    sysop("restore", saved)
    assert sysop.points() == {"owl": 2000}
    assert sql(kept(board)[0], "SELECT count(*) FROM game") == [(3,)]


def test_nobody_is_on_after_a_restore(sysop, board, tmp_path):
    process = board.write(processes.start, "ssh")
    board.write(nodes.begin_call, process, nodes.Origin("ssh", "192.0.2.1"), None)
    sysop("backup", tmp_path / "busy.db")
    assert f"a server (pid {os.getpid()})" in sysop.refused("restore", tmp_path / "busy.db")
    board.write(processes.end, process)
    sysop("restore", tmp_path / "busy.db")
    assert (sysop.json("who"), board.read(processes.running)) == ([], {})


def test_a_door_that_opens_while_the_backup_is_checked_stops_the_restore(
    sysop, board, saved, monkeypatch
):
    overwrite = backups.overwrite

    def just_too_late(*args):
        board.write(processes.start, "door")
        overwrite(*args)

    monkeypatch.setattr(backups, "overwrite", just_too_late)
    assert "in use by a door" in sysop.refused("restore", saved)
    assert (sysop.points(), kept(board)) == ({"owl": 2000, "wren": 2000}, [])


SPOILERS = {
    "absent": (lambda path: path.unlink(), "There is no file"),
    "empty": (lambda path: path.write_bytes(b""), "is empty"),
    "text": (lambda path: path.write_text("Dear diary\n" * 50), "not a database"),
    "cut short": (lambda path: os.truncate(path, 50_000), "malformed"),
    "scribbled": (lambda path: scribble(path, "game"), "is damaged"),
    "foreign": (lambda path: sql(path, "DROP TABLE alembic_version"), "not a Card Door"),
    "newer": (lambda path: sql(path, "UPDATE alembic_version SET version_num = '9999'"), "newer"),
    "altered": (lambda path: sql(path, "DROP TABLE ban"), "the table ban is missing"),
    "orphans": (lambda path: sql(path, "DELETE FROM account"), "whose account is gone"),
}


@pytest.mark.parametrize("fault", SPOILERS)
def test_restore_refuses_a_bad_file_and_changes_nothing(sysop, board, saved, fault):
    spoil, why = SPOILERS[fault]
    spoil(saved)
    assert why in sysop.refused("restore", saved)
    assert sysop.points() == {"owl": 2000, "wren": 2000}
    assert {path.name for path in board.places.data_dir.iterdir()} == {
        "carddoor.db",
        "carddoor.toml",
    }


@pytest.mark.parametrize("fault", SPOILERS)
def test_restore_rescues_a_database_in_any_state(sysop, board, saved, fault):
    SPOILERS[fault][0](board.places.database)
    sysop("restore", saved)
    assert sysop.points() == {"owl": 2000}
    assert len(kept(board)) == (fault != "absent")
    sysop("doctor")


def test_an_old_write_ahead_log_is_not_played_into_the_restored_database(sysop, board, saved):
    win(board, "jay")
    log = board.places.data_dir / "carddoor.db-wal"
    stale = log.read_bytes()
    shut_down(board)
    board.places.database.unlink()
    log.write_bytes(stale)
    sysop("restore", saved)
    assert sysop.points() == {"owl": 2000}


def test_a_damaged_database_is_not_swapped_under_a_process_that_has_it_open(sysop, board, saved):
    scribble(board.places.database, "process")
    hold = "import sqlite3, sys; c = sqlite3.connect(sys.argv[1])\n"
    hold += "print(c.execute('SELECT 1 FROM game').fetchall(), flush=True); sys.stdin.read()"
    command = [sys.executable, "-c", hold, board.places.database]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        assert "Another program has" in sysop.refused("restore", saved)
    sysop("restore", saved)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
@pytest.mark.parametrize("fault", ["orphans", "text", "absent"])
def test_a_restore_by_root_leaves_the_files_to_the_boards_user(sysop, board, saved, fault):
    for path in (board.places.data_dir, board.places.database):
        os.chown(path, 1234, 5678)
    SPOILERS[fault][0](board.places.database)
    sysop("restore", saved)
    files = board.places.data_dir.glob("carddoor.db*")
    assert {(path.stat().st_uid, path.stat().st_gid) for path in files} == {(1234, 5678)}


def problems(sysop):
    result = sysop.run("doctor", "--json")
    found = {
        each["check"]: " ".join([each["text"], *each["details"]])
        for each in json.loads(result.stdout)
        if each["status"] == "problem"
    }
    assert result.exit_code == bool(found)
    return found


@pytest.mark.parametrize(
    ("tampering", "check", "why"),
    [
        ("UPDATE game SET moves = '27 0' WHERE id = 2", "games", "Game 2: it cannot be replayed"),
        ("UPDATE game SET cards = 'AS' WHERE id = 2", "games", "52 cards"),
        ("UPDATE game SET moves = '27' WHERE id = 2", "games", "make 10 points, but 2000"),
        ("UPDATE game SET free_games = 9 WHERE id = 2", "games", "earn 1 free, but 9"),
        ("UPDATE game SET ending = 'stuck' WHERE id = 2", "games", "stored as stuck"),
        ("UPDATE season_total SET points = 9 WHERE account_id = 2", "totals", "wren"),
        ("DELETE FROM day_total WHERE account_id = 1", "totals", "owl"),
        ("DROP INDEX one_open_game", "schema", "the index one_open_game is missing"),
        ("ALTER TABLE ban DROP COLUMN reason", "schema", "the column reason is missing"),
        ("DELETE FROM season", "integrity", "game has 2 rows whose season is gone"),
        ("UPDATE alembic_version SET version_num = '9999'", "database", "newer Card Door"),
    ],
)
def test_doctor_finds_tampering(sysop, board, saved, tampering, check, why):
    sql(board.places.database, tampering)
    assert why in problems(sysop)[check]


def test_doctor_finds_a_broken_page(sysop, board, saved):
    scribble(board.places.database, "game")
    assert "cardsysop restore" in problems(sysop)["integrity"]


def test_doctor_goes_on_after_bad_settings_and_names_exposed_files(sysop, board, saved):
    board.places.database.chmod(0o660)
    assert problems(sysop) == {}
    board.places.config.write_text("idle_minutes = -1\n")
    board.places.database.chmod(0o644)
    for kind in ("ed25519", "rsa"):
        (board.places.data_dir / f"ssh_host_{kind}_key").write_text("rubbish")
        (board.places.data_dir / f"ssh_host_{kind}_key").chmod(0o640)
    found = problems(sysop)
    assert list(found) == ["settings", "permissions", "host keys"]
    assert f"chmod o= {board.places.database}" in found["permissions"]
    assert "chmod 600" in found["permissions"]
    assert "2 games replayed" in sysop.run("doctor").stdout


def test_doctors_advice_cures_what_it_found(sysop, board, saved):
    sql(board.places.database, "UPDATE game SET score = 9000 WHERE id = 1")
    sql(board.places.database, "UPDATE season_total SET points = 1")
    sysop("game", "void", 1)
    assert "Rebuilt those of wren" in sysop("doctor", "--rebuild-totals")
    assert (problems(sysop), sysop.points()) == ({}, {"wren": 2000})
    assert sysop.actions()[-1] == "rebuilt the totals of 1 player"
