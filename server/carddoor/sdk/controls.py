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
        """Override this to take drags. `click` is then called as soon as the button goes down.

        `target` is the patch where it came up, or "" over none or if the card was put back.
        """
        return None

    def note(self, position: P) -> str:
        """Returns what to say under the table while there is nothing else to say."""
        return ""


class PileControls(Controls[P]):
    """These suit a game in which a card is played by a click, or by dropping it on one pile.

    The view gives each card its move as a click name. A colon and what follows it are ignored.
    """

    stock: ClassVar[str] = "d"  # the deck's click name, and the move that draws
    pile: ClassVar[str] = "pile"  # the pile's click name

    _pressed: str | None = None  # the card that the mouse went down on

    def click(self, position: P, target: str) -> Move | None:
        self._pressed = None if target in (self.stock, self.pile) else target
        return target if target == self.stock else None

    def release(self, position: P, target: str) -> Move | None:
        pressed, self._pressed = self._pressed, None
        return pressed.partition(":")[0] if pressed and target in (pressed, self.pile) else None
