"""Finding duels: a player's, those on offer, and those being played."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import exists, select, true
from sqlalchemy.orm import aliased

from carddoor.domain.duels import reckoning
from carddoor.domain.duels.duel import CHALLENGER, DEALS, OPPONENT, Duel, State, winner_of
from carddoor.domain.duels.reckoning import DUELS
from carddoor.domain.transaction import Transaction
from carddoor.games.catalog import GAMES
from carddoor.store.schema import Account, StoredDuel, StoredGame

BATCH = 500
MOST_LISTED = 100

_UNCLOSED = StoredDuel.outcome.is_(None)
_PLAYING, _EARLIER = aliased(StoredGame), aliased(StoredGame)
_LOCKED = select(Account.id).where(Account.locked)


def involving(account_id: int) -> Any:
    return (StoredDuel.challenger_id == account_id) | (StoredDuel.opponent_id == account_id)


def between(one: int, other: int) -> Any:
    return involving(one) & involving(other)


def matching(tx: Transaction, *where: Any) -> Iterator[Duel]:
    """Oldest first."""
    query, after = DUELS.where(*where).order_by(StoredDuel.id).limit(BATCH), 0
    while True:
        batch = reckoning.read(tx, query.where(StoredDuel.id > after))
        yield from batch
        if len(batch) < BATCH:
            return
        after = batch[-1].id


def unclosed(tx: Transaction, account_id: int | None = None, *where: Any) -> list[Duel]:
    """Those with no stored end. The clocks may have ended some of them."""
    return list(matching(tx, _UNCLOSED, involving(account_id) if account_id else true(), *where))


def finished_unsettled(tx: Transaction, game: str, *where: Any) -> list[Duel]:
    """Most are ruled out unread: a side that is playing, and was dealt one of its earlier deals
    less than a deal's time ago, cannot have run out of time on its last."""
    minutes = GAMES[game].duel_minutes if game in GAMES else 0
    playing, earlier = _PLAYING, _EARLIER
    is_under_way = exists().where(
        (playing.duel_id == StoredDuel.id) & playing.duel_deal.is_not(None),
        playing.ended_at.is_(None),
        (earlier.duel_id == StoredDuel.id) & (earlier.duel_side == playing.duel_side),
        earlier.duel_deal.is_not(None) & (earlier.duel_deal < DEALS - 1),
        earlier.started_at > tx.now - timedelta(minutes=minutes),
    )
    may_be_over = StoredDuel.minutes.is_(None) | (StoredDuel.minutes < minutes) | ~is_under_way
    begun = (StoredDuel.game == game, StoredDuel.started_at.is_not(None))
    found = unclosed(tx, None, *begun, may_be_over, *where)
    return [duel for duel in found if duel.state is State.FINISHED]


def open_for(tx: Transaction, account_id: int | None, call_id: int) -> list[Duel]:
    """A guest has only what this call has begun."""
    whose = involving(account_id) if account_id else StoredDuel.call_id == call_id
    return [duel for duel in unclosed(tx, None, whose) if duel.is_open]


def to_play(tx: Transaction, account_id: int | None, call_id: int) -> list[Duel]:
    found = open_for(tx, account_id, call_id)
    return [duel for duel in found if duel.awaits(duel.side_of(account_id, call_id))]


def on_offer(tx: Transaction, account_id: int, *where: Any) -> list[Duel]:
    """What this player could take up: those made to them first, and then the oldest."""
    found = unclosed(
        tx,
        None,
        StoredDuel.started_at.is_(None),
        StoredDuel.challenger_id != account_id,
        StoredDuel.challenger_id.not_in(_LOCKED),
        (StoredDuel.opponent_id == account_id) | StoredDuel.opponent_id.is_(None),
        StoredDuel.game.in_([game.key for game in tx.settings.games]),
        *where,
    )
    waiting = [duel for duel in found if duel.state is State.WAITING]
    return sorted(waiting, key=lambda duel: duel.sides[OPPONENT].account_id is None)


def to_watch(tx: Transaction, account_id: int | None = None) -> list[Duel]:
    """Live duels under way, if their players are willing: the latest, or one player's."""
    shy = select(Account.id).where(~Account.preferences["watchable"].as_boolean())
    query = DUELS.where(
        _UNCLOSED,
        involving(account_id) if account_id else true(),
        StoredDuel.minutes.is_not(None) & StoredDuel.started_at.is_not(None),
        StoredDuel.challenger_id.is_not(None),  # a guest's wish is not stored
        StoredDuel.challenger_id.not_in(shy),
        StoredDuel.opponent_id.is_(None) | StoredDuel.opponent_id.not_in(shy),
    )
    found = reckoning.read(tx, query.order_by(StoredDuel.id.desc()).limit(MOST_LISTED))
    return [duel for duel in reversed(found) if duel.state is State.PLAYING]


def latest(tx: Transaction, account_id: int) -> list[Duel]:
    """Newest first, without the live offers that came to nothing."""
    was_dealt = StoredDuel.started_at.is_not(None) | StoredDuel.minutes.is_(None)
    query = DUELS.where(involving(account_id), was_dealt).order_by(StoredDuel.id.desc())
    return reckoning.read(tx, query.limit(MOST_LISTED))


def news(tx: Transaction, account_id: int, since: datetime | None) -> list[Duel]:
    """Duels that wait for this player, and those that ended after `since` in their absence."""
    lately = _UNCLOSED | (StoredDuel.closed_at > since) if since else _UNCLOSED
    found = matching(tx, involving(account_id), StoredDuel.house.is_(None), lately)
    return [duel for duel in found if _is_news(duel, duel.side_of(account_id), since)]


def _is_news(duel: Duel, side: int | None, since: datetime | None) -> bool:
    if duel.closed_at is None:
        return duel.awaits(side) or (duel.state is State.WAITING and side == OPPONENT)
    if duel.state is not State.FINISHED and (duel.live or side != CHALLENGER):
        return False
    return since is not None and duel.closed_at > since


class HeadToHead(NamedTuple):
    won: int
    lost: int
    drawn: int


def head_to_head(tx: Transaction, account_id: int, other_id: int, game: str) -> HeadToHead:
    """Rated or not, but none that is void."""
    which = (StoredDuel.game == game, ~StoredDuel.voided, between(account_id, other_id))
    stored = select(StoredDuel.challenger_id, StoredDuel.opponent_id, StoredDuel.takers)
    results = [
        (row[:2], winner_of(row.takers))
        for row in tx.rows(stored.where(StoredDuel.outcome == State.FINISHED.value, *which))
    ]
    results += [
        ([side.account_id for side in duel.sides], duel.winner)
        for duel in unclosed(tx, None, *which)
        if duel.state is State.FINISHED
    ]
    winners = [None if side is None else players[side] for players, side in results]
    return HeadToHead(*map(winners.count, (account_id, other_id, None)))
