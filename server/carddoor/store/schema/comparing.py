"""Holding a database against the schema. It imports Alembic, so a door must not import it."""

from typing import Any

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import Connection

from carddoor.store.schema import Account


def missing_from_schema(connection: Connection) -> list[str]:
    """Lists the missing tables, columns and indexes. A sysop's own extras are ignored."""
    differences: list[Any] = compare_metadata(
        MigrationContext.configure(connection), Account.metadata
    )
    return [
        f"the {each[0].removeprefix('add_')} {each[-1].name} is missing"
        for each in differences
        if each[0] in ("add_table", "add_column", "add_index")
    ]
