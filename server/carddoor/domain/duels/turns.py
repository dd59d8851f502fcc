"""Dealing a side its next game. From there on it is played like any other."""

from typing import Any

from carddoor.domain.duels import reckoning, settling
from carddoor.domain.duels.duel import OPPONENT, Duel, topic
from carddoor.domain.play import seating
from carddoor.domain.play.seating import Holder, Table
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.games.cards import parse_deal
from carddoor.games.rules import AnyPlay, Ending
from carddoor.store.schema import Mode, StoredDuel


def deal(tx: Transaction, holder: Holder, duel_id: int) -> tuple[Duel, Table | None]:
    """See that the holder's present turn has a game, if they have a turn to play.

    They are seated at one that is dealt now. One that was dealt before they must `sit` down to.
    """
    account_id = holder.player.id if holder.player else None
    duel = settling.settle(tx, duel_id)
    if (side := duel.side_of(account_id, holder.call_id)) is None:
        raise Refusal("That is not your duel.")
    own = duel.sides[side]
    is_early = duel.live and duel.started_at and tx.now < duel.started_at
    if not duel.awaits(side) or is_early or own.turns[own.at].game_id:
        return duel, None
    if account_id is not None:
        seating.check_account(tx, account_id)
    play = opening(tx, duel_id, own.at)
    whose = {"account_id": own.account_id, "dealt_in": holder.call_id, "held_by": holder.call_id}
    game_id = _insert(tx, duel, side, own.at, play, **whose)
    tx.publish(topic(duel_id), holder.call_id)
    return reckoning.get(tx, duel_id), Table(game_id, Mode.DUEL, tx.today, tx.today, play, False)


def finish(
    tx: Transaction, holder: Holder, duel_id: int, table: Table, play: AnyPlay, ending: Ending
) -> Duel:
    """Store the end of one of its games, and whatever that decides. Raises NotHeld."""
    seating.finish(tx, holder, table, play, ending)
    tx.publish(topic(duel_id), holder.call_id)
    return settling.settle(tx, duel_id)


def opening(tx: Transaction, duel_id: int, number: int) -> AnyPlay:
    """One of its deals, before the first move. It may be sealed: this is not for showing."""
    if not ((row := tx.get(StoredDuel, duel_id)) and (rules := reckoning.rules_of(row))):
        raise Refusal("That duel's game is not installed just now.")
    return rules.play(parse_deal(row.deals[number]))


def store_house(tx: Transaction, duel_id: int, number: int, play: AnyPlay) -> None:
    """Its game is stored whole. If two nodes have played it, they have played it alike."""
    duel = reckoning.get(tx, duel_id)
    if duel.is_open and not duel.sides[OPPONENT].turns[number].game_id:
        ending = play.ending or Ending.RESIGNED
        _insert(tx, duel, OPPONENT, number, play, ending=ending.value, ended_at=tx.now)
        settling.settle(tx, duel_id)
        tx.publish(topic(duel_id))


def _insert(
    tx: Transaction, duel: Duel, side: int, number: int, play: AnyPlay, **columns: Any
) -> int:
    place = {"duel_id": duel.id, "duel_side": side, "duel_deal": number}
    return seating.insert_game(tx, play, Mode.DUEL, day=tx.today, expires=False, **place, **columns)
