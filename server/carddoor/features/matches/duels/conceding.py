"""Ending a duel early: by resigning it, or by claiming the deals of a side that has gone."""

from datetime import timedelta

from carddoor.domain.play.seating import Holder
from carddoor.domain.presence import nodes
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.errors import Refusal
from carddoor.features.matches import advancing
from carddoor.features.matches.advancing import SET_SEAT, advance
from carddoor.features.matches.duels.duel import Duel
from carddoor.features.matches.events import MatchChanged
from carddoor.features.matches.match import Exit, State

CLAIM_AFTER = timedelta(seconds=60)


@concurrent
def resign(tx: Transaction, duel_id: int, holder: Holder) -> Duel:
    duel = _give_up(tx, duel_id, _own_seat(tx, duel_id, holder)[1], Exit.RESIGNED)
    if duel.is_open:
        advancing.close(tx, duel, State.FINISHED).on_close(tx)
    return Duel.get(tx, duel_id)


@concurrent
def claim(tx: Transaction, duel_id: int, holder: Holder) -> Duel:
    """Ends the absent side's deals with the points that they have. The claimer plays on."""
    duel, seat = _own_seat(tx, duel_id, holder)
    other = duel.seats[1 - seat]
    if not (gone_at := duel.absent_since(1 - seat)):
        raise Refusal(f"There is nothing to claim, since {other.name} has not gone.")
    if nodes.was_ended_by_the_board(tx, other.held_by or 0):
        raise Refusal(f"The board ended the call of {other.name}, so the duel cannot be claimed.")
    if tx.now < gone_at + CLAIM_AFTER:
        raise Refusal(f"You can claim once {other.name} has been gone for a minute.")
    return _give_up(tx, duel_id, 1 - seat, Exit.CLAIMED)


def _own_seat(tx: Transaction, duel_id: int, holder: Holder) -> tuple[Duel, int]:
    duel = advance(tx, duel_id, Duel)
    seat = duel.seat_of(holder.account_id, holder.call_id)
    if seat is None or duel.state is not State.PLAYING:
        raise Refusal("You have no such duel in play.")
    return duel, seat


def _give_up(tx: Transaction, duel_id: int, seat: int, exit: Exit) -> Duel:
    tx.run(SET_SEAT, match=duel_id, seat=seat, left_at=tx.now, exit=exit)
    tx.publish(MatchChanged(duel_id))
    return advance(tx, duel_id, Duel)
