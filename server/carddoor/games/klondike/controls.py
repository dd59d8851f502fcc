from types import MappingProxyType

from carddoor.games.klondike.rules import COLUMNS, DRAW, WASTE, Klondike
from carddoor.games.klondike.steps import NO_PROGRESS, is_stalled
from carddoor.sdk import HOME, Carry, Hint, Move, TableauControls


class KlondikeControls(TableauControls[Klondike]):
    hints = (
        Hint("Enter", "draw"),
        Hint("0-7", "move"),
        Hint("Space", "best"),
        Hint("B", "from home"),
    )
    places = MappingProxyType({"0": WASTE, **{column: column for column in COLUMNS}, "b": HOME})
    other_keys = frozenset(
        [*places, "8", "9", "+", "space", "enter", "left", "right", "up", "down"]
    )

    def obvious(self, position: Klondike) -> Carry | None:
        """Prefers the card on the waste, and then a move that turns up a card."""
        turning = (
            position.best_carry(column, len(position.pile(column)))
            for column in COLUMNS
            if position.face_down(column)
        )
        return position.best_carry(WASTE) or next(filter(None, turning), None)

    def note(self, position: Klondike) -> str:
        stalled = not self.pointer and is_stalled(position)
        return f"{NO_PROGRESS} X lets you end the game." if stalled else super().note(position)

    def press(self, position: Klondike, key: str) -> Move | None:
        return DRAW if key in ("enter", "+") else super().press(position, key)

    def click(self, position: Klondike, target: str) -> Move | None:
        return DRAW if target == DRAW else super().click(position, target)

    def release(self, position: Klondike, target: str) -> Move | None:
        return super().release(position, "" if target == DRAW else target)
