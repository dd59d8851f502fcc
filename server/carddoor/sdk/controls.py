"""How keys and clicks become moves on the full screen."""

from collections.abc import Collection, Mapping
from typing import ClassVar, Generic

from carddoor.games.rules import Move, P
from carddoor.sdk.widgets import Hint


class Controls(Generic[P]):
    """One is made for each game at a table. Where a key is always one move, `moves` is enough.

    A key is a character in lower case, or enter, space, tab, left, right, up or down. The table
    keeps F, H, I, M, R, S, U, V, X, `/`, `?` and Esc.
    """

    hints: ClassVar[tuple[Hint, ...]] = ()
    moves: ClassVar[Mapping[str, Move]] = {}
    other_keys: ClassVar[Collection[str]] = ()  # those that `press` makes sense of itself

    pointer: Move | None = None  # the move that is marked. A hint sets it, and any move clears it

    def press(self, position: P, key: str) -> Move | None:
        """None if the key only changed what is marked. Raises Refusal, to say why it is no use."""
        return self.moves[key]

    def click(self, position: P, target: str) -> Move | None:
        """`target` is what the view gave the patch that was clicked."""
        return target

    def release(self, position: P, target: str) -> Move | None:
        """Override this for dragging; `click` is then called as soon as the button goes down.

        `target` is the patch where it came up, or "" over none or if the card was put back.
        """
        return None

    def note(self, position: P) -> str:
        """What to say under the table while there is nothing else."""
        return ""
