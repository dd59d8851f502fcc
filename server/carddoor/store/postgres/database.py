"""Connections and transactions.

Every write takes the board's lock. Most take it alone, and so run one at a time as in SQLite. A
concurrent one shares it, and locks only what its rule is about.
"""

import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import cast

import psycopg
from sqlalchemy import Connection, QueuePool, Update, create_engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as NoConnectionFree

from carddoor.bus import Bus
from carddoor.store import transfer
from carddoor.store.database import LOCK_WAIT, Conflict, Database, Examination, Lost, Unavailable
from carddoor.store.postgres import batching, checks, sequences
from carddoor.store.postgres.address import Address, Driver, cause_of
from carddoor.store.postgres.dialect import like_sqlite
from carddoor.store.postgres.link import NotifyLink
from carddoor.store.postgres.locks import AdvisoryLocks
from carddoor.store.prepared import Preparer, Values

GRACE = 10.0  # seconds: see AdvisoryLocks

_BOARD, _RULE = 1, 2  # the first of a lock's two keys
# A restore makes the tables anew, so this number tells a board from the one that has replaced it.
_STATE = "SELECT clock_timestamp(), to_regclass('account')::oid"
_PERSONAL = (
    "account, public_key, pending_key, door_identity, browser, wall_line, message, notice, event,"
    " sanction, report, report_answer, match"
)
_PURGE_WAIT = 3000  # milliseconds. Everybody queues behind a purge that waits for a long read
_CONFLICTS = (psycopg.errors.DeadlockDetected, psycopg.errors.SerializationFailure)


def driver(connection: Connection) -> Driver:
    return cast(Driver, connection.connection.driver_connection)


class PostgresDatabase(Database):
    def __init__(
        self, address: Address, lock_wait: float = LOCK_WAIT, grace: float = GRACE
    ) -> None:
        self.address, self.lock_wait = address, lock_wait
        self.bus = Bus(NotifyLink(address))
        self.locks = self._locks = AdvisoryLocks(address, grace)
        self._board: int | None = None
        self._time = datetime.now(UTC), time.monotonic()
        engine = create_engine(
            "postgresql+psycopg://",
            creator=address.connect,
            poolclass=QueuePool,
            pool_size=7,  # one for each thread of app/database.py
            pool_use_lifo=True,
            pool_timeout=lock_wait,
            hide_parameters=True,  # errors are logged, and parameters include password hashes
            use_native_hstore=False,
        )
        self._engine = like_sqlite(engine)
        self._prepare = Preparer(engine.dialect)

    def __str__(self) -> str:
        return str(self.address)

    def now(self) -> datetime:
        told, when = self._time
        return told + timedelta(seconds=time.monotonic() - when)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._transaction("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY") as connection:
            yield connection

    @contextmanager
    def writing(self, concurrent: bool = False) -> Iterator[Connection]:
        # A process that stalls with a lock loses it before those who are waiting give up.
        wait, stall = (max(1, round(self.lock_wait * share)) for share in (1000, 666))
        with self._transaction(
            "BEGIN ISOLATION LEVEL READ COMMITTED",
            f"SET LOCAL lock_timeout = {wait}",
            f"SET LOCAL idle_in_transaction_session_timeout = {stall}",
            f"SELECT pg_advisory_xact_lock{'_shared' * concurrent}({_BOARD}, 0)",
        ) as connection:
            yield connection

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        """Opens a write with no time limit, in which the tables may be made anew."""
        opening = (
            "BEGIN ISOLATION LEVEL READ COMMITTED",
            f"SELECT pg_advisory_xact_lock({_BOARD}, 0)",
        )
        self._board = None
        with self._transaction(*opening) as connection:
            yield connection
        self._board = None

    def lock(self, connection: Connection, name: str) -> None:
        key = zlib.crc32(name.encode()) >> 1
        driver(connection).execute("SELECT pg_advisory_xact_lock(%s::int, %s::int)", [_RULE, key])

    @contextmanager
    def _transaction(self, *opening: str) -> Iterator[Connection]:
        try:
            with self._begin("; ".join([*opening, _STATE])) as connection:
                self._locks.mend()
                yield connection
                connection.commit()  # a read too: a rollback would discard prepared statements
        except NoConnectionFree:
            raise Unavailable("The database is too busy just now. Please try again.") from None
        except (DBAPIError, psycopg.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) and error.orig else error
            if isinstance(cause, psycopg.IntegrityError):
                raise  # a fault of ours, not of the machine
            raise self._explained(cause) from error

    @contextmanager
    def _begin(self, opening: str) -> Iterator[Connection]:
        for is_last_try in (False, True):
            with self._engine.connect() as connection:
                connection.begin()  # so that SQLAlchemy will commit or roll back what we open
                raw = driver(connection)
                try:
                    results = raw.execute(opening, prepare=False)
                except psycopg.Error:
                    if is_last_try or not raw.closed:
                        raise
                    # It broke while it lay in the pool, and so have the others there.
                    connection.invalidate()
                    self._engine.dispose()
                    self._locks.note_outage()
                    continue
                while results.nextset():
                    pass
                [(now, board)] = results.fetchall()
                self._time = now.astimezone(UTC), time.monotonic()
                self._check_board(board)
                try:
                    yield connection
                finally:
                    if raw.closed:
                        connection.invalidate()
                return

    def _check_board(self, board: int | None) -> None:
        if self._board not in (None, board):
            raise Lost(
                "The board's database was emptied or replaced: nothing can be dealt or saved.",
                "Restart this process to use the new one.",
            )
        self._board = board

    def _explained(self, error: BaseException) -> Unavailable:
        if isinstance(error, _CONFLICTS):
            return Conflict("The database is too busy just now. Please try again.")
        state = getattr(error, "sqlstate", None)
        is_cut = not state or state.startswith(("08", "57P"))
        if isinstance(error, psycopg.errors.ReadOnlySqlTransaction):
            self._engine.dispose()  # so that new connections look for a server that can write
        elif not (isinstance(error, psycopg.OperationalError) and is_cut):
            return Unavailable(f"The database cannot be used just now: {cause_of(error)}.")
        self._locks.note_outage()
        return Lost(
            "The board cannot reach its database just now. Play goes on when it is back.",
            f"Cannot connect to {self}: {cause_of(error)}.",
        )

    def check_present(self) -> None:
        """Does nothing, because every transaction checks this as it begins."""

    def update_each(
        self, connection: Connection, statement: Update, each: Sequence[Values]
    ) -> None:
        for_all, values = batching.at_once(statement, each)
        self.change(connection, for_all, [values])

    def examine(self, connection: Connection) -> Examination:
        return checks.examine(connection)

    def copy_to(self, path: Path) -> None:
        with self.reading() as connection:
            transfer.write_file(connection, sequences.highest_ids(connection), path)

    def purge(self) -> None:
        """Rewrites the personal tables, since deleted rows linger there and in the statistics."""
        try:
            with self.address.connect() as connection:
                connection.execute(f"SET lock_timeout = {_PURGE_WAIT}")
                connection.execute(f"VACUUM (FULL, ANALYZE) {_PERSONAL}")
        except psycopg.Error as error:
            raise self._explained(error) from error

    def close(self) -> None:
        self.bus.link.close()
        self._locks.close()
        self._engine.dispose()
