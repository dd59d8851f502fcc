"""Connections and transactions."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias, cast

from sqlalchemy import Connection, QueuePool, Select, create_engine
from sqlalchemy.exc import DatabaseError, IntegrityError

from carddoor.errors import Refusal

Query: TypeAlias = Select[*tuple[Any, ...]]

LOCK_WAIT = 15.0  # seconds that a write waits for another


class Unavailable(Refusal):
    """The database cannot be used just now: it is locked, full, read-only or damaged."""


def connect(
    path: Path, lock_wait: float = LOCK_WAIT, *, read_only: bool = False
) -> sqlite3.Connection:
    """A connection that never creates the file, and leaves transactions to its user."""
    connection = sqlite3.connect(
        f"{path.absolute().as_uri()}?mode={'ro' if read_only else 'rw'}",
        uri=True,
        timeout=lock_wait,
        isolation_level=None,
        check_same_thread=False,
    )
    try:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def driver(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)


class Database:
    """One SQLite file, shared with other processes. Safe to use from several threads."""

    def __init__(self, path: Path, lock_wait: float = LOCK_WAIT) -> None:
        self.path = path
        self.lock_wait = lock_wait
        self._engine = create_engine(
            "sqlite://",
            creator=lambda: connect(path, lock_wait),
            poolclass=QueuePool,
            pool_use_lifo=True,  # the connection used last has the warm page cache
            hide_parameters=True,  # errors are logged, and parameters include password hashes
        )
        # SQLite's own waiting sleeps and retries; among our threads a lock hands over at once.
        self._writer = threading.Lock()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view. It never waits for a writer."""
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Takes the write lock first, so what is read stays true until the commit."""
        if not self._writer.acquire(timeout=self.lock_wait):
            raise Unavailable("The database cannot be used just now: database is locked.")
        try:
            with self._transaction("BEGIN IMMEDIATE") as connection:
                yield connection
                connection.commit()
        finally:
            self._writer.release()

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        """Foreign keys are off: SQLite alters a table by dropping it, which would cascade."""
        with self._transaction("PRAGMA foreign_keys = OFF", "BEGIN IMMEDIATE") as connection:
            yield connection
            connection.commit()

    @contextmanager
    def _transaction(self, *opening: str) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                connection.begin()  # so that SQLAlchemy will commit or roll back what we open
                for statement in opening:
                    driver(connection).execute(statement)
                yield connection
        except (IntegrityError, sqlite3.IntegrityError):
            raise  # a fault of ours, not of the machine
        except (DatabaseError, sqlite3.DatabaseError) as error:
            cause = error.orig if isinstance(error, DatabaseError) else error
            raise Unavailable(f"The database cannot be used just now: {cause}.") from error

    def close(self) -> None:
        self._engine.dispose()
