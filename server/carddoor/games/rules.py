"""What every game provides, and a game in play: a deal, its moves and where they lead."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, Protocol, Self, TypeAlias, TypeVar

from carddoor.errors import Refusal
from carddoor.games.cards import Deal

Move: TypeAlias = str

MOVE_LIMIT = 2000  # only a held key gets this far


class IllegalMove(Refusal):
    """The rules refuse a move. The message tells the player why."""


class Ending(StrEnum):
    """Why a game ended. The values are stored."""

    WON = "won"
    STUCK = "stuck"
    MOVE_LIMIT = "move_limit"
    RESIGNED = "resigned"
    EXPIRED = "expired"


class Position(Protocol):
    """A moment in a game. Immutable: a move makes a new one."""

    @property
    def score(self) -> int: ...

    @property
    def free_games(self) -> int:
        """Free games earned so far, before any daily cap."""

    @property
    def ending(self) -> Ending | None: ...

    def legal_moves(self) -> list[Move]: ...

    def after(self, move: Move) -> Self:
        """The position that the move leads to. Raises IllegalMove."""


P = TypeVar("P", bound=Position)


@dataclass(frozen=True)
class Game(Generic[P]):
    """One kind of game. The last two functions may be slow: servers run them in a pool."""

    key: str
    title: str
    unit: str  # what its players call one deal: "game" or "hand"
    start: Callable[[Deal], P]
    hint: Callable[[P], Move]
    winnable: Callable[[P], bool] | None = None

    def play(self, deal: Deal, moves: Iterable[Move] = ()) -> "Play[P]":
        """Replay moves from the deal. Raises IllegalMove."""
        play = Play(self, deal, (), self.start(deal), None)
        for move in moves:
            play = play.after(move)
        return play


@dataclass(frozen=True, slots=True)
class Play(Generic[P]):
    game: Game[P]
    deal: Deal
    moves: tuple[Move, ...]
    position: P
    ending: Ending | None

    def after(self, move: Move) -> "Play[P]":
        if self.ending:
            raise IllegalMove(f"This {self.game.unit} is over.")
        position, moves = self.position.after(move), (*self.moves, move)
        ending = position.ending or (Ending.MOVE_LIMIT if len(moves) >= MOVE_LIMIT else None)
        return Play(self.game, self.deal, moves, position, ending)

    def rewound(self, move_count: int) -> "Play[P]":
        """This game as it stood after its first `move_count` moves."""
        return self.game.play(self.deal, self.moves[:move_count])


AnyGame: TypeAlias = Game[Any]
AnyPlay: TypeAlias = Play[Any]
