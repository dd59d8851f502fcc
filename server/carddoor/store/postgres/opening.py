"""Opening the database: making its tables if asked, bringing them up to date, or replacing them."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection

from carddoor.errors import Refusal
from carddoor.store import transfer
from carddoor.store.database import LOCK_WAIT, Lost, in_use
from carddoor.store.migrations import MIGRATIONS, Migrations
from carddoor.store.postgres import locks, sequences
from carddoor.store.postgres.address import Address, cause_of
from carddoor.store.postgres.database import PostgresDatabase
from carddoor.store.sqlite import sequences as file_sequences
from carddoor.store.sqlite.database import SqliteDatabase


def open_database(
    url: str, *, create: bool, lock_wait: float = LOCK_WAIT, migrations: Migrations = MIGRATIONS
) -> PostgresDatabase:
    """Opens and migrates the database. Raises Refusal, having changed nothing, if it is out of
    reach, another program's or too new."""
    with ExitStack() as unless_opened, _naming_the_cause():
        database = unless_opened.enter_context(closing(PostgresDatabase(Address(url), lock_wait)))
        with database.reading() as connection:
            revision = _revision_of(database, connection, migrations)
        if revision is None and not create:
            raise Refusal(
                f"There is no board in {database}. Restore a backup, or start afresh with"
                " `cardsysop init`."
            )
        if revision != migrations.latest:
            with database.migrating() as connection:
                # Asked again under the lock: of two hosts that start together, one does the work.
                revision = _revision_of(database, connection, migrations)
                if revision != migrations.latest and (users := _users(connection)):
                    raise in_use(users, upgrading=True)
                database.is_new = revision is None
                _upgrade(database, connection, migrations)
        unless_opened.pop_all()
    return database


@contextmanager
def _naming_the_cause() -> Iterator[None]:
    """Turns Lost into a Refusal with the details that only the sysop may see."""
    try:
        yield
    except Lost as lost:
        raise Refusal(lost.advice) from None


def _revision_of(
    database: PostgresDatabase, connection: Connection, migrations: Migrations
) -> str | None:
    """Returns the schema's version, or None if empty. Refuses a database we cannot use."""
    if (encoding := connection.exec_driver_sql("SHOW server_encoding").scalar()) != "UTF8":
        raise Refusal(
            f"The encoding of {database} is {encoding}. Make one with `createdb -E UTF8`."
        )
    listing = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
    if not (tables := set(connection.exec_driver_sql(listing).scalars())):
        return None
    revision = None
    if tables >= {"alembic_version", "account", "game"}:
        revision = connection.exec_driver_sql(
            "SELECT max(version_num) FROM alembic_version"
        ).scalar()
    return migrations.checked(revision, f"What is in {database}")


def _users(connection: Connection) -> list[str]:
    return list(connection.exec_driver_sql(locks.NAMES).scalars())


def _upgrade(database: PostgresDatabase, connection: Connection, migrations: Migrations) -> None:
    try:
        migrations.upgrade(connection)
    except Exception as error:
        raise Refusal(
            f"Cannot bring {database} up to schema {migrations.latest}:"
            f" {cause_of(getattr(error, 'orig', error))}. It is as it was."
        ) from error


def restore(url: str, source: SqliteDatabase, kept: Path) -> str:
    """Replace the board in one transaction, having written it to `kept`. Returns where it is."""
    with (
        _naming_the_cause(),
        closing(PostgresDatabase(Address(url))) as database,
        database.migrating() as connection,
    ):
        revision = _revision_of(database, connection, MIGRATIONS)
        if users := _users(connection):
            raise in_use(users)
        names = ", ".join(f'"{table.name}"' for table in transfer.tables())
        if revision:
            _upgrade(database, connection, MIGRATIONS)
            transfer.write_file(connection, sequences.highest_ids(connection), kept)
            connection.exec_driver_sql(f"DROP TABLE alembic_version, {names}")
        _upgrade(database, connection, MIGRATIONS)
        with source.reading() as original:
            transfer.copy_rows(original, connection)
            sequences.go_on_from(connection, file_sequences.highest_ids(original))
        connection.exec_driver_sql(f"ANALYZE {names}")
    return str(database)
