"""Alembic's scripts. To add one: docs/architecture.md, "Changing the schema"."""

from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path

from sqlalchemy import Connection

from carddoor.errors import Refusal


@dataclass(frozen=True)
class Migrations:
    scripts: Path = Path(__file__).parent

    @cached_property
    def revisions(self) -> list[str]:
        """Oldest first. Read from the files' names, so that opening need not import Alembic."""
        return sorted(path.name[1:5] for path in (self.scripts / "versions").glob("v*.py"))

    @property
    def latest(self) -> str:
        return self.revisions[-1]

    def checked(self, revision: str | None, database: object) -> str:
        """The revision that a database says it has. Raises Refusal unless it is one of these."""
        if not (revision and revision.isdecimal() and len(revision) == len(self.latest)):
            raise Refusal(f"{database} is not a Card Door database.")
        if revision not in self.revisions:
            raise Refusal(
                f"{database} was written by a newer Card Door (schema {revision}; this release"
                f" reads up to {self.latest}). It has not been touched."
                " Upgrade Card Door to use it."
            )
        return revision

    def upgrade(self, connection: Connection) -> None:
        """Migrate inside the caller's transaction, so a failure leaves the old schema whole."""
        # Alembic takes longer to import than a door may take to start.
        config = import_module("alembic.config").Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(self.scripts).replace("%", "%%"))
        import_module("alembic.command").upgrade(config, self.latest)


MIGRATIONS = Migrations()
