"""Storing a table's moves: those that are sent, and those that the house makes when time is up."""

from datetime import timedelta
from random import Random
from typing import TYPE_CHECKING

from sqlalchemy import bindparam, update

from carddoor.domain import notices
from carddoor.domain.transaction import Transaction
from carddoor.features.matches.advancing import SET_SEAT
from carddoor.features.matches.events import MatchChanged
from carddoor.features.tables import seats
from carddoor.features.tables.hands import Hand
from carddoor.sdk import Deal, Move, Party
from carddoor.store.schema import StoredHand

if TYPE_CHECKING:
    from carddoor.features.tables.table import SharedTable

HOUSE_PACE = 0.8  # seconds between the last thing on show and a move of the house's
RESULT_SECONDS = 6  # for which the score sheet stays between hands, while others are waiting

_SET_HAND = update(StoredHand).where(
    StoredHand.match_id == bindparam("match"), StoredHand.number == bindparam("hand")
)


def deal(tx: Transaction, table: "SharedTable", cards: Deal) -> None:
    """Stores the next hand. Its clock starts once the end of the last one has been shown."""
    last = table.hands[-1].clock_from if table.hands else None
    tx.insert(
        StoredHand,
        match_id=table.id,
        number=len(table.hands),
        cards=" ".join(cards),
        moves="",
        points=[0] * table.spec.seats,
        moved_at=tx.now,
        clock_from=last and last + timedelta(seconds=RESULT_SECONDS),
    )
    tx.publish(MatchChanged(table.id))


def make(tx: Transaction, table: "SharedTable", seat: int, move: Move) -> None:
    """Adds a move to the hand in play, for `store` to save. Raises IllegalMove."""
    before = table.hands[-1]
    hand, clock_from = before.after(seat, move), None
    if table.has_clock:
        # Nobody's time runs while they are still being shown what has happened.
        is_house, party = bool(table.stand_in(seat)), Party(table.names, None)
        seen = before.position.seen_by(None), hand.position.seen_by(None)
        beats = table.spec.narrator.deed(seen[0], seat, seen[1], party)
        shown_from = max(tx.now, before.clock_from or tx.now) if is_house else tx.now
        seconds = HOUSE_PACE * is_house + sum(beat.seconds for beat in beats)
        clock_from = shown_from + timedelta(seconds=seconds)
    while rest := hand.played_out(len(hand.moves)):
        hand = hand.after(hand.position.to_act[0], rest)
    table.hands[-1] = hand._replace(moved_at=tx.now, clock_from=clock_from)


def quick_move(table: "SharedTable", seat: int) -> Move:
    return table.spec.house["steady"](table.hands[-1].position.seen_by(seat), seat, Random(0))


def store(tx: Transaction, table: "SharedTable") -> None:
    """Makes the moves that are due at once, saves the hand, and deals again if it is over."""
    while (seat := table.house_to_act) is not None and table.stand_in(seat) == "steady":
        make(tx, table, seat, quick_move(table, seat))
    hand, stored = table.hands[-1], table.stored_hands[-1]
    tx.run(
        _SET_HAND,
        match=table.id,
        hand=hand.number,
        moves=" ".join(hand.moves),
        points=list(hand.position.points),
        moved_at=hand.moved_at,
        clock_from=(hand.clock_from or tx.now) if table.has_clock else None,
    )
    tx.publish(MatchChanged(table.id))
    if not hand.position.to_act:
        _award_badges(tx, table, hand)
        if not hand.position.places:
            seats.change_over(tx, table)
            deal(tx, table, tx.shuffle())
            table = type(table).get(tx, table.id)
            call_for(tx, table, table.awaited)
            bring_up(tx, table)
    elif len(hand.moves) > len(stored.moves.split()):
        told = hand.position_at(len(hand.moves) - 1).to_act
        call_for(tx, table, [seat for seat in table.awaited if seat not in told])


def bring_up(tx: Transaction, table: "SharedTable") -> bool:
    """Does whatever time, or somebody's coming or going, has made due. Says if there was any."""
    is_late = table.move_due_at is not None and table.move_due_at <= tx.now
    if not is_late and bool(table.hands[-1].clock_from) == table.has_clock:
        return False
    if is_late and (late := table.awaited):
        for seat in late:
            tx.run(SET_SEAT, match=table.id, seat=seat, is_away=True)
        table = type(table).get(tx, table.id)
    elif is_late and (house := table.house_to_act) is not None:
        make(tx, table, house, quick_move(table, house))
    store(tx, table)
    return True


def call_for(tx: Transaction, table: "SharedTable", awaited: list[int]) -> None:
    """Tells players that it is their turn at a slow table, if they are elsewhere on the board."""
    for seat in awaited if table.is_slow else ():
        if not table.seats[seat].is_here:
            words = f"{table.headline(seat)} Y at the menu leads to it."
            notices.post(tx, notices.Kind.PERSONAL, words, account_id=table.seats[seat].account_id)


def _award_badges(tx: Transaction, table: "SharedTable", hand: Hand) -> None:
    """A hand that the house finished for a player earns them nothing, and nor does a guided one."""
    for seat in table.active if not (table.is_lesson and hand.number == 0) else ():
        earned = [badge.key for badge in table.spec.badges if badge.earned(hand.position, seat)]
        if earned:
            badges = dict.fromkeys(earned, tx.now.isoformat()) | (table.rows[seat].badges or {})
            tx.run(SET_SEAT, match=table.id, seat=seat, badges=badges)
