"""Rooms: matches that people join by a code, and leave, while the first of them runs things."""

from datetime import datetime, timedelta
from typing import Any, TypeVar, cast

from sqlalchemy import select, update

from carddoor.domain.accounts import addresses
from carddoor.domain.play import seating
from carddoor.domain.play.seating import Holder
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.errors import Refusal
from carddoor.features.matches import advancing, codes, turns
from carddoor.features.matches.advancing import SET_SEAT, advance, seat_for
from carddoor.features.matches.events import LobbyChanged, MatchChanged
from carddoor.features.matches.match import Exit, Match
from carddoor.features.matches.stored import MATCHES
from carddoor.features.talk.ignoring import ignored_by
from carddoor.sdk import AnySpec
from carddoor.store.schema import Call, StoredGame, StoredMatch, StoredSeat

R = TypeVar("R", bound="Room")

LINGER = timedelta(minutes=2)  # that an empty room waits for somebody to come back
_MOST_ROWS = 32  # after which a newcomer takes the row of one who came and went without playing

LISTED = MATCHES.where(StoredMatch.outcome.is_(None), StoredMatch.listed)


class Room(Match):
    most_seats = 8
    terms = ""  # what the opener has chosen, in whole sentences

    @property
    def called(self) -> str:
        """What it is called for as long as it lasts, in the list of who is on."""
        return f"{self.game_title} {self.kind}"

    @property
    def present(self) -> list[int]:
        """The seats that hold the house or a person who is here."""
        return [
            n for n, seat in enumerate(self.seats) if seat.is_here or (seat.house and not seat.exit)
        ]

    @property
    def host(self) -> int | None:
        """The opener's seat, or while they are away the next one that holds a person."""
        return next((number for number, seat in enumerate(self.seats) if seat.is_here), None)

    @property
    def exit_on_leaving(self) -> Exit | None:
        """What becomes of a seat whose player leaves on purpose. With None it is kept for them."""
        return Exit.LEFT

    @property
    def removed_calls(self) -> list[int]:
        return [seat.held_by for seat in self.seats if seat.held_by and seat.exit is Exit.REMOVED]

    def lapses_at(self, tx: Transaction) -> datetime | None:
        gone = [seat.gone_at for seat in self.seats if seat.gone_at]
        return (max(gone, default=self.made_at) if self.host is None else tx.now) + LINGER

    def admit(self, tx: Transaction, columns: dict[str, Any]) -> int:
        """Gives a newcomer, or the house, a seat with these columns. Returns its number."""
        self.check_space()
        number = len(self.seats)
        if number < _MOST_ROWS:
            tx.insert(StoredSeat, match_id=self.id, number=number, **columns)
            return number
        for number, seat in reversed(list(enumerate(self.seats))):
            is_kept = number in self.present or seat.held_by in self.removed_calls
            if not (is_kept or any(turn.game_id for turn in seat.turns)):
                vacant = dict.fromkeys(
                    ("account_id", "guest_call", "house", "held_by", "left_at", "exit")
                )
                tx.run(SET_SEAT, match=self.id, seat=number, **vacant | columns)
                return number
        raise Refusal(f"That {self.kind} is full.")

    def check_space(self) -> None:
        if len(self.present) >= self.most_seats:
            raise Refusal(f"That {self.kind} is full: it has {self.most_seats} seats.")


def open_room(
    tx: Transaction, kind: type[R], holder: Holder, spec: AnySpec | None, **columns: Any
) -> R:
    if holder.player:
        seating.check_account(tx, holder.player.id)
    columns.update(code=codes.new(tx), call_id=holder.call_id)
    return advancing.create(tx, kind, spec, [], [seat_for(holder)], **columns)


@concurrent
def enter(tx: Transaction, room_id: int, holder: Holder) -> Room:
    """Seats the caller, in the seat that they had if they had one, even as a guest."""
    room, account_id = _open(tx, room_id), holder.account_id
    if account_id:
        seating.check_account(tx, account_id)
    as_guest, own = _guests_seat(tx, room, holder.call_id), room.seat_of(account_id)
    _check_not_removed(tx, room, holder, is_new_guest=not account_id and as_guest is None)
    if as_guest is not None and own not in (None, as_guest):  # they have signed in to a seat-holder
        turns.get_up(tx, room_id, room.seats[as_guest].held_by or 0, Exit.LEFT)
    elif as_guest is not None:
        own = _pass_on(tx, room, as_guest, holder)
    if own is None:
        if account_id in ignored_by(tx, room.seats[room.host or 0].account_id):
            raise Refusal(f"That {room.kind} is not open to you.")
        room.admit(tx, seat_for(holder))
    else:
        if own not in room.present and as_guest is None:
            room.check_space()
        tx.run(SET_SEAT, match=room_id, seat=own, left_at=None, exit=None, **seat_for(holder))
    return _changed(tx, room)


