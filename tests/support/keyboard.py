"""The keys that a player would press to make some moves."""

from carddoor.games.cards import rank
from carddoor.games.catalog import BACKHOUSE
from carddoor.screens.tripeaks_view import COLUMNS

_BACKHOUSE_KEYS = {"d": "\r", "s": " ", "t": "\t", "2": "2", "4": "4"}


def keys_for_move(play, move):
    if play.game is BACKHOUSE:
        return _BACKHOUSE_KEYS[move]
    if move == "d":
        return "\r"
    letter = rank(play.deal[int(move)])
    alike = [place for place in play.position.free if rank(play.deal[place]) == letter]
    if len(alike) == 1:
        return letter
    # The first press marks the leftmost, and each further one the next.
    return letter * (sorted(alike, key=COLUMNS.__getitem__).index(int(move)) + 1) + " "


def keys_for(game, deal, moves, after=()):
    play, keys = game.play(deal, after), ""
    for move in moves:
        keys += keys_for_move(play, move)
        play = play.after(move)
    return keys
