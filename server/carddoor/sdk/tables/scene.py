"""What the view and the narrator of a shared game are given."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import Any, Generic, NamedTuple

from carddoor.games.cards import Card
from carddoor.sdk.tables.rules import T


class Party(NamedTuple):
    """Who sits at a table, as one of them or a watcher sees it."""

    names: tuple[str, ...]
    own: int | None  # None for a watcher

    def name(self, seat: int) -> str:
        return "You" if seat == self.own else self.names[seat]

    def whom(self, seat: int) -> str:
        return "you" if seat == self.own else self.names[seat]

    def whose(self, seat: int) -> str:
        return "Your" if seat == self.own else f"{self.names[seat]}'s"

    def does(self, seat: int, verb: str) -> str:
        """Begins a sentence, as "You pass" or "Wren passes"."""
        ending = "" if seat == self.own else "es" if verb.endswith(("s", "o")) else "s"
        return f"{self.name(seat)} {verb}{ending}"

    @property
    def clockwise(self) -> list[int]:
        """Lists the seats, starting with the one at the foot of the screen."""
        return [((self.own or 0) + step) % len(self.names) for step in range(len(self.names))]


class Beat(NamedTuple):
    """One thing that a move did. The full screen dwells on each in turn."""

    words: str
    seconds: float = 0
    focus: Any = None  # the view is given this for as long as the beat lasts
    closes: bool = False  # hurrying stops at it, and text mode ends a line with it


class TableScene(NamedTuple):
    position: Any  # as `seen_by` gave it, or with every hand open in a replay
    party: Party
    focus: Any = None  # that of the beat on show
    tags: tuple[str, ...] = ()  # for each seat, a word such as "away", or its clock
    playable: Collection[Card] | None = None  # None unless the player is to move
    pointer: Card | None = None
    picked: Collection[Card] = ()  # for a move of several cards


class TableNarrator(ABC, Generic[T]):
    """A shared game in words. Every position that it is given has been through `seen_by`."""

    @abstractmethod
    def opening(self, position: T, party: Party) -> str:
        """Introduces a hand that has just been dealt."""

    @abstractmethod
    def deed(self, before: T, seat: int, after: T, party: Party) -> list[Beat]:
        """Tells what a seat's move did."""

    @abstractmethod
    def request(self, position: T, party: Party) -> str:
        """Tells a player who is to move what is wanted of them."""

    @abstractmethod
    def detail(self, position: T, party: Party) -> list[str]:
        """Gives whatever the view shows besides the player's hand and the totals."""
