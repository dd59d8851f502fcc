"""What the tables are made of."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from sqlalchemy import DateTime, Dialect, Index, TypeDecorator, text
from sqlmodel import Field, SQLModel

if TYPE_CHECKING:
    from sqlalchemy.orm import Mapped as Col
else:

    class Col:
        """`Col[int]` is `int` to SQLModel, and to a type checker a column to write queries with."""

        def __class_getitem__(cls, kind: Any) -> Any:
            return kind


__all__ = [
    "NEVER_REUSE_IDS",
    "STORED_BY_KEY",
    "Col",
    "Moment",
    "Numbered",
    "owner",
    "partial_index",
]

# Rows are tuples, so no table is ever validated. Building validators would slow every start.
SQLModel.model_config["defer_build"] = True

# Constraints need names before a migration can alter them on SQLite.
SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}
NEVER_REUSE_IDS = {"sqlite_autoincrement": True}
# A player's rows lie together, in one tree fewer. The key's columns must come first, or the
# integrity check of SQLite 3.40 reports NULLs that are not there.
STORED_BY_KEY = {"sqlite_with_rowid": False}


class Moment(TypeDecorator[datetime]):
    """Stores an aware datetime as UTC."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Numbered(SQLModel):
    id: Col[int] = Field(None, primary_key=True)


def owner(**options: Any) -> Any:
    """Declares a column that refers to an account, whose deletion deletes the row too."""
    return Field(foreign_key="account.id", ondelete="CASCADE", **options)


def partial_index(name: str, where: str, columns: str, unique: bool = False) -> Index:
    """Declares an index of only the rows that meet a condition, on both kinds of database."""
    only = text(where)
    return Index(name, *columns.split(), unique=unique, sqlite_where=only, postgresql_where=only)
