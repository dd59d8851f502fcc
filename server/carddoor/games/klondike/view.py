from carddoor.games.klondike.rules import DRAW, STOCK, WASTE, Klondike
from carddoor.sdk import Reserve, tableau_view


def _stock_and_waste(position: Klondike) -> list[Reserve]:
    return [
        Reserve(DRAW, "Enter", deck=(len(position.stock), STOCK)),
        Reserve(WASTE, "0", position.waste[-position.draw :]),
    ]


def _figures(position: Klondike) -> list[tuple[str, int]]:
    return [("Stock", len(position.stock))]


VIEW = tableau_view("KLONDIKE", ("JC", "AD"), _stock_and_waste, _figures)._replace(
    picture=("  # H   S . .", "D C # # # # #", "    D S # # #")
)
