"""Plain connections to a file, and a consistent copy of one that may be in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from carddoor.errors import Refusal
from carddoor.store.database import LOCK_WAIT
from carddoor.store.files import draft_in, is_there


def connect(
    path: Path, lock_wait: float = LOCK_WAIT, *, read_only: bool = False
) -> sqlite3.Connection:
    """Opens a connection that never creates the file, and leaves transactions to its user."""
    connection = sqlite3.connect(
        f"{path.absolute().as_uri()}?mode={'ro' if read_only else 'rw'}",
        uri=True,
        timeout=lock_wait,
        isolation_level=None,
        check_same_thread=False,
    )
    try:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
        # A checkpoint holds up the commit that reaches it, and moves rewrite the same few pages.
        connection.execute("PRAGMA wal_autocheckpoint = 4000")
        connection.execute("PRAGMA cache_size = -1000")  # KiB. Any other's commit empties it anyway
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def copy_database(source: Path, target: Path) -> None:
    """Copies a live database to one private file. On failure `target` stays as it was."""
    if is_there(target) and target.samefile(source):
        raise Refusal(f"{target} is the database itself. Name another file for the copy.")
    with draft_in(target.parent) as draft:
        with closing(connect(source)) as original, closing(sqlite3.connect(draft)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        draft.replace(target)
