"""Puts a game into the same words for its player, a watcher and a replay."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from carddoor.sdk import AnySpec, Move, Position, sentences, step_through

Telling: TypeAlias = Callable[[AnySpec, Position], list[str]]


def moves(game: AnySpec, position: Position, made: Sequence[Move]) -> list[str]:
    """Gives a line for each move. The last also says what can be played next."""
    lines, positions = [], step_through(position, made)
    for before, move, after in zip(positions, made, positions[1:], strict=False):
        cheer = game.narrator.cheer(before, after)
        score = f"Score {after.score:,}." if after.score != before.score else None
        lines.append(
            sentences(game.narrator.deed(before, move, after), cheer and f"{cheer}.", score)
        )
    return [*lines[:-1], sentences(lines[-1], _prospect(game, positions[-1]))] if lines else []


def summary(game: AnySpec, position: Position) -> list[str]:
    """Says as much of a position as is needed to make the next move."""
    return [_figures(game, position), _prospect(game, position)]


def whole_table(game: AnySpec, position: Position) -> list[str]:
    return [_figures(game, position), *game.narrator.detail(position, game.chosen)]


def _prospect(game: AnySpec, position: Position) -> str:
    return "" if position.ending else game.narrator.prospect(position)


def _figures(game: AnySpec, position: Position) -> str:
    return f"{game.narrator.count(position)} Score {position.score:,}."
