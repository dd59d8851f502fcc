"""The processes of version 1.0.0, which take no locks: each notes the time while it runs."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from carddoor.store.sqlite.connecting import connect

_BEATING = """
    SELECT pid FROM process, alembic_version
    WHERE version_num = '0001' AND seen_at > datetime('now', '-45 seconds')
"""


def beating(database: Path) -> list[str]:
    """Names the running 1.0.0 processes. A backup, known by its lack of a log, has none."""
    if database.with_name(f"{database.name}-wal").exists():
        with suppress(sqlite3.Error), closing(connect(database, read_only=True)) as connection:
            pids = [pid for (pid,) in connection.execute(_BEATING)]
            return [f"version 1.0.0 (pid {pid})" for pid in pids if _is_another_process(pid)]
    return []


def _is_another_process(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except OSError as error:
        return isinstance(error, PermissionError)
    return pid != os.getpid()  # a container starts with the same pid each time
