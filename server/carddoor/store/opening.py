"""Opening the database: making it if asked, and bringing an older one up to date."""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from importlib import import_module
from pathlib import Path

from sqlalchemy import Connection

from carddoor.errors import Refusal
from carddoor.store.copying import copy_database
from carddoor.store.database import LOCK_WAIT, Database, connect

# Every migration, oldest first. Listed here so that an up-to-date database never imports Alembic.
REVISIONS = ("0001",)


def open_database(path: Path, *, create: bool, lock_wait: float = LOCK_WAIT) -> Database:
    """Raises Refusal, having changed nothing, if the file is absent, foreign or too new."""
    try:
        if not path.exists():
            if not create:
                raise Refusal(
                    f"There is no database at {path}.\nName the board's directory with"
                    " --data-dir, or start a new board with `cardsysop init`."
                )
            _create(path)
        if revision_of(path) != REVISIONS[-1]:
            _migrate(path)
    except OSError as error:
        raise Refusal(f"Cannot open the database {path}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise Refusal(f"Cannot open the database {path}: {error}.") from None
    return Database(path, lock_wait)


def revision_of(path: Path) -> str | None:
    """The file's schema version, or None if it is empty. Refuses one that we cannot read."""
    with closing(connect(path)) as connection:
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if not tables:
            return None
        if not {"alembic_version", "game"} <= tables:
            raise Refusal(f"{path} is not a Card Door database.")
        query = "SELECT max(version_num) FROM alembic_version"
        revision = str(connection.execute(query).fetchone()[0])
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
        _migrate(draft)
        with suppress(FileExistsError):  # another process got there first
            os.link(draft, path)


def _migrate(path: Path) -> None:
    with closing(connect(path)) as plain:
        plain.execute("PRAGMA journal_mode = WAL")
    with closing(Database(path, lock_wait=300)) as database, database.migrating() as connection:
        # Asked again under the lock: of two processes that start together, one does the work.
        revision = revision_of(path)
        if revision == REVISIONS[-1]:
            return
        if revision:
            copy_database(path, path.with_name(f"{path.name}.schema-{revision}"))
        _upgrade(connection)


def _upgrade(connection: Connection) -> None:
    # Alembic takes longer to import than a door may take to start.
    import_module("carddoor.store.migrations").upgrade(connection, REVISIONS[-1])
