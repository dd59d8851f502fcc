"""Alembic's scripts. To add one: docs/architecture.md, "Changing the schema"."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

SCRIPTS = Path(__file__).parent


def configuration(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    return config


def upgrade(connection: Connection, revision: str) -> None:
    """Migrate inside the caller's transaction, so a failure leaves the old schema whole."""
    command.upgrade(configuration(connection), revision)
