"""Who gets which seat at a shared table, and when."""

from typing import TYPE_CHECKING, Any

from sqlalchemy import select

from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.matches.advancing import SET_SEAT, seated
from carddoor.features.matches.events import LobbyChanged
from carddoor.features.matches.match import Exit
from carddoor.features.matches.rooms import LINGER
from carddoor.store.schema import StoredMatch, StoredSeat

if TYPE_CHECKING:
    from carddoor.features.tables.table import SharedTable

MOST_TABLES = 10  # that a player may be at, of the slow kind and again of the other

_VACANT: dict[str, Any] = {"is_away": False} | dict.fromkeys(
    ("account_id", "guest_call", "house", "held_by", "left_at", "exit", "first_hand", "badges")
)


class NoSeat(Refusal):
    """The table has no seat to give, though it can be watched."""


def check_room_for(tx: Transaction, account_id: int | None, is_slow: bool) -> None:
    """Refuses a player one more table of this kind, if they may not have it."""
    if account_id is None:
        if is_slow:
            raise Refusal("A slow table is only for players with an account.")
        return
    tx.lock("tables of", account_id)
    own = (StoredMatch.kind == "table", seated(account_id, is_open=True))
    options = tx.values(select(StoredMatch.options).where(*own))
    if sum(each["slow"] == is_slow for each in options) >= MOST_TABLES:
        kind = "slow tables" if is_slow else "tables"
        raise Refusal(f"A player may be at {MOST_TABLES} {kind}. Finish or give up one first.")


def admit(tx: Transaction, table: "SharedTable", columns: dict[str, Any]) -> int:
    """Gives a newcomer a seat. In a hand that has begun, the house plays it to the end."""
    if table.is_lesson:
        raise NoSeat("A guided hand is for one player.")
    free = [seat for seat in range(table.most_seats) if seat not in table.present]
    if table.started_at:  # A seat that is given up in this hand is not the house's until the next.
        free = [seat for seat in free if table.seats[seat].house]
    if not free:
        raise NoSeat(f"That table is full: it has {table.most_seats} seats.")
    check_room_for(tx, columns["account_id"], table.is_slow)
    seat = min(free, key=lambda seat: seat < len(table.seats))
    if table.hands and table.hands[-1].moves:
        columns = {**columns, "house": table.level, "first_hand": len(table.hands)}
    elif table.hands:
        columns = {**columns, "first_hand": len(table.hands) - 1}
    _fill(tx, table, seat, columns)
    return seat


def fill_up(tx: Transaction, table: "SharedTable") -> None:
    """Seats the house wherever nobody has come."""
    for seat in range(table.most_seats):
        if seat in table.present:
            tx.run(SET_SEAT, match=table.id, seat=seat, first_hand=0)
        else:
            _fill(tx, table, seat, {"house": table.level})


def change_over(tx: Transaction, table: "SharedTable") -> None:
    """Between hands, gives the house the seats of those who have gone, and newcomers theirs."""
    for number, seat in enumerate(table.seats):
        is_lost = seat.guest_call and seat.gone_at and seat.gone_at + LINGER < tx.now
        if is_lost or (number not in table.present and (seat.exit or not seat.house)):
            _fill(tx, table, number, {"house": table.level})
        elif table.is_coming(number):
            tx.run(SET_SEAT, match=table.id, seat=number, house=None)


def _fill(tx: Transaction, table: "SharedTable", seat: int, columns: dict[str, Any]) -> None:
    if seat >= len(table.seats):
        tx.insert(StoredSeat, match_id=table.id, number=seat, **columns)
        return
    if table.seats[seat].exit is Exit.REMOVED:
        # Seats are too few to keep one for somebody who was removed, so the table remembers them.
        barred = " ".join(map(str, sorted(set(table.removed_calls))))
        table.options = {**table.options, "barred": barred}
        tx.update(StoredMatch, table.id, options=table.options)
    tx.run(SET_SEAT, match=table.id, seat=seat, **_VACANT | columns)
    tx.publish(LobbyChanged())
