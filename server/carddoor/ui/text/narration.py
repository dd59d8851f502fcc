"""A game in words, the same for its player, a watcher and a replay."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from carddoor.sdk import AnySpec, Move, Position, sentences

Telling: TypeAlias = Callable[[AnySpec, Position], list[str]]


def moves(game: AnySpec, position: Position, made: Iterable[Move]) -> list[str]:
    """A line for each. The last also says what can be played next."""
    lines = []
    for move in made:
        before, position = position, position.after(move)
        cheer = game.narrator.cheer(before, position)
        score = f"Score {position.score:,}." if position.score != before.score else None
        deed = game.narrator.deed(before, move, position)
        lines.append(sentences(deed, cheer and f"{cheer}.", score))
    return [*lines[:-1], sentences(lines[-1], _prospect(game, position))] if lines else []


def summary(game: AnySpec, position: Position) -> list[str]:
    """Enough to make the next move."""
    return [_figures(game, position), _prospect(game, position)]


def whole_table(game: AnySpec, position: Position) -> list[str]:
    return [_figures(game, position), *game.narrator.detail(position, game.chosen)]


def _prospect(game: AnySpec, position: Position) -> str:
    return "" if position.ending else game.narrator.prospect(position)


def _figures(game: AnySpec, position: Position) -> str:
    return f"{game.narrator.count(position)} Score {position.score:,}."
