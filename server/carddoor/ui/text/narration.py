"""A game in words, the same for its player, a watcher and a replay."""

from carddoor.games.catalog import GAMES
from carddoor.games.rules import AnyGame, Move, Position
from carddoor.sdk import words


def deed(game: AnyGame, before: Position, move: Move, after: Position) -> str:
    cheer = GAMES[game.key].narrator.cheer(before, after)
    return words.sentences(
        GAMES[game.key].narrator.deed(before, move, after),
        cheer and f"{cheer}.",
        f"Score {after.score:,}." if after.score != before.score else None,
    )


def prospect(game: AnyGame, position: Position) -> str:
    return "" if position.ending else GAMES[game.key].narrator.prospect(position)


def summary(game: AnyGame, position: Position) -> list[str]:
    """Enough to make the next move."""
    return [_figures(game, position), prospect(game, position)]


def whole_table(game: AnyGame, position: Position, face_down: bool) -> list[str]:
    return [
        _figures(game, position),
        *GAMES[game.key].narrator.detail(position, {"face_down": face_down}),
    ]


def _figures(game: AnyGame, position: Position) -> str:
    return f"{GAMES[game.key].narrator.count(position)} Score {position.score:,}."
