"""Duels played straight through the domain, on deals whose outcome is known."""

from datetime import timedelta

from carddoor.features.matches import advancing, turns
from carddoor.features.matches.duels import offers
from carddoor.features.matches.duels.duel import Duel
from carddoor.games.tripeaks.spec import TRIPEAKS
from tests.support import deals
from tests.support.board import moves_worth

AT_ONCE = timedelta()


def terms(live=True, game=TRIPEAKS):
    return offers.Terms(game, [deals.WINNABLE] * 3, live, AT_ONCE)


def seek(board, holder, other=None, live=True, game=TRIPEAKS):
    return board.write(offers.seek, holder, terms(live, game), other and board.player(other).id)


def begin(board, one="ann", other="bob", **how):
    """The two calls, and the id of their duel."""
    first, second = board.call(one), board.call(other)
    seek(board, first, other, **how)
    return first, second, seek(board, second, one, **how).id


def sit(board, holder, duel_id):
    duel, _ = board.write(turns.deal, duel_id, holder)
    side = duel.seats[duel.seat_of(holder.player and holder.player.id, holder.call_id)]
    return board.sit(holder, mode=duel.mode, game_id=side.turns[side.at].game_id)


def score(board, holder, duel_id, *points):
    """A deal for each of these, ended on reaching it."""
    for each in points:
        board.finish(holder, sit(board, holder, duel_id), moves_worth(each))
        board.write(advancing.advance, duel_id)


def played(board, winner, loser, points=10):
    """A whole live duel. With no points, a draw."""
    first, second, duel_id = begin(board, winner, loser)
    score(board, first, duel_id, points, 0, 0)
    score(board, second, duel_id, 0, 0, 0)
    board.hang_up(first)
    board.hang_up(second)
    board.clock.advance(seconds=1)
    return duel_id


def state(board, duel_id):
    return board.read(Duel.get, duel_id)
