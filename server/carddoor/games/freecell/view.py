from carddoor.games.freecell.rules import CELLS, FreeCell
from carddoor.sdk import Reserve, tableau_view


def _cells(position: FreeCell) -> list[Reserve]:
    return [Reserve(cell, cell.upper(), position.pile(cell)) for cell in CELLS]


def _figures(position: FreeCell) -> list[tuple[str, int]]:
    return [("Can move", min(13, position.longest_run()))]


VIEW = tableau_view("FREECELL", ("KH", "QS"), _cells, _figures)._replace(
    picture=(". C . . H S D", "D S H C D C H", "S H C D   H S")
)
