"""A game in words, the same for its player, a watcher and a replay."""

from typing import Any, Protocol

from carddoor.app import remarks
from carddoor.games.catalog import BACKHOUSE, TRIPEAKS
from carddoor.games.rules import AnyGame, Move, Position
from carddoor.ui.text import backhouse, tripeaks, words


class Voice(Protocol):
    """One game's module of sentences. Each `Any` is that game's position."""

    KEYS: str  # how to make a move
    LEAVE: tuple[str, ...]

    def read(self, position: Any, typed: str) -> Move | None:
        """The move that a line asks for, if it is about a move at all. Raises Refusal."""

    def advise(self, position: Any, move: Move) -> str:
        """What to type for a move."""

    def deed(self, before: Any, move: Move, after: Any) -> str:
        """What a move changed."""

    def prospect(self, position: Any) -> str:
        """What is free, and what can be played."""

    def count(self, position: Any) -> str:
        """The figures beside the cards."""

    def detail(self, position: Any, face_down: bool) -> list[str]:
        """Whatever else the full screen would show, and nothing more."""


VOICES: dict[str, Voice] = {TRIPEAKS.key: tripeaks, BACKHOUSE.key: backhouse}


def deed(game: AnyGame, before: Position, move: Move, after: Position) -> str:
    cheer = remarks.cheer(before, after)
    return words.sentences(
        VOICES[game.key].deed(before, move, after),
        cheer and f"{cheer}.",
        f"Score {after.score:,}." if after.score != before.score else None,
    )


def prospect(game: AnyGame, position: Position) -> str:
    return "" if position.ending else VOICES[game.key].prospect(position)


def summary(game: AnyGame, position: Position) -> list[str]:
    """Enough to make the next move."""
    return [_figures(game, position), prospect(game, position)]


def whole_table(game: AnyGame, position: Position, face_down: bool) -> list[str]:
    return [_figures(game, position), *VOICES[game.key].detail(position, face_down)]


def _figures(game: AnyGame, position: Position) -> str:
    return f"{VOICES[game.key].count(position)} Score {position.score:,}."
