"""A game in words: all of text mode, and the remarks of the full screen."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic

from carddoor.games.rules import Move, P
from carddoor.sdk.options import Options


class Narrator(ABC, Generic[P]):
    """It must name no card that the view would not show."""

    keys: ClassVar[str]  # how to type a move
    leave: ClassVar[tuple[str, ...]] = ("x", "q", "esc")

    @abstractmethod
    def read(self, position: P, typed: str) -> Move | None:
        """The move that a line asks for, if it is about a move at all. Raises Refusal."""

    @abstractmethod
    def name(self, position: P, move: Move) -> str:
        """A move in a word or two: "draw"."""

    @abstractmethod
    def advise(self, position: P, move: Move) -> str:
        """What to type for a move."""

    @abstractmethod
    def deed(self, before: P, move: Move, after: P) -> str:
        """What a move changed."""

    @abstractmethod
    def prospect(self, position: P) -> str:
        """What is free, and what can be played."""

    @abstractmethod
    def count(self, position: P) -> str:
        """The figures beside the cards."""

    @abstractmethod
    def detail(self, position: P, options: Options) -> list[str]:
        """Whatever else the full screen would show."""

    @abstractmethod
    def why_over(self, position: P) -> str:
        """Of a position that is won, or stuck."""

    def cheer(self, before: P, after: P) -> str | None:
        """What there is to celebrate in one move, short of the end of the game."""
        return None
