"""Connections and transactions."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

from sqlalchemy import Connection, Insert, QueuePool, create_engine
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DatabaseError, IntegrityError

from carddoor.bus import Bus
from carddoor.bus.sockets import SocketLink
from carddoor.store.database import (
    LOCK_WAIT,
    Database,
    Examination,
    Lost,
    Unavailable,
    Values,
)
from carddoor.store.prepared import Preparer
from carddoor.store.sqlite import checks
from carddoor.store.sqlite.connecting import connect, copy_database
from carddoor.store.sqlite.locks import FileLocks, inodes


def driver(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)


class SqliteDatabase(Database):
    has_one_writer = True
    _prepare = Preparer(sqlite.dialect(dbapi=sqlite3))

    def __init__(self, path: Path, lock_wait: float = LOCK_WAIT) -> None:
        self.path = path
        self.lock_wait = lock_wait
        self._file = Path(os.path.realpath(path))  # SQLite keeps its log beside this one
        self._opened: list[int] | None = None  # which files those were, once we have written
        self.bus = Bus(SocketLink(self._file))
        self.locks = self._locks = FileLocks(self._file)
        self._engine = create_engine(
            "sqlite://",
            creator=self._connect,
            poolclass=QueuePool,
            pool_use_lifo=True,  # the connection used last has the warm page cache
            hide_parameters=True,  # errors are logged, and parameters include password hashes
        )
        # SQLite's own waiting sleeps and retries; among our threads a lock hands over at once.
        self._writer = threading.Lock()

    def __str__(self) -> str:
        return str(self.path)

    def _connect(self) -> sqlite3.Connection:
        self.check_present()
        return connect(self.path, self.lock_wait)

    def check_present(self) -> None:
        """Raises Lost if the file was moved, since SQLite would go on writing to it unseen."""
        if self._opened and inodes(self._file) != self._opened:
            raise Lost(
                "The board's database was moved or deleted: nothing can be dealt or saved.",
                f"Put {self.path} back, with its -wal file, and play goes on.",
            )

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self, concurrent: bool = False) -> Iterator[Connection]:
        if not self._writer.acquire(timeout=self.lock_wait):
            raise Unavailable("The database cannot be used just now: database is locked.")
        try:
            with self._transaction("BEGIN IMMEDIATE") as connection:
                self.check_present()
                self._opened = self._opened or inodes(self._file)
                yield connection
                connection.commit()
        finally:
            self._writer.release()

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        """Opens a write without foreign keys: altering a table drops it, which would cascade."""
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

    def lock(self, connection: Connection, name: str) -> None:
        """Does nothing, because SQLite has only one writer at a time."""

    def examine(self, connection: Connection) -> Examination:
        verdict = "Every page, index and reference is sound."
        return Examination(checks.damage(connection), verdict, checks.cautions())

    def copy_to(self, path: Path) -> None:
        copy_database(self.path, path)

    def purge(self) -> None:
        """Vacuums and empties the write-ahead log, since deleted rows linger in both."""
        with self._transaction("VACUUM") as connection:
            is_busy, *_ = driver(connection).execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if is_busy:
            raise Unavailable("Another program is in the middle of a long read.")

    def insert(self, connection: Connection, statement: Insert, values: Values) -> Any:
        if prepared := self._prepare(statement, values):
            return prepared.change(connection.connection.cursor(), [values]).lastrowid
        return super().insert(connection, statement, values)

    def close(self) -> None:
        self.bus.link.close()
        self._locks.close()
        self._engine.dispose()
        self._opened = None
