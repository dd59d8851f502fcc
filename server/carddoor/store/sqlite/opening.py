"""Opening the database: making it if asked, and bringing an older one up to date."""

import logging
import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from carddoor.errors import Refusal
from carddoor.store.database import LOCK_WAIT, in_use
from carddoor.store.files import draft_in, is_there, sweep_drafts
from carddoor.store.migrations import MIGRATIONS, Migrations
from carddoor.store.sqlite.connecting import connect, copy_database
from carddoor.store.sqlite.database import SqliteDatabase
from carddoor.store.sqlite.locks import FileLocks

log = logging.getLogger(__name__)

_INIT = "`cardsysop init`"


def open_database(
    path: Path, *, create: bool, lock_wait: float = LOCK_WAIT, migrations: Migrations = MIGRATIONS
) -> SqliteDatabase:
    """Opens and migrates the database. Raises Refusal, having changed nothing, if the file is
    absent, another program's or too new."""
    try:
        _refuse_if_lost(path)
        if is_new := create and not is_there(path):
            _create(path, migrations)
        _check_access(path)
        revision = revision_of(path, migrations)
        if revision is None and not create:
            raise Refusal(f"{path} is empty. Restore a backup, or start afresh with {_INIT}.")
        if revision != migrations.latest:
            _refuse_under_an_older_release(path, migrations)
        sweep_drafts(path.parent)
        _use_write_ahead_log(path)
        if revision != migrations.latest:
            _migrate(path, migrations)
    except OSError as error:
        raise Refusal(f"Cannot open the database {path}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise Refusal(f"Cannot open the database {path}: {error}.") from None
    database = SqliteDatabase(path, lock_wait)
    database.is_new = is_new
    return database


def _refuse_if_lost(path: Path) -> None:
    """Refuses while others have a moved database open, which would split the board."""
    with suppress(PermissionError):  # which is explained next
        if bereft := FileLocks(Path(os.path.realpath(path))).bereft():
            raise Refusal(
                f"{path} was moved, deleted or replaced while in use by {', '.join(bereft)}.\n"
                "Put it back, with its -wal file, and play goes on. Otherwise stop what is running."
            )


def _refuse_under_an_older_release(path: Path, migrations: Migrations) -> None:
    """Refuses to migrate while an older release, which would break, runs. The version is read
    again, in case the other process is a new one that has just migrated."""
    users = FileLocks(Path(os.path.realpath(path))).holders()
    if users and revision_of(path, migrations) != migrations.latest:
        raise in_use(users, upgrading=True)


def _check_access(path: Path) -> None:
    """Names the cause, where SQLite would say only "unable to open database file"."""
    if not is_there(path):
        raise Refusal(
            f"There is no database at {path}.\nName the board's directory with --data-dir,"
            f" or start a new board with {_INIT}."
        )
    if not all(os.access(each, os.R_OK | os.W_OK) for each in (path, path.parent)):
        raise Refusal(f"This user needs to read and write both {path} and its directory.")


def revision_of(path: Path, migrations: Migrations = MIGRATIONS) -> str | None:
    """Returns the schema's version, or None if empty. Refuses a file that we cannot read."""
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
    return migrations.checked(revision, path)


def _create(path: Path, migrations: Migrations) -> None:
    """Build aside and link into place, so that nobody ever sees half a database."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with draft_in(path.parent) as draft:
        _use_write_ahead_log(draft)
        _migrate(draft, migrations)
        with suppress(FileExistsError):  # another process got there first
            os.link(draft, path)


def _use_write_ahead_log(path: Path) -> None:
    """Turns on WAL mode, so that readers never wait. A backup comes without it."""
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


def _migrate(path: Path, migrations: Migrations) -> None:
    with (
        closing(SqliteDatabase(path, lock_wait=300)) as database,
        database.migrating() as connection,
    ):
        # Asked again under the lock: of two processes that start together, one does the work.
        revision = revision_of(path, migrations)
        if revision == migrations.latest:
            return
        if revision:
            copy_database(path, kept := path.with_name(f"{path.name}.schema-{revision}"))
            log.info("Upgrading the database. A copy of it is kept as %s", kept)
        try:
            migrations.upgrade(connection)
            if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise Refusal(f"a row of {orphan.table} would lose its {orphan.parent}")
        except Exception as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            raise Refusal(
                f"Cannot bring {path} up to schema {migrations.latest}: {cause}. It is as it was."
            ) from error
