import os
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

from carddoor.config.places import Places
from carddoor.domain.admin.restoring import restore
from carddoor.errors import Refusal
from carddoor.store.migrations import MIGRATIONS, Migrations
from carddoor.store.sqlite.connecting import copy_database
from carddoor.store.sqlite.opening import open_database, revision_of
from tests.support.board import in_processes

pytestmark = pytest.mark.sqlite

NEXT = f"{int(MIGRATIONS.latest) + 1:04}"
OPEN_IT = """
    from pathlib import Path
    from carddoor.store.migrations import Migrations
    from carddoor.store.sqlite.opening import open_database

    migrations = Migrations(*map(Path, sys.argv[2:]))
    go()
    database = open_database(Path(sys.argv[1]), create=True, migrations=migrations)
    with database.writing() as connection:
        connection.exec_driver_sql("INSERT INTO event VALUES (NULL, '2026-01-01', 'test', '', '')")
"""


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def files(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir()}


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture
def next_release(tmp_path):
    """Today's migrations and one more, which runs this SQL and then this line of Python."""

    def release(*statements, then="pass"):
        scripts = shutil.copytree(MIGRATIONS.scripts, tmp_path / "scripts")
        (scripts / "versions" / f"v{NEXT}_next.py").write_text(
            "from alembic import op\nfrom carddoor.store.migrations.altering import altering\n"
            f"revision, down_revision = {NEXT!r}, {MIGRATIONS.latest!r}\n"
            f"def upgrade():\n    for each in {statements!r}: op.execute(each)\n    {then}\n"
        )
        return Migrations(scripts)

    return release


def test_a_new_database_is_private_whatever_the_umask(tmp_path):
    path, umask = tmp_path / "odd ?#%20 name" / "carddoor.db", os.umask(0)
    try:
        with closing(open_database(path, create=True)) as database, database.writing():
            modes = {each.name: mode(each) for each in path.parent.iterdir()}
    finally:
        os.umask(umask)
    assert modes == dict.fromkeys(["carddoor.db", "carddoor.db-wal", "carddoor.db-shm"], 0o600)
    assert mode(path.parent) == 0o700


def test_an_absent_database_is_made_only_when_asked(tmp_path):
    with pytest.raises(Refusal, match=f"no database at {tmp_path}/x/carddoor.db"):
        open_database(tmp_path / "x" / "carddoor.db", create=False)
    assert files(tmp_path) == {}


def test_an_empty_file_becomes_a_board_only_when_asked(tmp_path):
    path = tmp_path / "carddoor.db"
    path.touch()
    with pytest.raises(Refusal, match="is empty"):
        open_database(path, create=False)
    assert files(tmp_path) == {"carddoor.db": b""}
    open_database(path, create=True).close()
    assert revision_of(path) == MIGRATIONS.latest


@pytest.mark.slow
def test_two_processes_that_create_it_together_share_one(tmp_path):
    path = tmp_path / "new" / "carddoor.db"
    in_processes(OPEN_IT, [path], [path])
    assert sql(path, "SELECT count(*) FROM event") == [(2,)]
    assert not [name for name in files(path.parent) if not name.startswith("carddoor.db")]


def test_a_backup_put_back_by_hand_gets_its_write_ahead_log(first_release):
    assert sql(first_release, "PRAGMA journal_mode") == [("delete",)]
    open_database(first_release, create=False).close()
    assert sql(first_release, "PRAGMA journal_mode") == [("wal",)]


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_newer_database_is_refused_untouched(first_release, journal):
    sql(first_release, f"PRAGMA journal_mode = {journal}")
    sql(first_release, "UPDATE alembic_version SET version_num = '0999'")
    before = files(first_release.parent)
    with pytest.raises(Refusal, match=r"newer Card Door \(schema 0999"):
        open_database(first_release, create=True)
    assert files(first_release.parent) == before


def test_so_is_one_that_a_crash_left_with_its_log(first_release, tmp_path):
    with closing(sqlite3.connect(first_release, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("UPDATE alembic_version SET version_num = '0999'")
        crashed = shutil.copytree(first_release.parent, tmp_path / "crashed")
    before = files(crashed)
    with pytest.raises(Refusal, match="newer Card Door"):
        open_database(crashed / "carddoor.db", create=True)
    for name in ("carddoor.db", "carddoor.db-wal"):
        assert files(crashed)[name] == before[name]


@pytest.mark.parametrize(
    "change",
    [
        "DROP TABLE alembic_version",
        "DELETE FROM alembic_version",
        "UPDATE alembic_version SET version_num = '1975ea83b712'",
    ],
)
def test_another_programs_database_is_refused_untouched(first_release, change):
    sql(first_release, change)
    before = files(first_release.parent)
    with pytest.raises(Refusal, match="is not a Card Door database"):
        open_database(first_release, create=True)
    assert files(first_release.parent) == before


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"Dear sysop," + data, "not a database"),
        (lambda data: data[:6000], "malformed"),
    ],
)
def test_a_damaged_file_is_refused_untouched(first_release, damage, cause):
    first_release.write_bytes(damage(first_release.read_bytes()))
    before = files(first_release.parent)
    with pytest.raises(Refusal, match=f"Cannot open the database {first_release}: .*{cause}"):
        open_database(first_release, create=True)
    assert files(first_release.parent) == before


