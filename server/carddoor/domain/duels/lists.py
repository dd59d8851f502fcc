"""Finding duels: a player's, those on offer, and those being played."""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import BindParameter, Integer, String, bindparam, cast, exists, func, select, true
from sqlalchemy.orm import aliased

from carddoor.domain.duels import reckoning
from carddoor.domain.duels.duel import CHALLENGER, DEALS, OPPONENT, Duel, State, winner_of
from carddoor.domain.duels.reckoning import DUELS
from carddoor.domain.social.ignoring import ignored_by
from carddoor.domain.transaction import Transaction
from carddoor.games.catalog import GAMES
from carddoor.store.database import Query
from carddoor.store.schema import Account, Moment, StoredDuel, StoredGame

BATCH = 500
MOST_LISTED = 100

_UNCLOSED = StoredDuel.outcome.is_(None)
_PLAYING, _EARLIER = aliased(StoredGame), aliased(StoredGame)
_LOCKED = select(Account.id).where(Account.locked)

# Among one player's duels. Without the `+` the index of outcomes is used, which reads everybody's.
FINISHED_OF_FEW = StoredDuel.outcome + "" == State.FINISHED.value
TAKERS = cast(StoredDuel.takers, String)  # as text, of which there are only a few kinds


@cache
def read_takers(text: str) -> tuple[int | None, ...]:
    return tuple(json.loads(text))


def involving(account_id: int | BindParameter[int]) -> Any:
    return (StoredDuel.challenger_id == account_id) | (StoredDuel.opponent_id == account_id)


def between(one: int | BindParameter[int], other: int | BindParameter[int]) -> Any:
    return involving(one) & involving(other)


def matching(tx: Transaction, *where: Any) -> Iterator[Duel]:
    """Oldest first."""
    query = DUELS.where(*where, StoredDuel.id > bindparam("after"))
    return _in_batches(tx, query.order_by(StoredDuel.id).limit(BATCH))


def _in_batches(tx: Transaction, query: Query, **values: Any) -> Iterator[Duel]:
    after = 0
    while True:
        batch = reckoning.read(tx, query, after=after, **values)
        yield from batch
        if len(batch) < BATCH:
            return
        after = batch[-1].id


def unclosed(tx: Transaction, account_id: int | None = None, *where: Any) -> list[Duel]:
    """Those with no stored end. The clocks may have ended some of them."""
    return list(matching(tx, _UNCLOSED, involving(account_id) if account_id else true(), *where))


_MINUTES = bindparam("minutes", type_=Integer)
_IS_UNDER_WAY = exists().where(
    (_PLAYING.duel_id == StoredDuel.id) & _PLAYING.duel_deal.is_not(None),
    _PLAYING.ended_at.is_(None),
    (_EARLIER.duel_id == StoredDuel.id) & (_EARLIER.duel_side == _PLAYING.duel_side),
    _EARLIER.duel_deal.is_not(None) & (_EARLIER.duel_deal < DEALS - 1),
    _EARLIER.started_at > bindparam("since", type_=Moment),
)
_MAY_BE_OVER = DUELS.where(
    _UNCLOSED,
    StoredDuel.game == bindparam("game"),
    StoredDuel.started_at.is_not(None),
    StoredDuel.minutes.is_(None) | (StoredDuel.minutes < _MINUTES) | ~_IS_UNDER_WAY,
    StoredDuel.id > bindparam("after"),
)
_MAY_BE_OVER = _MAY_BE_OVER.order_by(StoredDuel.id).limit(BATCH)


def may_be_over(tx: Transaction, game: str) -> Iterator[Duel]:
    """Of those that have begun and have no stored end. Most are ruled out unread: a side that is
    playing, and was dealt one of its earlier deals less than a deal's time ago, cannot have run
    out of time on its last."""
    minutes = GAMES[game].duel_minutes if game in GAMES else 0
    since = tx.now - timedelta(minutes=minutes)
    return _in_batches(tx, _MAY_BE_OVER, game=game, minutes=minutes, since=since)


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
        StoredDuel.challenger_id.not_in(ignored_by(tx, account_id)),
        (StoredDuel.opponent_id == account_id) | StoredDuel.opponent_id.is_(None),
        StoredDuel.game.in_([game.key for game in tx.settings.games]),
        *where,
    )
    waiting = [
        duel
        for duel in found
        if duel.state is State.WAITING
        and account_id not in ignored_by(tx, duel.sides[CHALLENGER].account_id)
    ]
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
    ignored = ignored_by(tx, account_id)
    is_wanted = StoredDuel.started_at.is_not(None) | StoredDuel.challenger_id.not_in(ignored)
    query = DUELS.where(involving(account_id), was_dealt, is_wanted).order_by(StoredDuel.id.desc())
    return reckoning.read(tx, query.limit(MOST_LISTED))


def news(tx: Transaction, account_id: int, since: datetime | None) -> list[Duel]:
    """Duels that wait for this player, and those that ended after `since` in their absence."""
    lately = _UNCLOSED | (StoredDuel.closed_at > since) if since else _UNCLOSED
    found = matching(tx, involving(account_id), StoredDuel.house.is_(None), lately)
    ignored = ignored_by(tx, account_id)
    heard = (duel for duel in found if not any(side.account_id in ignored for side in duel.sides))
    return [duel for duel in heard if _is_news(duel, duel.side_of(account_id), since)]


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


_PAIR = (bindparam("one", type_=Integer), bindparam("other", type_=Integer))
_MEETINGS = (StoredDuel.game == bindparam("game"), ~StoredDuel.voided, between(*_PAIR))
_TALLIES: Query = (
    select(StoredDuel.challenger_id, StoredDuel.opponent_id, TAKERS, func.count())
    .where(*_MEETINGS, FINISHED_OF_FEW)
    .group_by(StoredDuel.challenger_id, StoredDuel.opponent_id, TAKERS)
)
_OPEN_MEETINGS = DUELS.where(*_MEETINGS, _UNCLOSED)


def head_to_head(tx: Transaction, account_id: int, other_id: int, game: str) -> HeadToHead:
    """Rated or not, but none that is void."""
    which, winners = {"one": account_id, "other": other_id, "game": game}, Counter[int | None]()
    for *players, takers, count in tx.rows(_TALLIES, **which):
        side = winner_of(read_takers(takers))
        winners[None if side is None else players[side]] += count
    for duel in reckoning.read(tx, _OPEN_MEETINGS, False, **which):
        if duel.state is State.FINISHED:
            winners[None if duel.winner is None else duel.sides[duel.winner].account_id] += 1
    return HeadToHead(winners[account_id], winners[other_id], winners[None])
