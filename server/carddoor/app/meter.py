"""Where the program notes what is worth counting. With metrics off, nothing comes of it."""

from collections.abc import Callable
from typing import NamedTuple

from carddoor.domain.transaction import Transaction
from carddoor.hooks import CallHook
from carddoor.terminal.connection import Connection


class BoardGauge(NamedTuple):
    """This figure of the whole board is read every few seconds, as `carddoor_board_NAME`."""

    name: str
    description: str
    read: Callable[[Transaction], float]


BOARD_GAUGES = CallHook[BoardGauge]()


class Meter:
    """The names and labels are declared in runtime/metrics/recording.py. None may name a player."""

    def count(self, name: str, *labels: str) -> None:
        """One more of something."""

    def observe(self, name: str, seconds: float) -> None:
        """How long something took."""

    def time_keys(self, connection: Connection) -> None:
        """Observe how long its keys wait for their answers."""


UNMETERED = Meter()
