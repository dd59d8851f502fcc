"""Back-house's keys."""

from types import MappingProxyType

from carddoor.games.backhouse.rules import DRAW, FOUR, SPLIT, TRANSFER, TWO, Backhouse
from carddoor.sdk import Controls, Hint


class BackhouseControls(Controls[Backhouse]):
    moves = MappingProxyType({"enter": DRAW, "2": TWO, "4": FOUR, "space": SPLIT, "tab": TRANSFER})
    hints = (
        Hint("Enter", "draw card", brief="draw"),
        Hint("2", "play 2 cards", brief="two"),
        Hint("4", "play 4 cards", brief="four"),
        Hint("Space", "split hand", brief="split"),
        Hint("Tab", "to other row", brief="row"),
    )

    def note(self, position: Backhouse) -> str:
        if position.deck:
            return ""
        turn = "joins the rows" if position.is_split else "brings the first card round"
        return f"The deck is empty, but play goes on: Enter {turn}."
