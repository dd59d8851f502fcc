"""The keys that a player would press to make some moves."""

from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.cards import rank

_BACKHOUSE_KEYS = {"d": "\r", "s": " ", "t": "\t", "2": "2", "4": "4"}


def keys_for_move(play, move):
    if play.game is BACKHOUSE:
        return _BACKHOUSE_KEYS[move]
    if move == "d":
        return "\r"
    letter = rank(play.deal[int(move)])
    alike = play.position.free_from_left(letter)
    if len(alike) == 1:
        return letter
    # The first press marks the leftmost, and each further one the next.
    return letter * (alike.index(int(move)) + 1) + " "


def keys_for(game, deal, moves, after=()):
    play, keys = game.play(deal, after), ""
    for move in moves:
        keys += keys_for_move(play, move)
        play = play.after(move)
    return keys
