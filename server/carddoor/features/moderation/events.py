"""These events tell every process of what the staff and the reporters have done."""

from dataclasses import dataclass

from carddoor.bus import Event


@dataclass(frozen=True)
class StaffSpoke(Event):
    """An announcement has been made or removed, or a report has been answered."""


@dataclass(frozen=True)
class MuteChanged(Event):
    account_id: int
    words: str


@dataclass(frozen=True)
class ReportFiled(Event):
    """There is a new report that the moderators may read."""


@dataclass(frozen=True)
class WordBlocked(Event):
    """A word has been added to the list."""
