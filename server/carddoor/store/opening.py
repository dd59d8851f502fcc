"""Choosing the kind of database: PostgreSQL if the settings have a URL, and otherwise SQLite."""

from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType

from carddoor.errors import Refusal
from carddoor.store.database import Database
from carddoor.store.files import is_there
from carddoor.store.sqlite import opening as sqlite


def open_database(path: Path, url: str, *, create: bool) -> Database:
    """Opens PostgreSQL if there is a `url`, or else SQLite at `path`. Raises Refusal."""
    if not url:
        _refuse_if_moved(path)
        return sqlite.open_database(path, create=create)
    try:
        if create:  # for the host keys, which stay files
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot create {path.parent}: {error.strerror}.") from None
    database: Database = postgres().open_database(url, create=create)
    if create:  # a command that only looks at some database says nothing about this directory
        note_where_kept(path, in_postgres=True)
    return database


def note_where_kept(path: Path, *, in_postgres: bool) -> None:
    """Leaves a mark in the data directory for processes whose settings lack the URL."""
    if not in_postgres:
        _mark_of(path).unlink(missing_ok=True)
        return
    with suppress(OSError):  # nobody can make a board in a directory that cannot be written
        _mark_of(path).write_text("This board is in PostgreSQL. Its settings need database.url.\n")


def _refuse_if_moved(path: Path) -> None:
    """Refuses SQLite once the board has moved, or callers would play on a stale file."""
    with suppress(OSError):  # which opening the database explains
        if is_there(mark := _mark_of(path)):
            raise Refusal(
                "This board is kept in PostgreSQL, but these settings have no database.url."
                " Give every settings file the same one.\nTo move the board back, use"
                f" `cardsysop restore`. To use {path.name} as it is, delete {mark}."
            )


def _mark_of(path: Path) -> Path:
    return path.with_name("in-postgresql")


def postgres() -> ModuleType:
    """Imports the PostgreSQL code on demand, since most boards lack its driver."""
    try:
        return import_module("carddoor.store.postgres.opening")
    except ImportError:
        raise Refusal(
            "database.url is set, but PostgreSQL's driver is not installed."
            " Run: pip install 'carddoor[postgres]'"
        ) from None
