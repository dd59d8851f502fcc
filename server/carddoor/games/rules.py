"""Defines what the rules of every game provide, and a game in play."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeAlias, TypeVar

from carddoor.errors import Refusal
from carddoor.games.cards import Deal

if TYPE_CHECKING:
    from carddoor.sdk.spec import GameSpec

Move: TypeAlias = str

MOVE_LIMIT = 2000  # only a held key gets this far


class IllegalMove(Refusal):
    """The rules refuse a move. The message tells the player why."""


class Ending(StrEnum):
    """Says why a game ended. The values are stored in the database."""

    WON = "won"
    STUCK = "stuck"
    MOVE_LIMIT = "move_limit"
    RESIGNED = "resigned"
    EXPIRED = "expired"


class Position(Protocol):
    """A position is one moment in a game. It never changes: a move makes a new one."""

    @property
    def score(self) -> int: ...

    @property
    def free_games(self) -> int:
        """Counts the free games earned so far, before any daily cap."""

    @property
    def ending(self) -> Ending | None: ...

    def legal_moves(self) -> list[Move]: ...

    def after(self, move: Move) -> Self:
        """Returns the position that the move leads to, or raises IllegalMove."""


P = TypeVar("P", bound=Position)


class _TakesMoves(Protocol):
    def after(self, move: Move) -> Self: ...


_S = TypeVar("_S", bound=_TakesMoves)


def step_through(start: _S, moves: Iterable[Move]) -> list[_S]:
    """Returns `start`, a position or a play, and then what it becomes after each move in turn."""
    return list(accumulate(moves, lambda now, move: now.after(move), initial=start))


@dataclass(frozen=True, slots=True)
class Play(Generic[P]):
    """A play is one game: its deal, the moves so far, and the position that they lead to."""

    game: "GameSpec[P]"
    deal: Deal
    moves: tuple[Move, ...]
    position: P
    ending: Ending | None
    taken_back: tuple[Move, ...] = ()  # Practice keeps no record of these.

    def after(self, move: Move) -> "Play[P]":
        if self.ending:
            raise IllegalMove(f"This {self.game.unit} is over.")
        position, moves = self.position.after(move), (*self.moves, move)
        ending = position.ending or (Ending.MOVE_LIMIT if len(moves) >= MOVE_LIMIT else None)
        return Play(self.game, self.deal, moves, position, ending, self.taken_back)

    @property
    def tie_break(self) -> int:
        """Parts this game from another of equal score. Moves that were taken back still count."""
        tie_break = self.game.tie_break
        return tie_break(self.position, (*self.taken_back, *self.moves)) if tie_break else 0

    def rewound(self, move_count: int) -> "Play[P]":
        """Returns this game as it stood after its first `move_count` moves."""
        return self.game.play(self.deal, self.moves[:move_count])

    def positions(self) -> list[P]:
        """Returns the position at the deal, and the position after each move."""
        return step_through(self.game.start(self.deal), self.moves)


AnyPlay: TypeAlias = Play[Any]
