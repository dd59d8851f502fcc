from collections.abc import Collection, Mapping
from typing import ClassVar, Generic

from carddoor.games.rules import Move, P
from carddoor.sdk.widgets import Hint


class Controls(Generic[P]):
    """Turns keys and clicks into moves. Where a key is always one move, `moves` is enough.

    A key is a character in lower case, or enter, space, tab, left, right, up or down. The table
    keeps F, H, I, M, R, S, U, V, X, `/`, `?` and Esc.
    """

    hints: ClassVar[tuple[Hint, ...]] = ()
    moves: ClassVar[Mapping[str, Move]] = {}
    other_keys: ClassVar[Collection[str]] = ()  # those that `press` makes sense of itself

    pointer: Move | None = None  # the move that is marked. A hint sets it, and any move clears it

    def press(self, position: P, key: str) -> Move | None:
        """Returns a key's move, or None if it only changed the mark. It may raise Refusal."""
        return self.moves[key]

    def click(self, position: P, target: str) -> Move | None:
        """Returns the move for a click, where `target` is the name that the view gave the patch."""
        return target

    def release(self, position: P, target: str) -> Move | None:
        """Override this for dragging; `click` is then called as soon as the button goes down.

        `target` is the patch where it came up, or "" over none or if the card was put back.
        """
        return None

    def note(self, position: P) -> str:
        """Returns what to say under the table while there is nothing else to say."""
        return ""
