from types import MappingProxyType

from carddoor.games.freecell.rules import FreeCell
from carddoor.sdk import Hint, Move, Refusal, TableauControls


class FreeCellControls(TableauControls[FreeCell]):
    hints = (
        Hint("1-8 A-D", "from, then to", brief="move"),
        Hint("Space", "best place", brief="best"),
    )
    places = MappingProxyType({place: place for place in FreeCell.sources})
    other_keys = frozenset([*places, "9", "space", "enter", "left", "right", "up", "down"])

    def press(self, position: FreeCell, key: str) -> Move | None:
        if key == "enter" and not self.pointer:
            raise Refusal("There is nothing to draw. Press a column's number, then where to.")
        return super().press(position, "space" if key == "enter" else key)
