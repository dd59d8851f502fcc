"""Opening the database: making it if asked, and bringing an older one up to date."""

import os
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from importlib import import_module
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from carddoor.errors import Refusal
from carddoor.store.database import LOCK_WAIT
from carddoor.store.sqlite.copying import copy_database
from carddoor.store.sqlite.database import SqliteDatabase, connect

# Every migration, oldest first. Listed here so that an up-to-date database never imports Alembic.
REVISIONS = ("0001",)

_INIT = "`cardsysop init`"


def open_database(path: Path, *, create: bool, lock_wait: float = LOCK_WAIT) -> SqliteDatabase:
    """Raises Refusal, having changed nothing, if the file is absent, foreign or too new."""
    try:
        if create and not path.exists():
            _create(path)
        _check_access(path)
        revision = revision_of(path)
        if revision is None and not create:
            raise Refusal(f"{path} is empty. Restore a backup, or start afresh with {_INIT}.")
        _use_write_ahead_log(path)
        if revision != REVISIONS[-1]:
            _migrate(path)
    except OSError as error:
        raise Refusal(f"Cannot open the database {path}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise Refusal(f"Cannot open the database {path}: {error}.") from None
    return SqliteDatabase(path, lock_wait)


def _check_access(path: Path) -> None:
    """SQLite says only "unable to open database file", whatever the cause."""
    if not path.exists():
        raise Refusal(
            f"There is no database at {path}.\nName the board's directory with --data-dir,"
            f" or start a new board with {_INIT}."
        )
    if not all(os.access(each, os.R_OK | os.W_OK) for each in (path, path.parent)):
        raise Refusal(f"This user needs to read and write both {path} and its directory.")


def revision_of(path: Path) -> str | None:
    """The file's schema version, or None if it is empty. Refuses one that we cannot read."""
    # On closing, a writer would fold a crashed server's log into the file. A reader of a file
    # that has no log would leave an empty one behind.
    has_log = path.with_name(f"{path.name}-wal").exists()
    with closing(connect(path, read_only=has_log)) as connection:
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if not tables:
            return None
        revision = ""
        if {"alembic_version", "account", "game"} <= tables:
            query = "SELECT max(version_num) FROM alembic_version"
            revision = str(connection.execute(query).fetchone()[0])
    if not (revision.isdecimal() and len(revision) == len(REVISIONS[0])):
        raise Refusal(f"{path} is not a Card Door database.")
    if revision not in REVISIONS:
        raise Refusal(
            f"{path} was written by a newer Card Door (schema {revision}; this release reads up"
            f" to {REVISIONS[-1]}). It has not been touched. Upgrade Card Door to use it."
        )
    return revision


def _create(path: Path) -> None:
    """Build aside and link into place, so that nobody ever sees half a database."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".new-") as directory:
        draft = Path(directory, path.name)
        draft.touch(mode=0o600)
        _use_write_ahead_log(draft)
        _migrate(draft)
        with suppress(FileExistsError):  # another process got there first
            os.link(draft, path)


def _use_write_ahead_log(path: Path) -> None:
    """So that readers never wait for a writer. A backup put back by hand comes without one."""
    give_up = time.monotonic() + LOCK_WAIT
    with closing(connect(path)) as connection:
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                # Of two processes switching at once, SQLite fails one instead of making it wait.
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
                time.sleep(0.01)


def _migrate(path: Path) -> None:
    with (
        closing(SqliteDatabase(path, lock_wait=300)) as database,
        database.migrating() as connection,
    ):
        # Asked again under the lock: of two processes that start together, one does the work.
        revision = revision_of(path)
        if revision == REVISIONS[-1]:
            return
        if revision:
            copy_database(path, path.with_name(f"{path.name}.schema-{revision}"))
        try:
            _upgrade(connection)
        except Exception as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            raise Refusal(
                f"Cannot bring {path} up to schema {REVISIONS[-1]}: {cause}. It is as it was."
            ) from error


def _upgrade(connection: Connection) -> None:
    # Alembic takes longer to import than a door may take to start.
    import_module("carddoor.store.migrations").upgrade(connection, REVISIONS[-1])
    if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise Refusal(f"a row of {orphan.table} would lose its {orphan.parent}")