def _check_not_removed(tx: Transaction, room: Room, holder: Holder, is_new_guest: bool) -> None:
    """Anybody could call again as a guest, so a removal also bars new guests from that address."""
    own = tx.get(Call, holder.call_id)
    for call in filter(None, (tx.get(Call, each) for each in room.removed_calls)):
        is_same_player = holder.player and call.account_id == holder.account_id
        is_back = own.return_key and call.return_key == own.return_key
        if call.id == own.id or is_same_player or is_back:
            raise Refusal(f"You were removed from that {room.kind}.")
        sources = [addresses.source(each.address) for each in (call, own) if each.address]
        if is_new_guest and len(sources) > len(set(sources)):
            raise Refusal(f"That {room.kind} is closed to guests from your address.")


def _guests_seat(tx: Transaction, room: Room, call_id: int) -> int | None:
    """A guest is known by their call, or by the key with which their browser calls back."""
    key = tx.get(Call, call_id).return_key
    for number, seat in enumerate(room.seats):
        earlier = seat.guest_call and key and tx.get(Call, seat.guest_call)
        if seat.guest_call == call_id or (earlier and earlier.return_key == key):
            return number
    return None


def _pass_on(tx: Transaction, room: Room, number: int, holder: Holder) -> int:
    """Gives a guest's seats and games in the room's rounds to the caller that they now are."""
    rounds = select(StoredMatch.id).where(StoredMatch.room_id == room.id)
    theirs = (StoredSeat.match_id.in_(rounds), StoredSeat.room_seat == number)
    columns = seat_for(holder)
    for row in tx.rows(select(StoredSeat).where(*theirs)):
        place = (StoredGame.match_id == row.match_id, StoredGame.match_seat == row.number)
        games = update(StoredGame).where(*place, StoredGame.match_deal.is_not(None))
        tx.run(games.values(account_id=columns["account_id"]))
    tx.run(update(StoredSeat).where(*theirs).values(columns))
    return number


@concurrent
def leave(tx: Transaction, room_id: int, call_id: int, exit: Exit | None) -> Room:
    """Gets the caller up. When the last person leaves on purpose, the room closes at once."""
    advancing.lock(tx, room_id)
    for round_id in _open_rounds(tx, room_id):
        turns.get_up(tx, round_id, call_id, exit)
    room = cast(Room, turns.get_up(tx, room_id, call_id, exit))
    tx.publish(MatchChanged(room_id))
    may_return = any(seat.gone_at and not seat.exit for seat in room.seats)
    if exit and room.is_open and room.host is None and not may_return:
        advancing.close(tx, room, room.outcome_if_cut_short)
    return room


def as_host(tx: Transaction, room_id: int, holder: Holder) -> Room:
    """Gives the room, if this caller runs it."""
    room = _open(tx, room_id)
    if room.host is None or room.seats[room.host].held_by != holder.call_id:
        raise Refusal(f"Only {room.seats[room.host or 0].name} can do that.")
    return room


@concurrent
def remove(tx: Transaction, room_id: int, holder: Holder, seat: int) -> Room:
    room = as_host(tx, room_id, holder)
    for round_id in _open_rounds(tx, room_id):
        turns.get_up(tx, round_id, room.seats[seat].held_by or 0, Exit.REMOVED)
    tx.run(SET_SEAT, match=room_id, seat=seat, left_at=tx.now, exit=Exit.REMOVED)
    return _changed(tx, room)


@concurrent
def add_house(tx: Transaction, room_id: int, holder: Holder, level: str) -> Room:
    room = as_host(tx, room_id, holder)
    room.admit(tx, {"house": level})
    return _changed(tx, room)


@concurrent
def set_listed(tx: Transaction, room_id: int, holder: Holder, listed: bool) -> Room:
    room = as_host(tx, room_id, holder)
    tx.update(StoredMatch, room_id, listed=listed)
    tx.publish(LobbyChanged())
    return _changed(tx, room)


def _open(tx: Transaction, room_id: int) -> Room:
    if not (room := advance(tx, room_id, Room)).is_open:
        raise Refusal(f"That {room.kind} has ended.")
    return room


def _open_rounds(tx: Transaction, room_id: int) -> list[int]:
    return [row.id for row in tx.rows(advancing.OPEN_ROUNDS, match=room_id)]


def _changed(tx: Transaction, room: Room) -> Room:
    tx.publish(MatchChanged(room.id))
    return advance(tx, room.id, Room)
