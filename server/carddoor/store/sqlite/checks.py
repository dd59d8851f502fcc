"""Looking for damage in a database. Each check lists what it finds, and a sound file has none."""

from collections import Counter
from itertools import islice
from typing import Any

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import Connection

from carddoor.plaintext import plural
from carddoor.store.schema import Account

MOST_FAULTS = 10

_NO_LIMIT = 2**31 - 1
_HEADING = "*** in database"


def damage(connection: Connection) -> list[str]:
    """Broken pages and indexes, and rows that refer to rows that are gone."""
    with connection.exec_driver_sql(f"PRAGMA integrity_check({_NO_LIMIT})") as verdicts:
        lines = (line for verdict in verdicts.scalars() for line in verdict.splitlines())
        faults = (line for line in lines if line != "ok" and not line.startswith(_HEADING))
        if found := list(islice(faults, MOST_FAULTS)):
            return found
    orphans = connection.exec_driver_sql("PRAGMA foreign_key_check")
    counts = Counter((table, parent) for table, _, parent, _ in orphans)
    return [
        f"{table} has {plural(count, 'row')} whose {parent} is gone"
        for (table, parent), count in counts.items()
    ]


def missing_from_schema(connection: Connection) -> list[str]:
    """Tables, columns and indexes that should be there. A sysop's own extras do no harm."""
    differences: list[Any] = compare_metadata(
        MigrationContext.configure(connection), Account.metadata
    )
    return [
        f"the {each[0].removeprefix('add_')} {each[-1].name} is missing"
        for each in differences
        if each[0] in ("add_table", "add_column", "add_index")
    ]


def writes_ahead(connection: Connection) -> bool:
    """True of a board's own database, and false of a backup."""
    return connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
