"""A transaction happens at one moment, under one set of settings.

Every function of the domain that touches the database takes one first, so that whoever calls them
can put several together.
"""

from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, TypeVar

from sqlalchemy import Connection

from carddoor.bus import Event
from carddoor.config.settings import Settings
from carddoor.domain.clock import DAY
from carddoor.games.cards import Deal
from carddoor.store.database import Database
from carddoor.store.queries import Queries

F = TypeVar("F", bound=Callable[..., Any])


def concurrent(function: F) -> F:
    """Lets `Site.write` run it beside others so marked, where the database can.

    It must then `tx.lock` whatever it reads in order to write, in all that it calls, and have no
    effect outside the database, as it may be run again. Unmarked, a write has the board to itself.
    """
    function.is_concurrent = True  # type: ignore[attr-defined]
    return function


def is_concurrent(function: object) -> bool:
    return hasattr(function, "is_concurrent")


class Transaction(Queries):
    def __init__(
        self,
        database: Database,
        connection: Connection,
        settings: Settings,
        now: datetime,
        shuffle: Callable[[], Deal],
    ) -> None:
        super().__init__(database, connection)
        self.settings = settings
        self.now, self.shuffle = now, shuffle
        self.today = self.day_of(now)
        self.events: list[Event] = []

    def publish(self, event: Event) -> None:
        """Put this on the bus once the transaction has committed, and never if it does not."""
        if event not in self.events:
            self.events.append(event)

    @property
    def until_midnight(self) -> timedelta:
        return self.end_of(self.today) - self.now

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.settings.zone).date()

    def end_of(self, day: date) -> datetime:
        return datetime.combine(day + DAY, time(), self.settings.zone).astimezone(UTC)
