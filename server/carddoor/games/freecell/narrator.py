from carddoor.games.freecell.rules import CELLS, FreeCell
from carddoor.sdk import TableauNarrator, name, plural, sentences


def _cells(position: FreeCell) -> str:
    held = (f"{cell.upper()} {name(pile[0])}" for cell in CELLS if (pile := position.pile(cell)))
    return f"Cells: {', '.join(held) or 'empty'}."


class FreeCellNarrator(TableauNarrator[FreeCell]):
    keys = (
        "Type from and to, as in 35, 3a or 3h: columns are 1 to 8, cells A to D, and home is H."
        " 3 alone goes to its best place, and 35x4 takes four cards to an empty column."
        " Ask find 3h, or column 3."
    )

    def count(self, position: FreeCell) -> str:
        room = f"There is room to move {plural(position.longest_run(), 'card')} at once."
        return sentences(_cells(position), super().count(position), room)
