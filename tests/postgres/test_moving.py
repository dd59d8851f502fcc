"""A board moves to PostgreSQL and back, and a database that is not ours is left alone."""

import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from carddoor.domain.accounts import accounts
from carddoor.errors import Refusal
from carddoor.store import transfer
from carddoor.store.migrations import MIGRATIONS, Migrations
from carddoor.store.postgres.opening import open_database
from tests.released.programs import BOARDS, DATA, Sysop, empty_board, lost, recorded
from tests.support import duels
from tests.support.board import in_processes
from tests.support.dropfiles import write_dropfile
from tests.support.postgres import PASSWORD
from tests.support.server import CARDDOOR


def on_postgres(data_dir, url, schema="0001"):
    sysop = empty_board(data_dir, schema=schema)
    with (data_dir / "carddoor.toml").open("a") as settings:
        settings.write(f'[database]\nurl = "{url}"\n')
    return sysop


def contents(path):
    """But for the log, which tells of the move itself."""
    with closing(sqlite3.connect(path)) as database:
        found = {}
        for table in transfer.tables():
            columns = ", ".join(f"[{each.name}]" for each in table.columns)
            found[table.name] = set(database.execute(f"SELECT {columns} FROM [{table.name}]"))
        found["ids"] = set(
            database.execute("SELECT * FROM sqlite_sequence WHERE seq AND name != 'event'")
        )
    return found | {"event": {row for row in found["event"] if row[2] != "sysop"}}


@pytest.mark.parametrize("schema", BOARDS)
def test_each_releases_backup_goes_there_and_back_whole(cluster, schema, tmp_path):
    backup = shutil.copy(DATA / f"board-{schema}.backup", tmp_path / "cards.db")
    there, home = (
        on_postgres(tmp_path / "there", cluster.empty_database(), schema),
        empty_board(tmp_path / "home", schema=schema),
    )
    assert "There is no board in the database" in there.run("who", 1).stderr
    assert 'to the database "empty' in there.run(f"restore {backup}").stdout
    for command, answer in recorded(f"board-{schema}.json").items():
        assert lost(answer, there.json(command), command) == []
    problems = [each for each in there.json("doctor", status=1) if each["status"] == "problem"]
    assert [each["details"][0].split(":")[0] for each in problems] == [
        "carddoor.toml can be read by anybody, password and all"
    ]

    there.run(f"backup {tmp_path / 'back.db'}")
    home.run(f"restore {backup}")
    assert contents(tmp_path / "back.db") == contents(home.database)
    home.run(f"restore {tmp_path / 'back.db'}")
    home.run("doctor")
    assert not there.database.exists()
    shutil.copy(backup, there.database)
    assert "carddoor.db is no longer the board" in there.run(f"restore {backup}").stdout


def test_settings_that_lack_the_url_are_refused_until_the_board_moves_back(cluster, tmp_path):
    backup = shutil.copy(DATA / "board-0001.backup", tmp_path / "cards.db")
    sysop = on_postgres(tmp_path / "board", cluster.empty_database())
    sysop.run(f"restore {backup}")
    (tmp_path / "board" / "carddoor.toml").write_text("")
    door = [CARDDOOR, "--data-dir", tmp_path / "board", "door", write_dropfile(tmp_path)]
    done = subprocess.run(door, input=b"", capture_output=True, timeout=60)
    assert (done.returncode, sysop.database.exists()) == (1, False)
    assert b"kept in PostgreSQL, but these settings have no database.url" in done.stderr
    shutil.copy(backup, sysop.database)  # as if it had been left behind by the move
    assert "no database.url" in sysop.run("user list", 1).stderr
    sysop.run(f"restore {backup}")
    assert "Ada" in sysop.run("user list").stdout


def test_a_restore_waits_for_everybody_to_leave_and_keeps_what_it_replaces(make_board, tmp_path):
    board = make_board()
    sysop, backup = Sysop(board.places.data_dir), tmp_path / "cards.db"
    duels.played(board, "ann", "bob")
    duels.seek(board, board.call("cat"), live=False)
    sysop.run("user delete bob --yes")
    sysop.run(f"backup {backup}")
    board.player("latecomer")
    assert "in use by a server (pid" in sysop.run(f"restore {backup}", 1).stderr

    board.kill_processes()
    sysop.run(f"restore {backup}")
    [kept] = board.places.data_dir.glob("carddoor.db.replaced-*")
    assert "latecomer" in {row[1] for row in contents(kept)["account"]}
    # A process that was cut off meanwhile must not wake up among other people's ids.
    with pytest.raises(Refusal, match="emptied or replaced"):
        board.read(accounts.find, "ann")
    sysop.run(f"backup {tmp_path / 'again.db'}")
    before, after = contents(backup), contents(tmp_path / "again.db")
    assert {name for name in before if before[name] != after[name]} == {
        "call",
        "node",
        "notice",
        "process",
    }
    assert make_board().player("newcomer").id == 4


def test_hosts_that_start_together_make_one_board(cluster):
    script = """
        from carddoor.store.postgres.opening import open_database
        go()
        print(open_database(sys.argv[1], create=True).is_new)
    """
    url = cluster.empty_database()
    assert sorted(in_processes(script, [url], [url])) == ["False", "True"]


def test_a_failing_migration_leaves_it_whole(board, tmp_path):
    board.player("owl")
    scripts = shutil.copytree(MIGRATIONS.scripts, tmp_path / "scripts")
    (scripts / "versions" / "v0999_next.py").write_text(
        f"from alembic import op\nrevision, down_revision = '0999', '{MIGRATIONS.latest}'\n"
        "def upgrade(): op.execute('DELETE FROM account'); op.drop_table('nothing')"
    )
    with pytest.raises(Refusal, match=r'"nothing" does not exist\. It is as it was'):
        open_database(board.url, create=False, migrations=Migrations(scripts))
    assert board.read(accounts.find, "owl")
    board.call("owl")
    with pytest.raises(Refusal, match=r"needs an upgrade .* in use by a server"):
        open_database(board.url, create=False, migrations=Migrations(scripts))


def test_what_cannot_be_used_gets_one_line_and_is_left_alone(cluster, tmp_path):
    foreign, newer = cluster.empty_database(), cluster.empty_database()
    cluster.sql("CREATE TABLE account (balance int)", name=foreign.rpartition("/")[2])
    open_database(newer, create=True).close()
    cluster.sql("UPDATE alembic_version SET version_num = '0999'", name=newer.rpartition("/")[2])
    latin = cluster.empty_database("ENCODING LATIN1 TEMPLATE template0")
    causes = {
        foreign.replace(
            PASSWORD, f"not-{PASSWORD}"
        ): 'password authentication failed for user "cards".',
        cluster.url("absent"): 'database "absent" does not exist.',
        foreign: "is not a Card Door database.",
        newer: "was written by a newer Card Door",
        latin: "is LATIN1.",
    }
    backup = shutil.copy(DATA / "board-0001.backup", tmp_path / "cards.db")
    for number, (url, cause) in enumerate(causes.items()):
        sysop = on_postgres(tmp_path / str(number), url)
        for command in ("init", f"restore {backup}"):
            [line] = sysop.run(command, 1).stderr.splitlines()
            assert (cause in line, PASSWORD in line) == (True, False), line
