"""Choosing the kind of database: PostgreSQL if the settings have a URL, and otherwise SQLite."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from carddoor.errors import Refusal
from carddoor.store.database import Database
from carddoor.store.sqlite import opening as sqlite


def open_database(path: Path, url: str, *, create: bool) -> Database:
    """Raises Refusal."""
    if not url:
        return sqlite.open_database(path, create=create)
    try:
        if create:  # for the host keys, which stay files
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot create {path.parent}: {error.strerror}.") from None
    database: Database = postgres().open_database(url, create=create)
    return database


def postgres() -> ModuleType:
    """store/postgres/opening.py, which needs a driver that most boards do not have."""
    try:
        return import_module("carddoor.store.postgres.opening")
    except ImportError:
        raise Refusal(
            "database.url is set, but PostgreSQL's driver is not installed."
            " Run: pip install 'carddoor[postgres]'"
        ) from None
