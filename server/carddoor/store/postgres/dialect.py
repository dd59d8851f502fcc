"""Making the schema's types mean here what they mean in SQLite.

An integer has 64 bits, and text sorts by its code points whatever the server's locale. Done here,
no table, query or migration has to say so.
"""

import re
from typing import Any

from sqlalchemy import Column, Engine, Integer
from sqlalchemy.dialects.postgresql.base import PGCompiler, PGDDLCompiler


class _Statements(PGCompiler):
    def render_bind_cast(self, type_: Any, dbapi_type: Any, sqltext: str) -> str:
        """Leaves integers uncast, since a cast to INTEGER would overflow at 32 bits."""
        if isinstance(dbapi_type, Integer):
            return sqltext
        return str(super().render_bind_cast(type_, dbapi_type, sqltext))  # type: ignore[no-untyped-call]


class _Tables(PGDDLCompiler):
    def get_column_specification(self, column: Column[Any], **options: Any) -> str:
        plain: str = super().get_column_specification(column, **options)  # type: ignore[no-untyped-call]
        wide = plain.replace(" SERIAL", " BIGSERIAL").replace(" INTEGER", " BIGINT")
        return re.sub(r" VARCHAR\S*", r'\g<0> COLLATE "C"', wide)


def like_sqlite(engine: Engine) -> Engine:
    engine.dialect.statement_compiler, engine.dialect.ddl_compiler = _Statements, _Tables
    return engine