def test_a_data_directory_that_is_a_file(first_release):
    with pytest.raises(Refusal, match="Cannot open the database"):
        open_database(first_release / "carddoor.db", create=True)


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write anything")
def test_a_database_that_this_user_cannot_write(first_release):
    first_release.chmod(0o400)
    with pytest.raises(Refusal, match="needs to read and write"):
        open_database(first_release, create=False)


@pytest.mark.slow
def test_it_is_not_migrated_or_restored_under_the_first_release(first_release, tmp_path):
    with closing(sqlite3.connect(first_release, isolation_level=None)) as server:
        server.execute("PRAGMA journal_mode = WAL")
        server.execute(f"INSERT INTO process VALUES (NULL, 'ssh', {os.getppid()}, datetime('now'))")
        copy_database(first_release, backup := tmp_path / "backup.db")
        user = rf"in use by version 1.0.0 \(pid {os.getppid()}\)"
        with pytest.raises(Refusal, match=f"needs an upgrade .* {user}"):
            open_database(first_release, create=False)
        with pytest.raises(Refusal, match=user):
            restore(Places(first_release.parent), None, backup, lambda tx: None)
        assert revision_of(first_release) == "0001"
        restore(Places(tmp_path / "elsewhere"), None, backup, lambda tx: None)
        server.execute("UPDATE process SET seen_at = datetime('now', '-1 minute')")
        open_database(first_release, create=False).close()


def test_it_is_not_migrated_under_this_release(board, next_release):
    board.call("nightowl")
    with pytest.raises(Refusal, match=r"needs an upgrade .* in use by a server"):
        open_database(board.places.database, create=False, migrations=next_release("SELECT 1"))


@pytest.mark.slow
def test_two_processes_back_up_and_migrate_an_older_one_once(first_release, next_release):
    before = dump(first_release)
    later = next_release("UPDATE game SET score = score + 1 WHERE id = 1")
    in_processes(OPEN_IT, *[[first_release, later.scripts]] * 2)
    assert revision_of(first_release, later) == NEXT
    assert sql(first_release, "SELECT score FROM game WHERE id = 1") == [(2001,)]
    assert sql(first_release, "SELECT count(*) FROM event WHERE kind = 'test'") == [(2,)]
    backup = first_release.with_name("carddoor.db.schema-0001")
    assert (dump(backup), mode(backup)) == (before, 0o600)


@pytest.mark.parametrize(
    ("table", "column"), [("account", "handle"), ("game", "cards"), ("day_total", "won")]
)
def test_altering_a_table_keeps_its_kind_its_ids_and_its_children(
    first_release, next_release, table, column
):
    def state():
        made = sql(first_release, "SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL")
        return (
            {
                name: ("AUTOINCREMENT" in how, "WITHOUT ROWID" in how, how.partition("WHERE")[2])
                for name, how in made
            },
            set(sql(first_release, "SELECT * FROM sqlite_sequence WHERE seq")),
            sql(first_release, "SELECT * FROM game"),
        )

    open_database(first_release, create=False).close()
    sql(first_release, "UPDATE sqlite_sequence SET seq = 900")  # as if the latest rows were deleted
    before = state()
    later = next_release(
        then=f"with altering({table!r}) as it: it.alter_column({column!r}, nullable=True)"
    )
    open_database(first_release, create=False, migrations=later).close()
    assert state() == before
    assert sql(
        first_release, f"SELECT [notnull] FROM pragma_table_info('{table}') WHERE name = '{column}'"
    ) == [(0,)]


@pytest.mark.parametrize(
    ("last", "cause"),
    [("DROP TABLE nothing_here", "no such table"), ("DELETE FROM account", "lose its account")],
)
def test_a_failing_migration_leaves_it_whole(first_release, next_release, last, cause):
    before = dump(first_release)
    later = next_release("DROP TABLE ban", "UPDATE game SET score = 0", last)
    with pytest.raises(Refusal, match=f"up to schema {NEXT}: .*{cause}.* It is as it was"):
        open_database(first_release, create=False, migrations=later)
    assert dump(first_release) == before


def test_a_copy_holds_what_is_committed_in_one_file(board, tmp_path):
    board.player("nightowl")
    with board.site.database.writing() as connection:
        connection.exec_driver_sql("DELETE FROM account")
        copy_database(board.places.database, tmp_path / "copy.db")
    assert sql(tmp_path / "copy.db", "SELECT handle FROM account") == [("nightowl",)]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["board", "copy.db"]


def test_a_copy_never_replaces_its_original(board):
    with pytest.raises(Refusal, match="the database itself"):
        copy_database(board.places.database, board.places.database)
