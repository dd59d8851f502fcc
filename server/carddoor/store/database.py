"""What the rest of the program asks of a database, whichever kind it is."""

import random
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

from sqlalchemy import Connection, Delete, Insert, Select, Update

from carddoor.bus import Bus
from carddoor.errors import Refusal

Query: TypeAlias = Select[*tuple[Any, ...]]
Change: TypeAlias = Insert | Update | Delete
Values: TypeAlias = Mapping[str, Any]

T = TypeVar("T")

TRIES = 6  # of a transaction that keeps meeting others
LOCK_WAIT = 15.0  # seconds that a write waits for another


class Unavailable(Refusal):
    """The database cannot be used just now: it is locked, full, read-only or damaged."""


class Lost(Unavailable):
    """What this process has open is no longer the board's database, or is out of reach."""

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
    """Proof of life: a lock for each running process, which is let go for it when it dies."""

    def hold(self, process_id: int, name: str) -> None:
        """Until `release`, or until the database is closed. Asking again mends a lost lock."""

    def release(self, process_id: int) -> None: ...

    def held(self, connection: Connection, process_ids: Collection[int]) -> set[int]: ...

    def holders(self) -> list[str]:
        """Their names, even if the tables cannot be read."""


class Database(ABC):
    """Shared with other processes. Safe to use from several threads."""

    lock_wait: float
    bus: Bus  # to the other processes that use it
    locks: Locks
    has_one_writer = False  # so that sharing a commit is the only way to overlap writes
    is_new = False  # this process has just made it

    @abstractmethod
    def reading(self) -> AbstractContextManager[Connection]:
        """One consistent view. It never waits for a writer."""

    @abstractmethod
    def writing(self, concurrent: bool = False) -> AbstractContextManager[Connection]:
        """Has the board to itself, so what is read stays true until the commit.

        Concurrent ones may run beside each other, and must `lock` what they rely on.
        """

    @abstractmethod
    def lock(self, connection: Connection, name: str) -> None:
        """Until the transaction ends. What is read afterwards has the last holder's changes."""

    @abstractmethod
    def examine(self, connection: Connection) -> Examination: ...

    @abstractmethod
    def copy_to(self, path: Path) -> None:
        """As it stands at one moment, as a SQLite file that is private to its owner."""

    @abstractmethod
    def purge(self) -> None:
        """Leave nothing of a deleted player in the files. Others wait. Raises Unavailable."""

    @abstractmethod
    def check_present(self) -> None:
        """Raises Lost. Writing checks for itself."""

    @abstractmethod
    def close(self) -> None: ...

    def now(self) -> datetime:
        """The time where the database is, so that all who use it agree."""
        return datetime.now(UTC)

    def select(self, connection: Connection, query: Query, values: Values) -> list[Any]:
        return list(connection.execute(query, values).all())

    def change(self, connection: Connection, statement: Change, each: Sequence[Values]) -> int:
        return connection.execute(statement, each).rowcount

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
