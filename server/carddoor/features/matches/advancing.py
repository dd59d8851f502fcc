"""Storing what becomes of a match. Its end is stored once, so no late move can change it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, TypeVar

from sqlalchemy import bindparam, delete, func, select, update

from carddoor.domain import maintenance
from carddoor.domain.play import seating
from carddoor.domain.play.seating import Holder
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.features.badges import tally
from carddoor.features.matches.events import LobbyChanged, MatchChanged
from carddoor.features.matches.match import BREATHER, Match, State
from carddoor.features.matches.stored import IN_A_MATCH, MATCHES
from carddoor.games.cards import Deal
from carddoor.games.rules import Ending
from carddoor.sdk import AnySpec
from carddoor.store import totals
from carddoor.store.schema import Node, StoredGame, StoredMatch, StoredSeat

M = TypeVar("M", bound=Match)


KEEP_FOR_GUESTS = timedelta(days=1)  # a match with a code, after it has closed

WHOLE_MATCHES = MATCHES.where(StoredMatch.room_id.is_(None))  # without their rounds
DUE = MATCHES.where(StoredMatch.due_at <= bindparam("now"))
SET_SEAT = update(StoredSeat).where(
    StoredSeat.match_id == bindparam("match"), StoredSeat.number == bindparam("seat")
)
_ROUNDS = MATCHES.where(StoredMatch.room_id == bindparam("match"))
OPEN_ROUNDS = _ROUNDS.where(StoredMatch.due_at.is_not(None))
_ITS_GAMES = (IN_A_MATCH, StoredGame.match_id == bindparam("match"))
_ITS_ROOM = select(StoredMatch.room_id).where(StoredMatch.id == bindparam("match"))
_OPEN_GAMES = (
    select(StoredGame.id)
    .where(*_ITS_GAMES, StoredGame.ended_at.is_(None))
    .order_by(StoredGame.id)
    .with_for_update()
)
_EXPIRE = (
    update(StoredGame)
    .where(IN_A_MATCH, StoredGame.ended_at.is_(None))
    .values(ending=func.coalesce(StoredGame.ending, Ending.EXPIRED.value), held_by=None)
)
_END = _EXPIRE.where(*_ITS_GAMES)
# These go through `coalesce` so that no index is used for them: nearly every match is in its NULLs.
_IS_WHOLE = func.coalesce(StoredMatch.room_id, 0) == 0
_HAS_NO_CODE = func.coalesce(StoredMatch.code, "") == ""
_IS_OVER = StoredMatch.outcome.is_not(None) & _IS_WHOLE
_END_ONE = _END.where(StoredGame.id == bindparam("game_id"))


def seated(account_id: Any, is_open: bool = False) -> Any:
    """Gives the condition that a player has a seat in a match, or in one with no stored end."""
    own = select(StoredSeat.match_id).where(StoredSeat.account_id == account_id).correlate(None)
    return StoredMatch.id.in_(own.where(StoredSeat.points.is_(None)) if is_open else own)


def check_time(tx: Transaction, deals: int, minutes: int) -> None:
    """Refuses to start a live match if maintenance would begin before its clocks could run out."""
    maintenance.check_time_for(tx, deals * (timedelta(minutes=minutes) + BREATHER))


def seat_for(holder: Holder) -> dict[str, Any]:
    """Gives the columns of a seat in which this caller has just sat down."""
    guest_call = None if holder.player else holder.call_id
    return {"account_id": holder.account_id, "guest_call": guest_call, "held_by": holder.call_id}


def create(
    tx: Transaction,
    kind: type[M],
    spec: AnySpec | None,
    deals: Sequence[Deal],
    seats: Sequence[dict[str, Any]],
    **columns: Any,
) -> M:
    return advance(tx, store(tx, kind, spec, deals, seats, **columns), kind)


def store(
    tx: Transaction,
    kind: type[Match],
    spec: AnySpec | None,
    deals: Sequence[Deal],
    seats: Sequence[dict[str, Any]],
    **columns: Any,
) -> int:
    """Stores a match that has yet to be advanced, and gives its id.

    Each of `seats` is a seat's columns. It is played under the rules now in force for `spec`, or
    with none, those that `columns` name.
    """
    if minutes := columns.get("minutes"):
        check_time(tx, len(deals), minutes)
    if spec:
        rules = seating.rules_in_force(tx, spec)
        columns.update(game=rules.key, version=rules.version, options=dict(rules.chosen))
    match_id = tx.insert(
        StoredMatch,
        kind=kind.kind,
        deals=[" ".join(cards) for cards in deals],
        made_at=tx.now,
        **columns,
    )
    for number, seat in enumerate(seats):
        tx.insert(StoredSeat, match_id=match_id, number=number, **seat)
    tx.publish(MatchChanged(room) if (room := columns.get("room_id")) else LobbyChanged())
    return match_id


def lock(tx: Transaction, match_id: int) -> None:
    """Keeps other concurrent writes away from a match, and from its room and the other rounds.

    Its open games are held too, so that no batch of moves changes a score while it is judged.
    """
    if not tx.database.has_one_writer:
        tx.lock("match", tx.value(_ITS_ROOM, match=match_id) or match_id)
        tx.rows(_OPEN_GAMES, match=match_id)


@concurrent
def advance(tx: Transaction, match_id: int, kind: type[M] = Match) -> M:  # type: ignore[assignment]
    """Stores whatever the clocks and the games have decided. Any process may, at any time."""
    lock(tx, match_id)
    match = kind.get(tx, match_id)
    if match.bring_up(tx):
        match = kind.get(tx, match_id)
    if match.is_behind:
        for turn in (turn for turn in match.turns if turn.is_unswept):
            tx.run(_END_ONE, match=match_id, game_id=turn.game_id, ended_at=turn.ended_at)
        tx.publish(MatchChanged(match_id))
        if match.closed_at:
            close(tx, match, match.state, match.closed_at).on_close(tx)
        match = kind.get(tx, match_id)
    if match.is_open:
        tx.update(StoredMatch, match_id, due_at=match.due_at)
    return match


def close(tx: Transaction, match: M, outcome: State, at: datetime | None = None) -> M:
    """Stores a match's end, with its seats' marks as they stand, and ends its open games."""
    match.state, match.closed_at = outcome, at or tx.now
    tx.update(StoredMatch, match.id, outcome=outcome.value, closed_at=match.closed_at, due_at=None)
    for number, (seat, place) in enumerate(zip(match.seats, match.final_places, strict=True)):
        marks = [turn.mark for turn in seat.turns]
        tx.run(SET_SEAT, match=match.id, seat=number, marks=marks, points=seat.points, place=place)
    tx.run(_END, match=match.id, ended_at=tx.now)
    _lapse_rounds(tx, match.id)
    match.on_recount(tx)
    tx.publish(MatchChanged(match.id))
    tx.publish(MatchChanged(match.room_id) if match.room_id else LobbyChanged())
    return match


def _lapse_rounds(tx: Transaction, room_id: int) -> None:
    """Ends a room's open rounds, or a contest's entries, without reading what may be thousands."""
    if not (first := tx.row(OPEN_ROUNDS.limit(1), match=room_id)):
        return
    rounds = OPEN_ROUNDS.with_only_columns(StoredMatch.id).correlate(None)
    on_a_call = select(StoredSeat.match_id).join(Node, Node.call_id == StoredSeat.held_by)
    for round_id in set(tx.values(on_a_call.where(StoredSeat.match_id.in_(rounds)), match=room_id)):
        tx.publish(MatchChanged(round_id))
    tx.run(_EXPIRE.where(StoredGame.match_id.in_(rounds)), match=room_id, ended_at=tx.now)
    seats = update(StoredSeat).where(StoredSeat.match_id.in_(rounds))
    tx.run(seats, match=room_id, marks=[None] * len(first.deals), points=0)
    lapsed = {"outcome": State.LAPSED.value, "closed_at": tx.now, "due_at": None}
    tx.run(update(StoredMatch).where(StoredMatch.id.in_(rounds)), match=room_id, **lapsed)


@concurrent
def excuse_outage(tx: Transaction, match_id: int, since: datetime) -> None:
    """Makes a live match lapse if one of its clocks has run out since the database was lost.

    Only a player's process knows of the loss, and another may have stored a result before it could
    say so. That is the one kind of result that is ever taken back.
    """
    lock(tx, match_id)
    match = Match.get(tx, match_id)
    ends = (turn.ended_at for turn in match.turns if turn.ended_at == turn.closes_at)
    if match.live and any(end and end >= since for end in ends):
        close(tx, match, State.LAPSED, match.closed_at)
        totals.forget_summaries(tx)


def set_voided(tx: Transaction, match_id: int, voided: bool) -> bool:
    """Returns False if it was so already. Voiding opens the cards, so it ends a match for good."""
    match: Match = advance(tx, match_id)
    if match.voided == voided:
        return False
    if match.is_open:
        close(tx, match, State.LAPSED)
    for row in tx.rows(_ROUNDS, match=match_id):
        set_voided(tx, row.id, voided)
    tx.update(StoredMatch, match_id, voided=voided)
    tx.run(update(StoredGame).where(*_ITS_GAMES).values(voided=voided), match=match_id)
    match.on_recount(tx)
    for seat in match.seats:
        tally.forget(tx, seat.account_id)
    totals.forget_summaries(tx)
    tx.publish(MatchChanged(match_id))
    return True


def move_seats(tx: Transaction, from_id: int, into_id: int) -> None:
    """Gives one account's seats to another. A match in which they had two is void."""
    for match_id in tx.values(select(StoredMatch.id).where(seated(from_id), seated(into_id))):
        set_voided(tx, match_id, True)
        tx.update(StoredMatch, match_id, rated=False)
    tx.run(update(StoredSeat).where(StoredSeat.account_id == from_id).values(account_id=into_id))


