"""What the rest of the program asks of a database, whichever kind it is."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol, TypeAlias

from sqlalchemy import Connection, Delete, Insert, Select, Update

from carddoor.bus import Bus
from carddoor.errors import Refusal

Query: TypeAlias = Select[*tuple[Any, ...]]
Change: TypeAlias = Insert | Update | Delete
Values: TypeAlias = Mapping[str, Any]

LOCK_WAIT = 15.0  # seconds that a write waits for another


class Unavailable(Refusal):
    """The database cannot be used just now: it is locked, full, read-only or damaged."""


class Lost(Unavailable):
    """What this process has open is no longer the board's database."""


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
    is_new = False  # this process has just made it

    @abstractmethod
    def reading(self) -> AbstractContextManager[Connection]:
        """One consistent view. It never waits for a writer."""

    @abstractmethod
    def writing(self) -> AbstractContextManager[Connection]:
        """Takes the write lock first, so what is read stays true until the commit."""

    @abstractmethod
    def check_present(self) -> None:
        """Raises Lost. Writing checks for itself."""

    @abstractmethod
    def close(self) -> None: ...

    def select(self, connection: Connection, query: Query, values: Values) -> list[Any]:
        return list(connection.execute(query, values).all())

    def change(self, connection: Connection, statement: Change, each: Sequence[Values]) -> int:
        return connection.execute(statement, each).rowcount

    def insert(self, connection: Connection, statement: Insert, values: Values) -> Any:
        key: Any = connection.execute(statement, values).inserted_primary_key
        return key[0]
