"""The program tells a meter what is worth counting. With metrics off, nothing comes of it."""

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
        """Adds one to the counter with this name and these labels."""

    def observe(self, name: str, seconds: float) -> None:
        """Records how long something took."""

    def time_keys(self, connection: Connection) -> None:
        """Records from now on how long this connection's keys wait for their answers."""


UNMETERED = Meter()
