"""Copying a whole board from one kind of database to another, whatever tables the schema has."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from sqlalchemy import JSON, Connection, Table, column, insert, select, table

from carddoor.store.files import draft_in
from carddoor.store.migrations import MIGRATIONS
from carddoor.store.schema import Account
from carddoor.store.sqlite import sequences
from carddoor.store.sqlite.database import SqliteDatabase

BATCH = 2000  # rows


def tables() -> list[Table]:
    """Returns every table, each after the tables that it refers to."""
    return Account.metadata.sorted_tables


def numbered_tables() -> list[str]:
    return [each.name for each in tables() if each.dialect_options["sqlite"]["autoincrement"]]


def copy_rows(source: Connection, target: Connection) -> None:
    for each in tables():
        # JSON would otherwise turn a NULL into the text "null".
        kinds = {
            old.name: JSON(none_as_null=bool(old.nullable))
            if isinstance(old.type, JSON)
            else old.type
            for old in each.columns
        }
        adding = insert(table(each.name, *(column(name, kind) for name, kind in kinds.items())))
        query = select(each).order_by(*each.primary_key).execution_options(yield_per=BATCH)
        with source.execute(query) as rows:
            for batch in rows.partitions():
                target.execute(adding, [row._asdict() for row in batch])


def write_file(source: Connection, highest_ids: Mapping[str, int], path: Path) -> None:
    """Make `path` a SQLite database that holds the same, or leave it as it was."""
    with draft_in(path.parent) as draft:
        with closing(SqliteDatabase(draft)) as copy, copy.migrating() as target:
            MIGRATIONS.upgrade(target)
            copy_rows(source, target)
            sequences.go_on_from(target, highest_ids)
        draft.replace(path)
