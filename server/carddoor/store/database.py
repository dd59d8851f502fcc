"""What the rest of the program asks of a database, whichever kind it is."""

import random
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from sqlalchemy import Connection, Insert, Update

from carddoor.bus import Bus
from carddoor.errors import Refusal
from carddoor.store.prepared import Change as Change
from carddoor.store.prepared import Preparer
from carddoor.store.prepared import Query as Query
from carddoor.store.prepared import Values as Values

T = TypeVar("T")

TRIES = 6  # of a transaction that keeps meeting others
LOCK_WAIT = 15.0  # seconds that a write waits for another


class Unavailable(Refusal):
    """The database cannot be used just now: it is locked, full, read-only or damaged."""


class Lost(Unavailable):
    """The database that this process opened has been replaced, or cannot be reached."""

    def __init__(self, trouble: str, advice: str) -> None:
        super().__init__(trouble)
        self.advice = advice  # for the sysop alone, since it says where things are


class Conflict(Unavailable):
    """Two transactions got in each other's way. This one has been undone, and may be run again."""


class Examination(NamedTuple):
    faults: list[str]
    verdict: str  # what their absence shows
    cautions: list[str]


def in_use(users: list[str], upgrading: bool = False) -> Refusal:
    but = "needs an upgrade for this release, but " if upgrading else ""
    return Refusal(
        f"The board {but}is in use by {', '.join(dict.fromkeys(users))}.\n"
        "Stop the server, let the doors close and try again."
    )


class Locks(Protocol):
    """Shows which processes are alive: each holds a lock that is freed when it dies."""

    def hold(self, process_id: int, name: str) -> None:
        """Takes a process's lock until `release` or closing. A lost lock is taken again."""

    def release(self, process_id: int) -> None: ...

    def held(self, connection: Connection, process_ids: Collection[int]) -> set[int]: ...

    def holders(self) -> list[str]:
        """Returns the names of the live processes, even if the tables cannot be read."""


class Database(ABC):
    """A board's database, which other processes share. Any thread may use it."""

    lock_wait: float
    bus: Bus  # to the other processes that use it
    locks: Locks
    _prepare: Preparer
    has_one_writer = False  # so that sharing a commit is the only way to overlap writes
    is_new = False  # this process has just made it

    @abstractmethod
    def reading(self) -> AbstractContextManager[Connection]:
        """Opens a transaction that sees one consistent state, and never waits for a writer."""

    @abstractmethod
    def writing(self, concurrent: bool = False) -> AbstractContextManager[Connection]:
        """Opens a transaction with the board to itself, so what it reads stays true.

        Concurrent ones may run beside each other, and must `lock` what they rely on.
        """

    @abstractmethod
    def lock(self, connection: Connection, name: str) -> None:
        """Holds a named lock until the transaction ends. Later reads see its last holder's work."""

    @abstractmethod
    def examine(self, connection: Connection) -> Examination: ...

    @abstractmethod
    def copy_to(self, path: Path) -> None:
        """Writes the board as it stands to a SQLite file that only its owner can read."""

    @abstractmethod
    def purge(self) -> None:
        """Erases the traces of deleted rows from the files. Others wait. Raises Unavailable."""

    @abstractmethod
    def check_present(self) -> None:
        """Raises Lost if the database was moved or replaced. Each write checks this too."""

    @abstractmethod
    def close(self) -> None: ...

    def now(self) -> datetime:
        """Returns the time by the database's clock, so that all who use it agree."""
        return datetime.now(UTC)

    def select(self, connection: Connection, query: Query, values: Values) -> list[Any]:
        if prepared := self._prepare(query, values):
            return prepared.select(connection.connection.cursor(), values)
        return list(connection.execute(query, values).all())

    def change(self, connection: Connection, statement: Change, each: Sequence[Values]) -> int:
        if prepared := self._prepare(statement, each[0]):
            return prepared.change(connection.connection.cursor(), each).rowcount
        return connection.execute(statement, each).rowcount

    def update_each(
        self, connection: Connection, statement: Update, each: Sequence[Values]
    ) -> None:
        self.change(connection, statement, each)

    def insert(self, connection: Connection, statement: Insert, values: Values) -> Any:
        key: Any = connection.execute(statement, values).inserted_primary_key
        return key[0]


def despite_conflicts(transaction: Callable[[], T]) -> T:
    for tries in range(1, TRIES):
        try:
            return transaction()
        except Conflict:
            time.sleep(random.uniform(0, 0.01 * tries))  # so that the two do not meet again
    return transaction()
