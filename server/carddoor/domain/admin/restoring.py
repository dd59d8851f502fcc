"""Puts a backup in the database's place."""

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from sqlalchemy import delete, select

from carddoor.config.loading import load_settings
from carddoor.config.places import Places
from carddoor.domain.clock import Clock
from carddoor.domain.presence import processes
from carddoor.domain.site import Site
from carddoor.domain.transaction import Transaction
from carddoor.store.database import Unavailable, in_use
from carddoor.store.opening import note_where_kept, postgres
from carddoor.store.schema import Process, StoredNotice
from carddoor.store.sqlite import backups
from carddoor.store.sqlite.database import SqliteDatabase


def restore(
    places: Places, clock: Clock | None, backup: Path, first_entry: Callable[[Transaction], None]
) -> tuple[str, Path | None]:
    """Restores a backup. Returns where it went, and where any board that it replaced is kept.

    `first_entry` writes in the restored board before anybody else can.
    """
    settings, path = load_settings(places), places.database.resolve()
    with backups.explained(f"Cannot replace {path}"), closing(SqliteDatabase(path)) as database:
        site, url = Site(places, settings, database, clock or Clock()), settings.database.url
        _refuse_if_live(site)  # even for a move to PostgreSQL: their play would be left behind
        readable = not url and backups.is_readable(path) and _can_be_read(site)
        with backups.working_copy(backup, path) as copy:
            with replace(site, database=copy).writing() as tx:
                _end_every_call(tx)
                first_entry(tx)
            copy.close()
            kept = _unused_name(path, f"{tx.now.astimezone(settings.zone):%Y%m%d-%H%M%S}")
            where = str(places.database)
            if url:
                where = postgres().restore(url, copy, kept)
            elif readable:
                backups.overwrite(path, copy.path, kept, lambda: _refuse_if_live(site))
            else:
                database.close()
                backups.swap_in(path, copy.path, kept)
        note_where_kept(places.database, in_postgres=bool(url))
    return where, kept if kept.exists() else None


def _can_be_read(site: Site) -> bool:
    with suppress(Unavailable), site.reading() as tx:
        processes.running(tx)
        return True
    return False


def _refuse_if_live(site: Site) -> None:
    if users := site.database.locks.holders():
        raise in_use(users)


def _end_every_call(tx: Transaction) -> None:
    """Whoever was on when the backup was made is not on now."""
    for process_id in tx.values(select(Process.id)):
        processes.end(tx, process_id)
    tx.run(delete(StoredNotice))


def _unused_name(path: Path, stamp: str) -> Path:
    endings = chain([""], (f".{number}" for number in count(2)))
    names = (path.with_name(f"{path.name}.replaced-{stamp}{ending}") for ending in endings)
    return next(name for name in names if not name.exists())
