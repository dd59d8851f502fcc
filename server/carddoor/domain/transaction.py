"""One transaction, at one moment, under one set of settings.

Every function of the domain that touches the database takes one first, so that whoever calls them
can put several together.
"""

from datetime import UTC, date, datetime, time, timedelta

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
        self.today = self.day_of(now)

    @property
    def until_midnight(self) -> timedelta:
        return self.end_of(self.today) - self.now

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.settings.zone).date()

    def end_of(self, day: date) -> datetime:
        return datetime.combine(day + DAY, time(), self.settings.zone).astimezone(UTC)
