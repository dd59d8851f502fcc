from types import MappingProxyType

from carddoor.games.backhouse.rules import DRAW, FOUR, SPLIT, TRANSFER, TWO, Backhouse
from carddoor.games.backhouse.view import drawn_card, plays
from carddoor.sdk import Controls, Hint, Move, Refusal


class BackhouseControls(Controls[Backhouse]):
    moves = MappingProxyType({"enter": DRAW, "2": TWO, "4": FOUR, "space": SPLIT, "tab": TRANSFER})
    hints = (
        Hint("Enter", "draw card", brief="draw"),
        Hint("2", "play 2 cards", brief="two"),
        Hint("4", "play 4 cards", brief="four"),
        Hint("Space", "split hand", brief="split"),
        Hint("Tab", "to other row", brief="row"),
    )

    _pressed: str | None = None  # the card that the mouse went down on

    def click(self, position: Backhouse, target: str) -> Move | None:
        self._pressed = None if target == DRAW else target
        return DRAW if target == DRAW else None

    def release(self, position: Backhouse, target: str) -> Move | None:
        """A click makes its row's play. The card just drawn can also be sent to the other row."""
        pressed, self._pressed = self._pressed, None
        if not (pressed and ":" in target):
            return None
        row, is_drawn = int(target.partition(":")[0]), pressed == drawn_card(position)
        if target != pressed:
            return TRANSFER if is_drawn and row != position.drawn_to else None
        # A quick second click may be aimed at a row that has gone.
        if row < len(position.rows) and (moves := plays(position, row)):
            return moves[0]
        if is_drawn:
            return TRANSFER
        raise Refusal("These cards do not match. Click the deck to draw.")

    def note(self, position: Backhouse) -> str:
        if position.deck:
            return ""
        turn = "joins the rows" if position.is_split else "brings the first card round"
        return f"The deck is empty, but play goes on: Enter {turn}."
