"""What a game's view is given to draw: the same for playing, replaying and watching."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from carddoor.games.rules import Move
from carddoor.terminal.cells import Frame, Patch
from carddoor.ui.screen.look import Look
from carddoor.ui.screen.widgets import Area, Hint


class Tally(NamedTuple):
    """The player's standing, in a scored game."""

    day_name: str
    day: int
    month: int
    rank: str
    day_best: tuple[int, str] | None  # points, and whose


class Scene(NamedTuple):
    position: Any  # the game's own
    face_down: bool = False
    pointer: Move | None = None  # a move to draw the eye to
    tally: Tally | None = None
    times: tuple[str, str] | None = None  # in and out
    cheering: bool = False


class View(NamedTuple):
    title: str
    draw: Callable[[Look, Scene], Frame]
    keys: Callable[[Look, tuple[Hint, ...], tuple[str, str] | None, str], Iterable[Patch]]
    empty_area: Callable[[Look], Area]  # where the cards were, once the game is won
    describe: Callable[[Any, Move], str]  # a move from a position, in a word or two