def forget_player(tx: Transaction, account_id: int) -> None:
    """Unrates the matches of a player being deleted, and drops those with no other player."""
    own = seated(account_id)
    discard(tx, own, _IS_OVER, ~_has_seat(StoredSeat.account_id != account_id))
    tx.run(update(StoredMatch).where(own).values(rated=False))


def _has_seat(which: Any) -> Any:
    return select(StoredSeat).where(StoredSeat.match_id == StoredMatch.id, which).exists()


def discard(tx: Transaction, *which: Any) -> None:
    for match_id in tx.values(select(StoredMatch.id).where(*which)):
        discard(tx, StoredMatch.room_id == match_id)
        tx.run(delete(StoredGame).where(*_ITS_GAMES), match=match_id)
        tx.run(delete(StoredMatch).where(StoredMatch.id == match_id))


def tidy(tx: Transaction) -> None:
    """Drops the matches of guests who have all gone, and stores what the clocks have decided."""
    guests = StoredMatch.id.in_(select(StoredSeat.match_id).where(StoredSeat.guest_call > 0))
    is_here = StoredSeat.account_id.is_not(None) | StoredSeat.guest_call.in_(select(Node.call_id))
    is_old = _IS_OVER & (StoredMatch.closed_at < tx.now - KEEP_FOR_GUESTS)
    discard(tx, guests, is_old | (_HAS_NO_CODE & _IS_WHOLE), ~_has_seat(is_here))
    for row in tx.rows(DUE, now=tx.now):
        if tx.get(StoredMatch, row.id).due_at:  # It may have closed with its room, just before.
            advance(tx, row.id)
