"""The highest id that each table has given out, which goes with a backup so that none is reused."""

from collections.abc import Mapping

from sqlalchemy import Connection, text

from carddoor.store.transfer import numbered_tables

_SEQUENCE = "pg_get_serial_sequence(quote_ident(:table), 'id')::regclass"
_HIGHEST = text(f"SELECT pg_sequence_last_value({_SEQUENCE})")
_SET = text(f"SELECT setval({_SEQUENCE}, :highest)")


def highest_ids(connection: Connection) -> dict[str, int]:
    return {
        table: connection.scalar(_HIGHEST, {"table": table}) or 0 for table in numbered_tables()
    }


def go_on_from(connection: Connection, highest: Mapping[str, int]) -> None:
    for table in numbered_tables():
        if highest.get(table):
            connection.execute(_SET, {"table": table, "highest": highest[table]})
