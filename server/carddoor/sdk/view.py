"""What a game's view is given to draw: the same for playing, replaying and watching."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from carddoor.games.rules import Move
from carddoor.sdk.effects import Effect
from carddoor.sdk.look import Look
from carddoor.sdk.options import Options
from carddoor.sdk.widgets import Area, Hint, key_bar
from carddoor.terminal.cells import Frame, Patch


class Tally(NamedTuple):
    """The player's standing, in a scored game."""

    day_name: str
    day: int
    month: int
    rank: str
    day_best: tuple[int, str] | None  # points, and whose


class Scene(NamedTuple):
    position: Any  # the game's own
    options: Options
    pointer: Move | None = None  # a move to draw the eye to
    tally: Tally | None = None
    times: tuple[str, str] | None = None  # in and out
    cheering: bool = False
    laid_open: bool = False  # in a replay, where hidden cards may be shown
    moves: tuple[Move, ...] = ()  # those that led here
    cues: bool = False  # the player wants a mark on the cards that can be played


def _key_bar(look: Look, hints: tuple[Hint, ...], times: object, count: str) -> Iterable[Patch]:
    return key_bar(look, hints)


def _middle(look: Look) -> Area:
    return Area(0, 3, look.columns, 7) if look.compact else Area(0, 7, look.columns, 8)


class View(NamedTuple):
    title: str
    draw: Callable[[Look, Scene], Frame]
    keys: Callable[[Look, tuple[Hint, ...], tuple[str, str] | None, str], Iterable[Patch]] = (
        _key_bar
    )
    empty_area: Callable[[Look], Area] = _middle  # where the cards were, once the game is won
    # What to show of the last move, given the position before it.
    effect: Callable[[Look, Scene, Any], Effect] | None = None
    emblem: tuple[str, str] = ("KS", "AH")  # the two cards that stand for it on the menu
