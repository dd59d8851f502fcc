"""The one way to run a query: a SQLAlchemy statement, and values for its `bindparam`s.

Rows are named tuples. A statement that runs for every game or call should be a module's constant,
since building one costs ten times as much as running it.
"""

from collections.abc import Generator, Sequence
from functools import cache
from typing import Any, TypeVar

from sqlalchemy import (
    ColumnExpressionArgument,
    Connection,
    Insert,
    Select,
    Update,
    bindparam,
    func,
    insert,
    select,
    update,
)
from sqlmodel import SQLModel

from carddoor.store.database import Change, Database, Query, Values
from carddoor.store.schema.columns import Numbered

T = TypeVar("T")

_STREAMED = {"yield_per": 500}  # rows in memory at once


class Queries:
    def __init__(self, database: Database, connection: Connection) -> None:
        self.database, self.connection = database, connection

    def lock(self, *what: object) -> None:
        """Wait for, and keep out, any other concurrent transaction that names the same."""
        self.database.lock(self.connection, " ".join(map(str, what)))

    def rows(self, query: Query, /, **values: Any) -> list[Any]:
        return self.database.select(self.connection, query, values)

    def row(self, query: Query, /, **values: Any) -> Any:
        """Returns the first row, or None if there is none."""
        rows = self.database.select(self.connection, query, values)
        return rows[0] if rows else None

    def values(self, query: Select[T], /, **values: Any) -> list[T]:
        return [row[0] for row in self.rows(query, **values)]

    def value(self, query: Select[T], /, **values: Any) -> T | None:
        return next(iter(self.values(query, **values)), None)

    def count(self, *where: ColumnExpressionArgument[bool]) -> int:
        return self.value(select(func.count()).where(*where)) or 0

    def stream(self, query: Query, /, **values: Any) -> Generator[Any]:
        """Yields the rows of a long result. Finish with it, or close it, in the transaction."""
        with self.connection.execute(query, values, execution_options=_STREAMED) as result:
            yield from result

    def run(self, statement: Change, /, **values: Any) -> int:
        """Returns how many rows it changed. An UPDATE sets the columns named in `values`."""
        return self.database.change(self.connection, statement, [values])

    def run_many(self, statement: Change, each: Sequence[Values], /) -> None:
        if each:
            self.database.change(self.connection, statement, each)

    def update_each(self, statement: Update, each: Sequence[Values], /) -> None:
        """Is a quicker `run_many` for a module's constant, where no two change the same row.

        The values may be text, numbers, truth values or days, but not moments.
        """
        if each:
            self.database.update_each(self.connection, statement, each)

    def insert(self, table: type[SQLModel], /, **columns: Any) -> int:
        """Returns the new row's id, if the table has ids."""
        statement, defaults = _inserting(table)
        row_id: int = self.database.insert(self.connection, statement, {**defaults, **columns})
        return row_id

    def get(self, table: type[Numbered], row_id: int, /) -> Any:
        return self.row(_by_id(table)[0], row_id=row_id)

    def update(self, table: type[Numbered], row_id: int, /, **columns: Any) -> bool:
        """Sets columns of the row with this id. Returns False if there is no such row."""
        return bool(self.run(_by_id(table)[1], row_id=row_id, **columns))


@cache
def _inserting(table: type[SQLModel]) -> tuple[Insert, Values]:
    statement = insert(table)
    defaults: dict[str, Any] = {column.name: column.default for column in statement.table.columns}
    return statement, {name: each.arg for name, each in defaults.items() if each and each.is_scalar}


@cache
def _by_id(table: type[Numbered]) -> tuple[Query, Update]:
    which = table.id == bindparam("row_id")
    return select(table).where(which), update(table).where(which)
