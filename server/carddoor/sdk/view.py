"""A view draws a game from a scene, in the same way for playing, replaying and watching."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from carddoor.games.rules import Move
from carddoor.sdk.drawing.effects import Effect
from carddoor.sdk.look import Area, Look
from carddoor.sdk.options import Options
from carddoor.sdk.widgets import Hint
from carddoor.terminal.cells import Frame, Patch


class Tally(NamedTuple):
    """A tally is the player's standing during a scored game."""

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
    laid_open: bool = False  # in a replay, where hidden cards may be shown
    moves: tuple[Move, ...] = ()  # those that led here
    cues: bool = False  # the player wants a mark on the cards that can be played
    held: str = ""  # the click name of the card that is being dragged
    taken_back: tuple[Move, ...] = ()  # These still count where fewer moves break a tie.


def _middle(look: Look) -> Area:
    return look.area.centred(look.area.columns, look.area.rows // 2)


class View(NamedTuple):
    """Says how a game is drawn. Only the first two fields are needed; name any others."""

    title: str
    draw: Callable[[Look, Scene], Frame]  # within `look.area`, back to front
    emblem: tuple[str, str] = ("AS", "JD")  # the two cards that stand for it on the menu
    empty_area: Callable[[Look], Area] = _middle  # where the cards were, once the game is won
    # What to show of the last move, given the position before it.
    effect: Callable[[Look, Scene, Any], Effect] | None = None
    # For a view that lists the keys itself. In a compact window they stay on the key bar.
    keys: Callable[[Look, tuple[Hint, ...]], Iterable[Patch]] | None = None
    # The front page draws this in place of the emblem. It has three rows of up to 13 characters, of
    # which the middle 9 always show. A card is its suit's initial, # for a back or . for a space.
    picture: tuple[str, ...] = ()
