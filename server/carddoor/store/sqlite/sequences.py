"""The highest id that each table has given out, which goes with a backup so that none is reused."""

from collections.abc import Mapping

from sqlalchemy import Connection


def highest_ids(connection: Connection) -> dict[str, int]:
    rows = connection.exec_driver_sql("SELECT name, seq FROM sqlite_sequence")
    return {row.name: row.seq for row in rows}


def go_on_from(connection: Connection, highest: Mapping[str, int]) -> None:
    for table, row_id in highest.items():
        connection.exec_driver_sql("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
        connection.exec_driver_sql("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, row_id))
