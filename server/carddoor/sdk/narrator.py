from abc import ABC, abstractmethod
from typing import ClassVar, Generic

from carddoor.games.rules import Move, P
from carddoor.sdk.options import Options


class Narrator(ABC, Generic[P]):
    """Tells a game in words, for text mode and for notes. It must name no hidden card."""

    keys: ClassVar[str]  # how to type a move
    leave: ClassVar[tuple[str, ...]] = ("x", "q", "esc")

    @abstractmethod
    def read(self, position: P, typed: str) -> Move | None:
        """Returns the move a line asks for, or None if there is none. It may raise Refusal."""

    @abstractmethod
    def name(self, position: P, move: Move) -> str:
        """Names a move in a word or two, such as "draw"."""

    @abstractmethod
    def advise(self, position: P, move: Move) -> str:
        """Says what to type to make a move."""

    @abstractmethod
    def deed(self, before: P, move: Move, after: P) -> str:
        """Says what a move changed."""

    @abstractmethod
    def prospect(self, position: P) -> str:
        """Says which cards are free, and what can be played."""

    @abstractmethod
    def count(self, position: P) -> str:
        """Gives the figures that the full screen shows beside the cards."""

    @abstractmethod
    def detail(self, position: P, options: Options) -> list[str]:
        """Lists whatever else the full screen would show."""

    @abstractmethod
    def why_over(self, position: P) -> str:
        """Says why a position that is won or stuck has ended."""

    def cheer(self, before: P, after: P) -> str | None:
        """Says what there is to celebrate in one move, short of the end of the game."""
        return None
