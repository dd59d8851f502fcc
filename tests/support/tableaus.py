"""Positions of FreeCell and Klondike, written out. `|` parts columns, and a pack may be short."""

from carddoor.games.freecell.rules import FreeCell
from carddoor.games.klondike.rules import Klondike


def _piles(text, count):
    piles = [tuple(pile.split()) for pile in text.split("|")]
    return (*piles, *[()] * (count - len(piles)))


def freecell(columns, cells="", home=(0, 0, 0, 0)):
    return FreeCell(_piles(columns, 8), home, _piles("|".join(cells.split()), 4))


def klondike(columns, down="", waste="", stock="", home=(0, 0, 0, 0), draw=1, unturned=0):
    talon = tuple(waste.split()), tuple(stock.split())
    return Klondike(_piles(columns, 7), home, _piles(down, 7), *talon, draw, unturned)


def played_out(play, adviser):
    """Each play on the way, as at a table, until the game ends or the adviser gives up."""
    plays = [play]
    while not play.ending and (
        move := play.game.automatic_move(play.position) or adviser(play.position)
    ):
        plays.append(play := play.after(move))
    return plays
