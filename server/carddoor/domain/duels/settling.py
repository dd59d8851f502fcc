"""Storing a duel's end. It is stored once, and its games with it, so no late move can change it."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, bindparam, delete, func, select, update

from carddoor.domain import board_log
from carddoor.domain.badges import tally
from carddoor.domain.duels import lists, rating_book, reckoning, wording
from carddoor.domain.duels.duel import CHALLENGER, LOBBY, OPPONENT, Duel, State, topic
from carddoor.domain.duels.reckoning import IN_A_DUEL
from carddoor.domain.presence import notices
from carddoor.domain.social.ignoring import ignored_by
from carddoor.domain.transaction import Transaction
from carddoor.games.catalog import GAMES
from carddoor.games.rules import Ending
from carddoor.store.schema import Node, StoredDuel, StoredGame

KEEP_UNPLAYED = timedelta(days=1)  # live offers that came to nothing
STILL_NEWS = timedelta(minutes=5)

_ITS_GAMES = (IN_A_DUEL, StoredGame.duel_id == bindparam("duel"))
_END = (
    update(StoredGame)
    .where(*_ITS_GAMES, StoredGame.ended_at.is_(None))
    .values(ending=func.coalesce(StoredGame.ending, Ending.EXPIRED.value), held_by=None)
)
_END_ONE = _END.where(StoredGame.id == bindparam("game_id"))
_CLOSE = update(StoredDuel).where(StoredDuel.id == bindparam("duel"), StoredDuel.outcome.is_(None))


def settle(tx: Transaction, duel_id: int) -> Duel:
    """Store whatever the clocks and the games have decided."""
    return settled(tx, reckoning.get(tx, duel_id))


def settled(tx: Transaction, duel: Duel) -> Duel:
    if not duel.is_unsettled:
        return duel
    for turn in (turn for side in duel.sides for turn in side.turns if turn.is_unswept):
        tx.run(_END_ONE, duel=duel.id, game_id=turn.game_id, ended_at=turn.ended_at)
    tx.publish(topic(duel.id))
    if duel.closed_at and close(tx, duel, duel.state, at=duel.closed_at):
        _announce(tx, duel, duel.closed_at)
    return reckoning.get(tx, duel.id)


def close(
    tx: Transaction,
    duel: Duel,
    outcome: State,
    takers: Sequence[int | None] | None = None,
    at: datetime | None = None,
) -> bool:
    """False if it was closed already."""
    end = {"outcome": outcome.value, "takers": list(takers or duel.takers)}
    if not tx.run(_CLOSE, duel=duel.id, closed_at=at or tx.now, **end):
        return False
    tx.run(_END, duel=duel.id, ended_at=tx.now)
    if duel.rated and outcome is State.FINISHED:
        rating_book.forget_since(tx, duel.game, at or tx.now)
    tx.publish(topic(duel.id))
    tx.publish(LOBBY)
    return True


def excuse_outage(tx: Transaction, duel_id: int, since: datetime) -> Duel:
    """Makes a live duel lapse if a clock has run out since the database was lost.

    Only a player's process knows of the loss, and another may have stored a result before it could
    say so. That result is the one kind that is ever taken back.
    """
    duel = settle(tx, duel_id)
    if duel.live and duel.ran_out_since(since) and not close(tx, duel, State.LAPSED):
        _rate_again(tx, StoredDuel.id == duel_id)
        tx.update(StoredDuel, duel_id, outcome=State.LAPSED.value)
        tx.publish(topic(duel_id))
    return reckoning.get(tx, duel_id)


def _announce(tx: Transaction, duel: Duel, closed_at: datetime) -> None:
    if duel.state is not State.FINISHED or duel.house:
        return
    named = duel.sides[duel.winner or CHALLENGER]
    board_log.record(tx, "news", named.name, wording.deed(duel))
    if tx.now - closed_at < STILL_NEWS:
        news = f"{named.name} {wording.deed(duel)}"
        notices.post(tx, notices.Kind.NEWS, news, account_id=named.account_id)
    for side in (CHALLENGER, OPPONENT):
        if not duel.live and duel.sides[side].turns[-1].ended_at != closed_at:
            tell(tx, duel, side, wording.headline(duel, side))  # the other has just seen it


def tell(tx: Transaction, duel: Duel, side: int, text: str) -> None:
    """On whatever nodes that side's player has, unless they ignore the other."""
    account_id, other_id = duel.sides[side].account_id, duel.sides[1 - side].account_id
    if account_id is not None and other_id not in ignored_by(tx, account_id):
        notices.post(tx, notices.Kind.DUEL, text, account_id=account_id)


