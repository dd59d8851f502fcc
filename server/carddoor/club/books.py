"""The club, and its books: one transaction, at one moment, under one set of settings.

Every function in this package that touches the database takes the open books first, so several
can be put together in one transaction by whoever calls them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, time, timedelta
from random import SystemRandom
from typing import Any, Protocol, Self, TypeVar

from sqlalchemy import Connection, CursorResult, Executable
from sqlmodel import Session, SQLModel

from carddoor.club.clock import DAY, Clock
from carddoor.config.loading import load_settings
from carddoor.config.places import Places
from carddoor.config.settings import Settings
from carddoor.games.cards import Deal, shuffled
from carddoor.store.database import Database
from carddoor.store.opening import open_database

Row = TypeVar("Row", bound=SQLModel)


class Books:
    def __init__(self, connection: Connection, settings: Settings, now: datetime) -> None:
        self._connection = connection
        self._session: Session | None = None
        self.settings = settings
        self.now = now
        self.today = now.astimezone(settings.zone).date()

    @property
    def session(self) -> Session:
        """For ordinary work. What every call does uses `run`, at a tenth the cost."""
        if self._session is None:
            self._session = Session(self._connection, expire_on_commit=False)
        return self._session

    @property
    def connection(self) -> Connection:
        self.flush()
        return self._connection

    @property
    def until_midnight(self) -> timedelta:
        midnight = datetime.combine(self.today + DAY, time(), self.settings.zone)
        return midnight.astimezone(UTC) - self.now.astimezone(UTC)

    def run(self, statement: Executable, **parameters: Any) -> CursorResult[*tuple[Any, ...]]:
        return self.connection.execute(statement, parameters)

    def insert(self, statement: Executable, **values: Any) -> int:
        """Run an INSERT and return the new row's id."""
        key: Any = self.run(statement, **values).inserted_primary_key
        return int(key[0])

    def add(self, row: Row) -> Row:
        self.session.add(row)
        self.flush()
        return row

    def flush(self) -> None:
        if self._session is not None:
            self._session.flush()


class Shuffle(Protocol):
    def __call__(self) -> Deal: ...


def shuffle_fairly() -> Deal:
    return shuffled(SystemRandom())


@dataclass(frozen=True)
class Club:
    places: Places
    settings: Settings
    database: Database
    clock: Clock = field(default_factory=Clock)
    shuffle: Shuffle = shuffle_fairly

    @classmethod
    def open(cls, places: Places, *, create: bool) -> Self:
        """Raises Refusal. The settings are checked before anything is created."""
        settings = load_settings(places)
        return cls(places, settings, open_database(places.database, create=create))

    @contextmanager
    def reading(self) -> Iterator[Books]:
        with self.database.reading() as connection:
            yield Books(connection, self.settings, self.clock.now())

    @contextmanager
    def writing(self) -> Iterator[Books]:
        """All or nothing. The time is read once the lock is held, so it is never stale."""
        with self.database.writing() as connection:
            books = Books(connection, self.settings, self.clock.now())
            yield books
            books.flush()

    def close(self) -> None:
        self.database.close()
