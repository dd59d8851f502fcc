"""One installation: its files, settings and database, with the clock and shuffle that it uses."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import SystemRandom
from typing import Protocol, Self

from carddoor.config.loading import load_settings
from carddoor.config.places import Places
from carddoor.config.settings import Settings
from carddoor.domain.clock import Clock
from carddoor.domain.transaction import Transaction
from carddoor.games.cards import Deal, shuffled
from carddoor.store.database import Database
from carddoor.store.sqlite.opening import open_database


class Shuffle(Protocol):
    def __call__(self) -> Deal: ...


def shuffle_fairly() -> Deal:
    return shuffled(SystemRandom())


@dataclass(eq=False)
class Site:
    places: Places
    settings: Settings  # replaced by a reload, so read them here whenever they are needed
    database: Database
    clock: Clock = field(default_factory=Clock)
    shuffle: Shuffle = shuffle_fairly

    @classmethod
    def open(cls, places: Places, *, create: bool) -> Self:
        """Raises Refusal. The settings are checked before anything is created."""
        settings = load_settings(places)
        return cls(places, settings, open_database(places.database, create=create))

    @property
    def news_of_making(self) -> str:
        """First use needs no set-up, so a mistyped directory makes a board too."""
        return (
            f"Made a new, empty board in {self.places.data_dir}."
            " If you meant one that exists, check --data-dir."
        )

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self.database.reading() as connection:
            yield Transaction(self.database, connection, self.settings, self.clock.now())

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        """All or nothing. The time is read once the lock is held, so it is never stale."""
        with self.database.writing() as connection:
            tx = Transaction(self.database, connection, self.settings, self.clock.now())
            yield tx
        self.database.bus.publish_committed(tx.events)

    def close(self) -> None:
        self.database.close()
