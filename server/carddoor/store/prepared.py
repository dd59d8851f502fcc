"""Statements that are run again and again, compiled once and handed straight to the driver.

SQLAlchemy still writes the SQL and converts the values. What is skipped is the bookkeeping that
it does round each execution, which costs three times what SQLite spends on a look-up by key.
"""

from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias, cast
from weakref import WeakKeyDictionary, ref

from sqlalchemy import Delete, Dialect, Insert, Select, Update
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlalchemy.exc import IntegrityError
from sqlalchemy.sql.compiler import SQLCompiler

Query: TypeAlias = Select[*tuple[Any, ...]]
Change: TypeAlias = Insert | Update | Delete
Values: TypeAlias = Mapping[str, Any]

_Converter: TypeAlias = Callable[[Any], Any]


class _Text(NamedTuple):
    sql: str
    names: Sequence[str]  # of its parameters
    is_by_position: bool
    members: Mapping[str, Sequence[str]]  # the parameters that stand for each IN list

    def arguments(self, known: Values) -> Any:
        values = map(known.__getitem__, self.names)
        return list(values) if self.is_by_position else dict(zip(self.names, values, strict=True))


class Prepared:
    def __init__(self, statement: Query | Change, compiled: SQLCompiler) -> None:
        self._statement = ref(statement)  # weakly, so that both go when it is no longer used
        self._dialect = dialect = compiled.dialect
        binds = [(name, bind) for bind, name in compiled.bind_names.items()]
        self._constants = {name: bind.effective_value for name, bind in binds if not bind.required}
        converters = {
            name: convert
            for name, bind in binds
            if (convert := bind.type.dialect_impl(dialect).bind_processor(dialect))
        }
        self._lists = {name: converters.get(name) for name, bind in binds if bind.expanding}
        self._to_driver = [each for each in converters.items() if each[0] not in self._lists]
        names = compiled.positiontup or list(dict(binds))
        self._plain = _Text(compiled.string, names, dialect.positional, {})
        self._by_lengths: dict[tuple[int, ...], _Text] = {}
        self._from_driver: list[tuple[int, _Converter]] = []
        self._row: _Converter | None = None

    def select(self, cursor: DBAPICursor, values: Values) -> list[Any]:
        known = self._converted(values)
        text = self._spread(known) if self._lists else self._plain
        cursor.execute(text.sql, text.arguments(known))
        rows, make = cursor.fetchall(), self._row or self._learn_columns(cursor)
        return [*map(make, map(self._read, rows) if self._from_driver else rows)]

    def change(self, cursor: DBAPICursor, each: Sequence[Values]) -> DBAPICursor:
        sql, arguments = self._plain.sql, [*map(self._plain.arguments, map(self._converted, each))]
        try:
            if len(arguments) == 1:
                cursor.execute(sql, arguments[0])
            else:
                cursor.executemany(sql, arguments)
        except self._dialect.loaded_dbapi.IntegrityError as error:
            raise IntegrityError(sql, None, error) from None
        return cursor

    def _converted(self, values: Values) -> dict[str, Any]:
        known = {**self._constants, **values}
        for name, convert in self._to_driver:
            known[name] = convert(known[name])
        return known

    def _spread(self, known: dict[str, Any]) -> _Text:
        """Returns the SQL with a parameter for each member of an IN list, and adds their values."""
        lists = {name: _padded(known[name]) for name in self._lists}
        if not (text := self._by_lengths.get(lengths := tuple(map(len, lists.values())))):
            compiled = cast(Query, self._statement()).compile(dialect=self._dialect)
            state = compiled.construct_expanded_state(known | lists)
            names = state.positiontup or list(state.parameters)
            text = _Text(
                state.statement, names, self._dialect.positional, state.parameter_expansion
            )
            self._by_lengths[lengths] = text
        for name, convert in self._lists.items():
            members = map(convert, lists[name]) if convert else lists[name]
            known.update(zip(text.members[name], members, strict=True))
        return text

    def _learn_columns(self, cursor: DBAPICursor) -> _Converter:
        """How a column is read can depend on the type that the database says it has."""
        dialect, columns = self._dialect, cast(Query, self._statement()).selected_columns
        self._from_driver = [
            (index, convert)
            for index, (column, told) in enumerate(zip(columns, cursor.description, strict=True))
            if (convert := column.type.dialect_impl(dialect).result_processor(dialect, told[1]))
        ]
        row_type = namedtuple("Row", columns.keys(), rename=True)  # type: ignore[misc]
        self._row = partial(tuple.__new__, row_type)
        return self._row

    def _read(self, raw: Sequence[Any]) -> list[Any]:
        row = list(raw)
        for index, convert in self._from_driver:
            row[index] = convert(row[index])
        return row


def _padded(members: Iterable[Any]) -> list[Any]:
    """Pads a list with repeats to one of a few lengths, since each length needs a statement."""
    given = list(members)
    step = 1 << max(0, len(given).bit_length() - 2)
    return given + given[:1] * (-len(given) % step)


class Preparer:
    """Keeps the prepared statements for one kind of database."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._seen = WeakKeyDictionary[Query | Change, dict[tuple[str, ...], Prepared | None]]()

    def __call__(self, statement: Query | Change, values: Values) -> Prepared | None:
        """Returns None for a statement that is seen for the first time, or whose SQL varies."""
        if (by_names := self._seen.get(statement)) is None:
            self._seen[statement] = {}
            return None
        if (names := tuple(values)) not in by_names:
            compiled = statement.compile(dialect=self._dialect, column_keys=list(names))
            varies = compiled.literal_execute_params or (
                compiled.post_compile_params and not isinstance(statement, Select)
            )
            is_special = varies or compiled.prefetch or compiled.escaped_bind_names
            by_names[names] = None if is_special else Prepared(statement, compiled)
        return by_names[names]
