"""FreeCell in words."""

from carddoor.games.freecell.rules import CELLS, FreeCell
from carddoor.sdk import Options, TableauNarrator, name, plural, sentences


def _cells(position: FreeCell) -> str:
    held = (f"{cell.upper()} {name(pile[0])}" for cell in CELLS if (pile := position.pile(cell)))
    return f"Cells: {', '.join(held) or 'empty'}."


class FreeCellNarrator(TableauNarrator[FreeCell]):
    keys = (
        "Type from and to, as in 35, 3a or 3h: columns are 1 to 8, cells A to D, and home is H."
        " 3 alone goes to its best place, and 35x4 takes four cards to an empty column."
        " Ask find 3h, or column 3."
    )

    def prospect(self, position: FreeCell) -> str:
        return sentences(_cells(position), super().prospect(position))

    def count(self, position: FreeCell) -> str:
        room = plural(position.longest_run(), "card")
        return f"{super().count(position)} There is room to move {room} at once."

    def detail(self, position: FreeCell, options: Options) -> list[str]:
        return [_cells(position), *super().detail(position, options)]
