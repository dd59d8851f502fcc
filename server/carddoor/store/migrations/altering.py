"""Changing a column or a constraint, which SQLite can do only by making the table again."""

from collections.abc import Iterator
from contextlib import contextmanager

from alembic import op
from alembic.operations import BatchOperations
from sqlalchemy import text

from carddoor.store.sqlite import sequences

_INDEXES = text(
    "SELECT name, sql FROM sqlite_master"
    " WHERE type = 'index' AND tbl_name = :name AND sql IS NOT NULL ORDER BY rowid"
)


@contextmanager
def altering(table: str) -> Iterator[BatchOperations]:
    """`op.batch_alter_table`, without its forgetting AUTOINCREMENT and the highest id given out."""
    connection, name = op.get_bind(), {"name": table}
    if connection.dialect.name != "sqlite":
        with op.batch_alter_table(table) as batch:
            yield batch
        return
    sql = connection.scalar(text("SELECT sql FROM sqlite_master WHERE name = :name"), name)
    in_order = [row.name for row in connection.execute(_INDEXES, name)]
    highest = sequences.highest_ids(connection)
    kind = {
        "sqlite_autoincrement": "AUTOINCREMENT" in sql,
        "sqlite_with_rowid": "WITHOUT ROWID" not in sql,
    }
    with op.batch_alter_table(table, table_kwargs=kind) as batch:
        yield batch
    sequences.go_on_from(connection, highest)
    # Alembic makes the indexes again in any order, but of two that look equally good SQLite uses
    # the one made later. So they are put back as they stood, with any new ones after them.
    made = {row.name: row.sql for row in connection.execute(_INDEXES, name)}
    for index in sorted(made, key=[*in_order, *made].index):
        op.drop_index(index)
        connection.exec_driver_sql(made[index])
