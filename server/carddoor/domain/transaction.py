"""One transaction, at one moment, under one set of settings.

Every function of the domain that touches the database takes one first, so that whoever calls them
can put several together.
"""

from datetime import UTC, datetime, time, timedelta

from sqlalchemy import Connection

from carddoor.config.settings import Settings
from carddoor.domain.clock import DAY
from carddoor.store.database import Database
from carddoor.store.queries import Queries


class Transaction(Queries):
    def __init__(
        self, database: Database, connection: Connection, settings: Settings, now: datetime
    ) -> None:
        super().__init__(database, connection)
        self.settings = settings
        self.now = now
        self.today = now.astimezone(settings.zone).date()

    @property
    def until_midnight(self) -> timedelta:
        midnight = datetime.combine(self.today + DAY, time(), self.settings.zone)
        return midnight.astimezone(UTC) - self.now.astimezone(UTC)