def set_voided(tx: Transaction, duel_id: int, voided: bool) -> bool:
    """False if it was so already. Voiding opens the cards, so it ends an open duel for good."""
    duel = settle(tx, duel_id)
    if duel.voided == voided:
        return False
    if duel.is_open:
        close(tx, duel, State.LAPSED)
    _rate_again(tx, StoredDuel.id == duel.id)
    tx.update(StoredDuel, duel.id, voided=voided)
    tx.run(update(StoredGame).where(*_ITS_GAMES).values(voided=voided), duel=duel.id)
    for side in duel.sides:
        tally.forget(tx, side.account_id)
    tx.publish(topic(duel.id))
    return True


def before_removal(tx: Transaction, account_id: int) -> None:
    """A player's games go with them, so the other side takes each deal that is not yet decided."""
    for duel in [settled(tx, each) for each in lists.unclosed(tx, account_id)]:
        if duel.state is State.PLAYING:
            other = OPPONENT if duel.side_of(account_id) == CHALLENGER else CHALLENGER
            takers = [other if taker is None else taker for taker in duel.takers]
            close(tx, duel, State.FINISHED, takers)
        elif duel.state is State.WAITING:
            close(tx, duel, State.LAPSED)
    _rate_again(tx, theirs := lists.involving(account_id))
    alone = StoredDuel.challenger_id.is_(None) | StoredDuel.opponent_id.is_(None)
    discard(tx, tx.values(select(StoredDuel.id).where(theirs, alone)))
    tx.run(update(StoredDuel).where(theirs).values(rated=False))


def merge(tx: Transaction, from_id: int, into_id: int) -> None:
    """For linking. Whoever had both sides of a duel knew the cards, so it is void."""
    _rate_again(tx, lists.involving(from_id))
    for duel_id in tx.values(select(StoredDuel.id).where(lists.between(from_id, into_id))):
        set_voided(tx, duel_id, True)
        tx.update(StoredDuel, duel_id, rated=False)
    for column in (StoredDuel.challenger_id, StoredDuel.opponent_id):
        tx.run(update(StoredDuel).where(column == from_id).values({column: into_id}))


def _rate_again(tx: Transaction, which: ColumnElement[bool]) -> None:
    """Before a change to these duels."""
    counted = (which, StoredDuel.rated, StoredDuel.outcome == State.FINISHED.value)
    earliest = select(StoredDuel.game, func.min(StoredDuel.closed_at)).where(*counted)
    for game, closed_at in tx.rows(earliest.group_by(StoredDuel.game)):
        rating_book.forget_since(tx, game, closed_at)


def discard(tx: Transaction, duel_ids: Sequence[int]) -> None:
    for duel_id in duel_ids:
        tx.run(delete(StoredGame).where(*_ITS_GAMES), duel=duel_id)
        tx.run(delete(StoredDuel).where(StoredDuel.id == duel_id))


def sweep(tx: Transaction) -> None:
    is_old = StoredDuel.made_at <= tx.now - reckoning.CHALLENGE_STANDS
    may_have_lapsed = StoredDuel.started_at.is_(None) & (is_old | StoredDuel.minutes.is_not(None))
    begun = (duel for game in GAMES for duel in lists.may_be_over(tx, game))
    for duel in (*lists.unclosed(tx, None, may_have_lapsed), *begun):
        settled(tx, duel)


_GUESTS = select(StoredDuel.id).where(
    StoredDuel.challenger_id.is_(None),
    StoredDuel.house.is_not(None),
    StoredDuel.call_id.not_in(select(Node.call_id)),
)
_UNPLAYED = delete(StoredDuel).where(
    StoredDuel.outcome.in_([State.LAPSED.value, State.DECLINED.value]),
    StoredDuel.minutes.is_not(None),
    StoredDuel.started_at.is_(None),
    StoredDuel.closed_at < bindparam("before"),
)


def tidy(tx: Transaction) -> bool:
    """Returns whether there is more to do."""
    discard(tx, tx.values(_GUESTS))
    sweep(tx)
    tx.run(_UNPLAYED, before=tx.now - KEEP_UNPLAYED)
    return any(rating_book.catch_up(tx, game) for game in GAMES)
