"""Statements that run for every game, compiled once and handed straight to the driver.

SQLAlchemy still writes the SQL and converts the values. What is skipped is the bookkeeping that
it does round each execution, which costs several times what SQLite spends on a look-up by key.
"""

import sqlite3
from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import Connection, Insert, Update
from sqlalchemy.dialects import sqlite

from carddoor.store.database import Query, driver

Values: TypeAlias = Mapping[str, Any]
Converter: TypeAlias = Callable[[Any], Any] | None

_DIALECT = sqlite.dialect()


class _Compiled(NamedTuple):
    sql: str
    constants: Values
    slots: list[tuple[str, Converter]]  # the name behind each question mark

    def arguments(self, values: Values) -> list[Any]:
        known = {**self.constants, **values}
        return [convert(known[name]) if convert else known[name] for name, convert in self.slots]


@cache  # by the statement's identity, so each must be a module's constant
def _compile(statement: Query | Insert | Update, names: tuple[str, ...]) -> _Compiled:
    compiled = statement.compile(dialect=_DIALECT, column_keys=list(names))
    binds = [(name, compiled.binds[name]) for name in compiled.positiontup or ()]
    return _Compiled(
        compiled.string,
        {name: bind.value for name, bind in binds if bind.value is not None},
        [(name, bind.type.dialect_impl(_DIALECT).bind_processor(_DIALECT)) for name, bind in binds],
    )


def _execute(
    connection: Connection, statement: Query | Insert | Update, values: Values
) -> sqlite3.Cursor:
    compiled = _compile(statement, tuple(values))
    return driver(connection).execute(compiled.sql, compiled.arguments(values))


class Lookup:
    """A SELECT with no list of values after IN. Its rows are named tuples."""

    def __init__(self, query: Query) -> None:
        self._query = query

    @cached_property
    def _shape(self) -> tuple[Any, list[Converter]]:
        columns = self._query.selected_columns
        types = [column.type.dialect_impl(_DIALECT) for column in columns]
        row = namedtuple("Row", columns.keys(), rename=True)  # type: ignore[misc]
        return row, [each.result_processor(_DIALECT, None) for each in types]

    def all(self, connection: Connection, **values: Any) -> list[Any]:
        row, converters = self._shape
        return [
            row._make(
                [convert(x) if convert else x for convert, x in zip(converters, raw, strict=True)]
            )
            for raw in _execute(connection, self._query, values)
        ]

    def first(self, connection: Connection, **values: Any) -> Any:
        return next(iter(self.all(connection, **values)), None)


class Change:
    """An INSERT or UPDATE. An INSERT must be given each column that has a default in the model."""

    def __init__(self, statement: Insert | Update) -> None:
        self._statement = statement

    def run(self, connection: Connection, **values: Any) -> sqlite3.Cursor:
        return _execute(connection, self._statement, values)

    def run_for_each(self, connection: Connection, rows: Sequence[Values]) -> None:
        if rows:
            compiled = _compile(self._statement, tuple(rows[0]))
            driver(connection).executemany(compiled.sql, map(compiled.arguments, rows))
