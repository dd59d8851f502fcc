"""Changing a column or a constraint, which SQLite can do only by making the table again."""

from collections.abc import Iterator
from contextlib import contextmanager

from alembic import op
from alembic.operations import BatchOperations
from sqlalchemy import text

from carddoor.store.sqlite import sequences


@contextmanager
def altering(table: str) -> Iterator[BatchOperations]:
    """`op.batch_alter_table`, without its forgetting AUTOINCREMENT and the highest id given out."""
    connection, name = op.get_bind(), {"name": table}
    if connection.dialect.name != "sqlite":
        with op.batch_alter_table(table) as batch:
            yield batch
        return
    sql = connection.scalar(text("SELECT sql FROM sqlite_master WHERE name = :name"), name)
    highest = sequences.highest_ids(connection)
    kind = {
        "sqlite_autoincrement": "AUTOINCREMENT" in sql,
        "sqlite_with_rowid": "WITHOUT ROWID" not in sql,
    }
    with op.batch_alter_table(table, table_kwargs=kind) as batch:
        yield batch
    sequences.go_on_from(connection, highest)
