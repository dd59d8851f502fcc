"""Dealing a seat its next game. From there on it is played like any other."""

from typing import Any

from carddoor.domain.play import seating
from carddoor.domain.play.records import Record
from carddoor.domain.play.sealing import Seal
from carddoor.domain.play.seating import Holder, Table
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.errors import Refusal
from carddoor.features.matches.advancing import SET_SEAT, advance, lock
from carddoor.features.matches.events import MatchChanged
from carddoor.features.matches.match import Exit, Match
from carddoor.features.matches.stored import rules_of
from carddoor.games.cards import parse_deal
from carddoor.games.rules import AnyPlay, Ending
from carddoor.store.schema import StoredGame, StoredMatch


@concurrent
def deal(tx: Transaction, match_id: int, holder: Holder) -> tuple[Match, Table | None]:
    """Sees that the holder's present turn has a game, if they have a turn to play.

    They are seated at one that is dealt now. One that was dealt before they must `sit` down to.
    """
    account_id = holder.account_id
    match: Match = advance(tx, match_id)
    if (seat := match.seat_of(account_id, holder.call_id)) is None:
        raise Refusal(f"That is not your {match.kind}.")
    own = match.seats[seat]
    if not own.exit and (own.held_by != holder.call_id or own.gone_at):
        tx.run(SET_SEAT, match=match_id, seat=seat, held_by=holder.call_id, left_at=None)
        tx.publish(MatchChanged(match_id, holder.call_id))
        match = advance(tx, match_id)
    is_early = match.live and match.started_at and tx.now < match.started_at
    if not match.awaits(seat) or is_early or own.turns[own.at].game_id:
        return match, None
    if account_id is not None:
        seating.check_account(tx, account_id)
    play = opening(tx, match_id, own.at)
    whose = {"account_id": account_id, "dealt_in": holder.call_id, "held_by": holder.call_id}
    game_id = _insert(tx, match, seat, own.at, play, **whose)
    tx.publish(MatchChanged(match_id, holder.call_id))
    return advance(tx, match_id), Table(game_id, match.mode, tx.today, tx.today, play, False)


@concurrent
def finish(
    tx: Transaction,
    match_id: int,
    holder: Holder,
    table: Table,
    play: AnyPlay,
    ending: Ending,
    reached: int = 0,
) -> Match:
    """Stores the end of one of its games, and whatever that decides. Raises NotHeld.

    `reached` is how many milliseconds into the deal its score was made, where that breaks a tie.
    """
    lock(tx, match_id)
    seating.finish(tx, holder, table, play, ending)
    if reached:
        tx.update(StoredGame, table.id, tie_break=reached)
    tx.publish(MatchChanged(match_id, holder.call_id))
    return advance(tx, match_id)


@concurrent
def get_up(tx: Transaction, match_id: int, call_id: int, exit: Exit | None = None) -> Match:
    """Notes that a call has got up from its seat, unless another has sat down there since."""
    match: Match = advance(tx, match_id)
    for number, seat in enumerate(match.seats):
        if match.is_open and seat.held_by == call_id and not seat.exit:
            tx.run(SET_SEAT, match=match_id, seat=number, left_at=tx.now, exit=exit)
            tx.publish(MatchChanged(match_id, call_id))
    return advance(tx, match_id)


def opening(tx: Transaction, match_id: int, number: int) -> AnyPlay:
    """Gives one of its deals before the first move. It may be sealed: this is not for showing."""
    if not ((row := tx.get(StoredMatch, match_id)) and (rules := rules_of(row))):
        raise Refusal("That game is not installed just now.")
    return rules.play(parse_deal(row.deals[number]))


def seal(tx: Transaction, record: Record, watcher_id: int | None) -> Seal | None:
    match = record.match_id and Match.get(tx, record.match_id)
    if not (match and match.is_sealed(record.match_deal or 0)):
        return None
    why = f"A {record.mode}'s deal is sealed until {match.sealed_until}."
    return Seal(why, f"{record.user} is in a {record.mode}, and its cards are sealed.")


def is_out_of_time(tx: Transaction, game: Any) -> bool:
    match = game.match_id and Match.get(tx, game.match_id)
    return bool(match and match.seats[game.match_seat].turns[game.match_deal].ended_at)


@concurrent
def store_house(
    tx: Transaction, match_id: int, seat: int, number: int, play: AnyPlay, reached: int = 0
) -> None:
    """Stores a whole game of the house's. If two nodes have played it, they played it alike."""
    lock(tx, match_id)
    match = Match.get(tx, match_id)
    if match.is_open and not match.seats[seat].turns[number].game_id:
        ending = play.ending or Ending.RESIGNED
        _insert(
            tx, match, seat, number, play, ending=ending.value, ended_at=tx.now, tie_break=reached
        )
        advance(tx, match_id)
        tx.publish(MatchChanged(match_id))


def _insert(
    tx: Transaction, match: Match, seat: int, number: int, play: AnyPlay, **columns: Any
) -> int:
    place = {"match_id": match.id, "match_seat": seat, "match_deal": number}
    return seating.insert_game(
        tx, play, match.mode, day=tx.today, expires=False, **place, **columns
    )
