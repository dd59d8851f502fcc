"""The events of matches."""

from dataclasses import dataclass

from carddoor.bus import Event


@dataclass(frozen=True)
class LobbyChanged(Event):
    """A match has been offered, begun or closed."""


@dataclass(frozen=True)
class ContestsChanged(Event):
    """A contest has been made or given its cards, so the house has games to play."""


@dataclass(frozen=True)
class MatchEvent(Event):
    match_id: int

    @property
    def about(self) -> int:
        return self.match_id


@dataclass(frozen=True)
class MatchChanged(MatchEvent):
    by_call: int | None = None  # That call need not read the match again.


@dataclass(frozen=True)
class SeatScored(MatchEvent):
    """It comes before the move is saved, and holds only what the other seats may know."""

    seat: int
    deal: int
    score: int
    left: int | None
