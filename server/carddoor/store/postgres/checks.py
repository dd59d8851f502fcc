"""What can be told of a server's health without being its superuser."""

from sqlalchemy import Connection

from carddoor.store.database import Examination

_OURS = "(SELECT oid FROM pg_class WHERE relnamespace = current_schema()::regnamespace)"
_FAULTS = f"""
    SELECT 'the index ' || indexrelid::regclass || ' is invalid' FROM pg_index
    WHERE indrelid IN {_OURS} AND NOT indisvalid
    UNION ALL
    SELECT 'the constraint ' || conname || ' has not been validated' FROM pg_constraint
    WHERE conrelid IN {_OURS} AND NOT convalidated
"""
_CAUTIONS = """
    SELECT name || ' is off, so a crash can lose results that players have been shown.'
    FROM pg_settings WHERE name = 'fsync' AND setting = 'off'
"""


def examine(connection: Connection) -> Examination:
    faults, cautions = (
        list(connection.exec_driver_sql(sql).scalars()) for sql in (_FAULTS, _CAUTIONS)
    )
    verdict = "Every index and reference is in force. PostgreSQL's pg_amcheck can check its pages."
    return Examination(faults, verdict, cautions)
