from types import MappingProxyType

from carddoor.games.backhouse.rules import DRAW, FOUR, SHOWN, SPLIT, TRANSFER, TWO, Backhouse
from carddoor.games.backhouse.view import plays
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

    def click(self, position: Backhouse, target: str) -> Move | None:
        """A click makes its row's play, or else moves the card just drawn to the other row."""
        if target == DRAW:
            return DRAW
        row, slot = map(int, target.split(":"))
        if row < len(position.rows):  # a quick second click may be aimed at a row that has gone
            if moves := plays(position, row):
                return moves[0]
            if row == position.drawn_to and slot == min(len(position.rows[row]), SHOWN) - 1:
                return TRANSFER
        raise Refusal("These cards do not match. Click the deck to draw.")

    def note(self, position: Backhouse) -> str:
        if position.deck:
            return ""
        turn = "joins the rows" if position.is_split else "brings the first card round"
        return f"The deck is empty, but play goes on: Enter {turn}."
