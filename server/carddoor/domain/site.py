"""A site is one installation: its files, settings and database, with its clock and its shuffle."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import factorial
from secrets import randbelow
from typing import Concatenate, ParamSpec, Self, TypeVar

from carddoor.config.loading import load_settings
from carddoor.config.places import Places
from carddoor.config.settings import Settings
from carddoor.domain.clock import Clock, SharedClock
from carddoor.domain.transaction import Transaction, is_concurrent
from carddoor.games.cards import PACK, Deal
from carddoor.store.database import Database, despite_conflicts
from carddoor.store.opening import open_database

P = ParamSpec("P")
T = TypeVar("T")


def shuffle_fairly() -> Deal:
    """Picks one of the pack's orders by number, which asks the system for randomness only once."""
    left, deal, number = list(PACK), [], randbelow(factorial(len(PACK)))
    while left:
        number, place = divmod(number, len(left))
        deal.append(left.pop(place))
    return tuple(deal)


@dataclass(eq=False)
class Site:
    places: Places
    settings: Settings  # replaced by a reload, so read them here whenever they are needed
    database: Database
    clock: Clock = field(default_factory=Clock)
    shuffle: Callable[[], Deal] = shuffle_fairly

    @classmethod
    def open(
        cls,
        places: Places,
        *,
        create: bool,
        settings: Settings | None = None,
        clock: Clock | None = None,
    ) -> Self:
        """Opens a board, or refuses. The settings are checked before anything is created."""
        settings = settings or load_settings(places)
        database = open_database(places.database, settings.database.url, create=create)
        return cls(places, settings, database, clock or SharedClock(database.now))

    @property
    def news_of_making(self) -> str:
        """Tells of a new board, since first use needs no set-up and a mistyped path makes one."""
        if self.settings.database.url:
            return f"Made a new, empty board in {self.database}."
        return (
            f"Made a new, empty board in {self.places.data_dir}."
            " If you meant one that exists, check --data-dir."
        )

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self.database.reading() as connection:
            yield Transaction(
                self.database, connection, self.settings, self.clock.now(), self.shuffle
            )

    @contextmanager
    def writing(self, concurrent: bool = False) -> Iterator[Transaction]:
        """Commits the block or none of it. The time is read under the lock, so it is fresh."""
        with self.database.writing(concurrent) as connection:
            tx = Transaction(
                self.database, connection, self.settings, self.clock.now(), self.shuffle
            )
            yield tx
        self.database.bus.publish_committed(tx.events)

    def write(
        self, function: Callable[Concatenate[Transaction, P], T], *args: P.args, **options: P.kwargs
    ) -> T:
        """Runs a function in `writing`, and runs it again if it conflicts with another."""

        def attempt() -> T:
            with self.writing(is_concurrent(function)) as tx:
                return function(tx, *args, **options)

        return despite_conflicts(attempt)

    def close(self) -> None:
        self.database.close()
