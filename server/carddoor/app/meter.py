"""Where the program notes what is worth counting. With metrics off, nothing comes of it."""

from carddoor.terminal.connection import Connection


class Meter:
    """The names and labels are declared in runtime/metrics/recording.py. None may name a player."""

    def count(self, name: str, *labels: str) -> None:
        """One more of something."""

    def observe(self, name: str, seconds: float) -> None:
        """How long something took."""

    def time_keys(self, connection: Connection) -> None:
        """Observe how long its keys wait for their answers."""


UNMETERED = Meter()
