"""Writing backups, and putting one in the database's place."""

import fcntl
import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from carddoor.errors import Refusal
from carddoor.store.database import Database, Unavailable
from carddoor.store.files import draft_in, is_there
from carddoor.store.schema.comparing import missing_from_schema
from carddoor.store.sqlite import checks
from carddoor.store.sqlite.connecting import connect, copy_database
from carddoor.store.sqlite.database import SqliteDatabase
from carddoor.store.sqlite.opening import open_database, revision_of

_COMPANIONS = ("-wal", "-shm", "-journal")  # SQLite keeps these beside a database


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Turns what the machine or SQLite says into a refusal that starts with `failure`."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"{failure}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise Refusal(f"{failure}: {error}.") from None


def _with_companions(path: Path) -> list[Path]:
    return [path, *(path.with_name(path.name + suffix) for suffix in _COMPANIONS)]


def back_up(database: Database, own_file: Path, target: Path) -> None:
    """Writes a checked backup. It replaces an earlier backup, but never any other file."""
    with explained(f"Cannot write the backup {target}"):
        target = Path(os.path.realpath(target))
        if target in _with_companions(own_file.resolve()):
            raise Refusal(f"{target} is the board's own database. Name another file.")
        if target.is_dir():
            raise Refusal(f"{target} is a directory. Name a file, such as {target / 'cards.db'}.")
        if is_there(target) and not _is_replaceable(target):
            raise Refusal(f"{target} exists and is not a backup. Name another file.")
        with _sound_copy(database, target.parent) as draft:
            draft.replace(target)


def _require_readable(path: Path) -> None:
    """Names a missing permission, which SQLite's own error would not do."""
    if not os.access(path, os.R_OK):
        raise Refusal(f"You have no permission to read {path}.")


def _is_replaceable(path: Path) -> bool:
    if not path.is_file():
        return False
    _require_readable(path)
    try:
        if revision_of(path) is None:
            return True
        with closing(SqliteDatabase(path)) as database, database.reading() as connection:
            return not checks.writes_ahead(connection)
    except (Refusal, sqlite3.Error):
        return False


@contextmanager
def _sound_copy(source: Database, directory: Path) -> Iterator[Path]:
    with draft_in(directory) as draft:
        source.copy_to(draft)
        try:
            with closing(SqliteDatabase(draft)) as database, database.reading() as connection:
                faults = checks.damage(connection)
        except Unavailable as error:
            faults = [str(getattr(error.__cause__, "orig", error))]
        if faults:
            raise Refusal(f"{source} is damaged ({faults[0]}). Nothing has been changed.")
        yield draft


@contextmanager
def working_copy(backup: Path, database: Path) -> Iterator[SqliteDatabase]:
    """Yields a checked and migrated copy of a backup, made beside the board's database."""
    with explained(f"Cannot restore {backup}"):
        if not (is_there(backup) and backup.is_file()):
            raise Refusal(f"There is no file {backup}.")
        if is_there(database) and backup.samefile(database):
            raise Refusal(f"{backup} is the board's own database, not a backup.")
        _require_readable(backup)
        if revision_of(backup) is None:
            raise Refusal(f"{backup} is empty. Nothing has been changed.")
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (
            closing(SqliteDatabase(backup)) as source,
            _sound_copy(source, database.parent) as draft,
            closing(open_database(draft, create=False)) as copy,
        ):
            with copy.reading() as connection:
                if faults := missing_from_schema(connection):
                    raise Refusal(f"{backup} is damaged ({faults[0]}). Nothing has been changed.")
            yield copy


def is_readable(database: Path) -> bool:
    """Says whether the database exists and is sound enough for `overwrite`."""
    try:
        return is_there(database) and revision_of(database) is not None
    except sqlite3.OperationalError:
        raise  # locked or forbidden, which says nothing of the file
    except (Refusal, sqlite3.DatabaseError):
        return False


def overwrite(database: Path, draft: Path, kept: Path, check: Callable[[], None]) -> None:
    """Rewrite the database in one transaction, having copied it to `kept`.

    Done through SQLite, so the file keeps its owner, its mode and a write-ahead log that matches.
    `check` runs once the write lock is held, so that nobody can come in between it and the change.
    """

    def between_pages(status: int, _remaining: int, _total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise Unavailable("The database is locked by another program. Nothing was restored.")
        if not kept.exists():
            check()
            copy_database(database, kept)
            _give(kept, database)

    with closing(connect(draft)) as source, closing(connect(database)) as target:
        target.execute("PRAGMA journal_mode = WAL")
        source.backup(target, pages=1, progress=between_pages)


def swap_in(database: Path, draft: Path, kept: Path) -> None:
    """Replaces a database that SQLite cannot rewrite, and renames its remains to `kept`."""
    if is_there(database):
        _refuse_if_open(database)
        shutil.copymode(database, draft)
    _give(draft, database if is_there(database) else database.parent)
    # An old write-ahead log left in place would be played into the new file.
    for old, new in zip(_with_companions(database), _with_companions(kept), strict=True):
        with suppress(FileNotFoundError):
            old.rename(new)
    draft.rename(database)


def _refuse_if_open(database: Path) -> None:
    """Finds other users by their file locks, since the process table is unreadable."""
    with database.open("r+b") as file:
        try:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            raise Refusal(f"Another program has {database} open. Stop it first.") from None


def _give(path: Path, like: Path) -> None:
    """Copies the owner of `like`, so that a restore by root leaves files the board can open."""
    owner = like.stat()
    with suppress(PermissionError):
        os.chown(path, -1, owner.st_gid)
        os.chown(path, owner.st_uid, -1)
