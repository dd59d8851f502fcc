"""Statements that are run again and again, compiled once and handed straight to the driver.

SQLAlchemy still writes the SQL and converts the values. What is skipped is the bookkeeping that
it does round each execution, which costs three times what SQLite spends on a look-up by key.
"""

import sqlite3
from collections import namedtuple
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias, cast
from weakref import WeakKeyDictionary, ref

from sqlalchemy import Select
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import IntegrityError
from sqlalchemy.sql.compiler import SQLCompiler

from carddoor.store.database import Change, Query, Values

Converter: TypeAlias = Callable[[Any], Any] | None

_DIALECT = sqlite.dialect()


class Prepared:
    def __init__(self, statement: Query | Change, compiled: SQLCompiler) -> None:
        binds = [(name, compiled.binds[name]) for name in compiled.positiontup or ()]
        self._sql = compiled.string
        self._constants = {name: bind.effective_value for name, bind in binds if not bind.required}
        self._slots: list[tuple[str, Converter]] = [  # the name behind each question mark
            (name, bind.type.dialect_impl(_DIALECT).bind_processor(_DIALECT))
            for name, bind in binds
        ]
        self._lists = [name for name, bind in binds if bind.expanding]
        self._sql_by_lengths: dict[tuple[int, ...], str] = {}
        self._statement = ref(statement)  # weakly, so that both go when it is no longer used
        if isinstance(statement, Select):
            columns = statement.selected_columns
            self._row: Any = namedtuple("Row", columns.keys(), rename=True)  # type: ignore[misc]
            self._converters = [
                (index, convert)
                for index, each in enumerate(columns)
                if (convert := each.type.dialect_impl(_DIALECT).result_processor(_DIALECT, None))
            ]

    def _arguments(self, values: Values) -> list[Any]:
        known = {**self._constants, **values}
        return [convert(known[name]) if convert else known[name] for name, convert in self._slots]

    def _spread(self, values: Values) -> tuple[str, list[Any]]:
        """Returns the SQL with a question mark for each member of an IN list, and the arguments."""
        known, arguments = {**self._constants, **values}, list[Any]()
        lists = {name: _padded(known[name]) for name in self._lists}
        if (lengths := tuple(map(len, lists.values()))) not in self._sql_by_lengths:
            compiled = cast(Query, self._statement()).compile(dialect=_DIALECT)
            expanded = compiled.construct_expanded_state(known | lists)
            self._sql_by_lengths[lengths] = expanded.statement
        for name, convert in self._slots:
            members = lists.get(name, [known[name]])
            arguments += map(convert, members) if convert else members
        return self._sql_by_lengths[lengths], arguments

    def select(self, connection: sqlite3.Connection, values: Values) -> list[Any]:
        query = self._spread(values) if self._lists else (self._sql, self._arguments(values))
        rows = connection.execute(*query).fetchall()
        return list(map(self._row._make, map(self._converted, rows) if self._converters else rows))

    def _converted(self, raw: Sequence[Any]) -> list[Any]:
        row = list(raw)
        for index, convert in self._converters:
            row[index] = convert(row[index])
        return row

    def change(self, connection: sqlite3.Connection, each: Sequence[Values]) -> sqlite3.Cursor:
        try:
            if len(each) == 1:
                return connection.execute(self._sql, self._arguments(each[0]))
            return connection.executemany(self._sql, map(self._arguments, each))
        except sqlite3.IntegrityError as error:
            raise IntegrityError(self._sql, None, error) from None


def _padded(members: Iterable[Any]) -> list[Any]:
    """Pads a list with repeats to one of a few lengths, since each length needs a statement."""
    given = list(members)
    step = 1 << max(0, len(given).bit_length() - 2)
    return given + given[:1] * (-len(given) % step)


_SEEN: WeakKeyDictionary[Query | Change, dict[tuple[str, ...], Prepared | None]]
_SEEN = WeakKeyDictionary()


def prepare(statement: Query | Change, values: Values) -> Prepared | None:
    """Returns the compiled statement, or None if it is seen for the first time or its SQL
    varies."""
    if (by_names := _SEEN.get(statement)) is None:
        _SEEN[statement] = {}
        return None
    if (names := tuple(values)) not in by_names:
        compiled = statement.compile(dialect=_DIALECT, column_keys=list(names))
        varies = compiled.literal_execute_params or (
            compiled.post_compile_params and not isinstance(statement, Select)
        )
        by_names[names] = None if varies or compiled.prefetch else Prepared(statement, compiled)
    return by_names[names]
