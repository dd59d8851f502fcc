"""Looking for damage in a database. Each check lists what it finds, and a sound file has none."""

import sqlite3
from collections import Counter
from itertools import islice

from sqlalchemy import Connection

from carddoor.plaintext import plural

MOST_FAULTS = 10

_NO_LIMIT = 2**31 - 1
_MENDED_IN: dict[tuple[int, ...], int] = {(3, 44): 6, (3, 50): 7}  # older lines with the fix
_HEADING = "*** in database"


def damage(connection: Connection) -> list[str]:
    """Lists broken pages and indexes, and rows that refer to rows that are gone."""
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


def writes_ahead(connection: Connection) -> bool:
    """Says whether the file is in WAL mode, as a live database is and a backup is not."""
    return connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


def cautions(version: tuple[int, ...] = sqlite3.sqlite_version_info) -> list[str]:
    """Lists the known faults of this version of SQLite."""
    if version >= (3, 51, 3) or version[2] >= _MENDED_IN.get(version[:2], _NO_LIMIT):
        return []
    return [
        f"SQLite {'.'.join(map(str, version))} has a rare fault that can damage a database when two"
        " processes write at the same instant. Keep backups, and move to SQLite 3.51.3 or later."
    ]
