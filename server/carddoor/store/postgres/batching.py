"""Turns an UPDATE that would run once for each set of values into one that runs for them all.

Each execution is dear in the driver, and every move would need up to three. So the values go as one
JSON array, which the statement reads as a table.
"""

import json
from collections.abc import Sequence
from datetime import date
from functools import cache
from typing import Any, cast

from sqlalchemy import (
    JSON,
    BigInteger,
    BindParameter,
    Integer,
    Text,
    Update,
    bindparam,
    column,
    func,
)
from sqlalchemy.sql import visitors
from sqlalchemy.types import TypeEngine

from carddoor.store.prepared import Values


def at_once(statement: Update, each: Sequence[Values]) -> tuple[Update, Values]:
    rows = json.dumps(each, default=date.isoformat)
    return _over_rows(statement, tuple(each[0])), {"all_rows": rows}


@cache
def _over_rows(statement: Update, names: tuple[str, ...]) -> Update:
    binds = {it.key: it for it in visitors.iterate(statement) if isinstance(it, BindParameter)}
    columns = {it.key: it for it in statement.table.columns}
    typed = [
        column(name, _wide(it.type)) for name, it in (columns | binds).items() if name in names
    ]
    source = func.json_to_recordset(bindparam("all_rows", type_=Text).cast(JSON))
    rows = source.table_valued(*typed).render_derived(with_types=True).c

    def from_rows(part: Any, **_: Any) -> Any:
        return rows.get(part.key) if isinstance(part, BindParameter) else None

    setting = statement.values({name: rows[name] for name in names if name in columns})
    return cast(Update, visitors.replacement_traverse(setting, {}, cast(Any, from_rows)))


def _wide(kind: TypeEngine[Any]) -> TypeEngine[Any]:
    return BigInteger() if isinstance(kind, Integer) else kind
