"""One transaction, at one moment, under one set of settings.

Every function of the domain that touches the database takes one first, so that whoever calls them
can put several together.
"""

from datetime import UTC, datetime, time, timedelta
from typing import Any, TypeVar

from sqlalchemy import Connection, CursorResult, Executable
from sqlmodel import Session, SQLModel

from carddoor.config.settings import Settings
from carddoor.domain.clock import DAY

Row = TypeVar("Row", bound=SQLModel)


class Transaction:
    def __init__(self, connection: Connection, settings: Settings, now: datetime) -> None:
        self._connection = connection
        self._session: Session | None = None
        self.settings = settings
        self.now = now
        self.today = now.astimezone(settings.zone).date()

    @property
    def orm(self) -> Session:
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
        self.orm.add(row)
        self.flush()
        return row

    def flush(self) -> None:
        if self._session is not None:
            self._session.flush()
