"""A consistent copy of a database that may be in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from carddoor.errors import Refusal
from carddoor.store.files import draft_in, is_there
from carddoor.store.sqlite.database import connect


def copy_database(source: Path, target: Path) -> None:
    """`target` becomes one self-contained file, private to its owner, or stays as it was."""
    if is_there(target) and target.samefile(source):
        raise Refusal(f"{target} is the database itself. Name another file for the copy.")
    with draft_in(target.parent) as draft:
        with closing(connect(source)) as original, closing(sqlite3.connect(draft)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        draft.replace(target)
