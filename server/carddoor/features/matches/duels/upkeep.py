"""What becomes of duels when an account is deleted or linked, and as time passes."""

from datetime import timedelta
from typing import Any

from carddoor.domain.transaction import Transaction
from carddoor.features.matches import advancing
from carddoor.features.matches.duels import lists, rating_book
from carddoor.features.matches.duels.duel import Duel
from carddoor.features.matches.match import State
from carddoor.games.catalog import GAMES
from carddoor.store.schema import StoredMatch

KEEP_UNPLAYED = timedelta(days=1)  # live offers that came to nothing


def duels_of(account_id: int) -> Any:
    return advancing.seated(account_id) & (StoredMatch.kind == Duel.kind)


def _concede(tx: Transaction, account_id: int) -> None:
    """A player's games go with them, so the other seat takes each deal that is not yet decided."""
    for each in lists.unclosed(tx, account_id):
        duel = advancing.advance(tx, each.id, Duel)
        if duel.state is State.PLAYING:
            for seat in duel.seats:
                mark = int(seat is not duel.seats[duel.seat_of(account_id) or 0])
                seat.turns[:] = (t._replace(mark=mark) if t.mark is None else t for t in seat.turns)
        if duel.is_open:
            advancing.close(tx, duel, State.FINISHED if duel.started_at else State.LAPSED)


def before_retiring(tx: Transaction, account_id: int) -> None:
    _concede(tx, account_id)
    rating_book.keep_namelessly(tx, account_id)


def before_removal(tx: Transaction, account_id: int) -> None:
    _concede(tx, account_id)
    rating_book.forget_player(tx, account_id)
    advancing.forget_player(tx, account_id)


def merge(tx: Transaction, from_id: int, into_id: int) -> None:
    rating_book.forget_player(tx, from_id)
    advancing.move_seats(tx, from_id, into_id)


def tidy(tx: Transaction) -> bool:
    """Returns whether there is more to do."""
    advancing.tidy(tx)
    is_old = StoredMatch.closed_at < tx.now - KEEP_UNPLAYED
    is_off = StoredMatch.outcome.in_([State.LAPSED.value, State.DECLINED.value])
    advancing.discard(
        tx, StoredMatch.kind == Duel.kind, is_off, is_old, lists.IS_LIVE, ~lists.IS_TAKEN_UP
    )
    return any(rating_book.catch_up(tx, game) for game in GAMES)
