"""Finding duels: a player's, those on offer, and those being played."""

from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, func, select, true

from carddoor.domain.accounts import measures
from carddoor.domain.transaction import Transaction
from carddoor.features.matches.advancing import seated
from carddoor.features.matches.duels.duel import CHALLENGER, OPPONENT, Duel
from carddoor.features.matches.duels.rating_book import DUELS, FIRST, SECOND
from carddoor.features.matches.match import State
from carddoor.features.talk.ignoring import ignored_by
from carddoor.store.schema import Account, StoredMatch, StoredSeat

MOST_LISTED = 100

IS_LIVE, IS_TAKEN_UP = StoredMatch.minutes.is_not(None), StoredMatch.started_at.is_not(None)
_UNCLOSED = StoredMatch.outcome.is_(None)
_SHY = select(Account.id).where(~Account.preferences["watchable"].as_boolean())
_PLAYERS = DUELS.where(seated(bindparam("who"), is_open=True)).order_by(StoredMatch.id)
_GUESTS = DUELS.where(FIRST.guest_call == bindparam("who"), FIRST.points.is_(None))


def _where(tx: Transaction, *where: Any) -> list[Duel]:
    return list(Duel.matching(tx, DUELS.where(*where)))


def _latest(tx: Transaction, *where: Any) -> list[Duel]:
    return Duel.read(tx, DUELS.where(*where).order_by(StoredMatch.id.desc()).limit(MOST_LISTED))


def unclosed(tx: Transaction, account_id: int | None, call_id: int = 0) -> list[Duel]:
    """Lists a player's duels that have no stored end, or a guest's. A clock may have ended some."""
    return Duel.read(tx, _PLAYERS if account_id else _GUESTS, who=account_id or call_id)


def to_play(tx: Transaction, account_id: int | None, call_id: int = 0) -> list[Duel]:
    found = unclosed(tx, account_id, call_id)
    return [duel for duel in found if duel.awaits(duel.seat_of(account_id, call_id))]


def waiting(tx: Transaction, *where: Any) -> list[Duel]:
    found = _where(tx, _UNCLOSED, ~IS_TAKEN_UP, *where)
    return [duel for duel in found if duel.state is State.WAITING]


def on_offer(tx: Transaction, account_id: int, *where: Any) -> list[Duel]:
    """Lists what a player could take up: those made to them first, and then the oldest."""
    found = waiting(
        tx,
        FIRST.account_id != account_id,
        FIRST.account_id.not_in(select(Account.id).where(measures.holding(tx, "locked"))),
        FIRST.account_id.not_in(ignored_by(tx, account_id)),
        (SECOND.account_id == account_id) | SECOND.account_id.is_(None),
        StoredMatch.game.in_([game.key for game in tx.settings.games]),
        *where,
    )
    wanted = (d for d in found if account_id not in ignored_by(tx, d.seats[CHALLENGER].account_id))
    return sorted(wanted, key=lambda duel: duel.seats[OPPONENT].account_id is None)


def to_watch(tx: Transaction, account_id: int | None = None) -> list[Duel]:
    """Lists the latest live duels under way, or one player's, if their players are willing."""
    found = _latest(
        tx,
        _UNCLOSED & IS_LIVE & IS_TAKEN_UP,
        seated(account_id, is_open=True) if account_id else true(),
        FIRST.account_id.is_not(None),  # a guest's wish is not stored
        FIRST.account_id.not_in(_SHY),
        SECOND.account_id.is_(None) | SECOND.account_id.not_in(_SHY),
    )
    return [duel for duel in reversed(found) if duel.state is State.PLAYING]


def latest(tx: Transaction, account_id: int) -> list[Duel]:
    """Lists a player's duels, newest first, without the live offers that came to nothing."""
    is_heard = FIRST.account_id.not_in(ignored_by(tx, account_id))
    return _latest(tx, seated(account_id), IS_TAKEN_UP | (~IS_LIVE & is_heard))


def news(tx: Transaction, account_id: int, since: datetime | None) -> list[Duel]:
    """Lists the duels that wait for a player, and those that have ended since that moment."""
    lately = _UNCLOSED | (StoredMatch.closed_at > since) if since else _UNCLOSED
    found = _where(tx, seated(account_id), SECOND.house.is_(None), lately)
    ignored = ignored_by(tx, account_id)
    heard = (duel for duel in found if not any(seat.account_id in ignored for seat in duel.seats))
    return [duel for duel in heard if _is_news(duel, duel.seat_of(account_id), since)]


def _is_news(duel: Duel, seat: int | None, since: datetime | None) -> bool:
    if duel.closed_at is None:
        return duel.awaits(seat) or (duel.state is State.WAITING and seat == OPPONENT)
    if not duel.started_at and (duel.live or seat != CHALLENGER):
        return False
    return since is not None and duel.closed_at > since


_OWN_RESULTS = DUELS.join(StoredSeat, StoredSeat.match_id == StoredMatch.id).where(
    StoredSeat.account_id == bindparam("account"),
    StoredSeat.place.is_not(None),
    ~StoredMatch.voided,
)
_IS_DECISIVE = FIRST.place != SECOND.place
WINS = _OWN_RESULTS.where(StoredSeat.place == 1, _IS_DECISIVE)
_MEETINGS = (
    _OWN_RESULTS.where(StoredMatch.game == bindparam("game"))
    .where((FIRST.account_id == bindparam("other")) | (SECOND.account_id == bindparam("other")))
    .with_only_columns(
        func.count().filter(StoredSeat.place == 1, _IS_DECISIVE),
        func.count().filter(StoredSeat.place == 2),
        func.count().filter(~_IS_DECISIVE),
    )
)


def head_to_head(tx: Transaction, account_id: int, other_id: int, game: str) -> tuple[int, ...]:
    """Counts the duels that one player has won, lost and drawn against another, rated or not."""
    return tuple(tx.row(_MEETINGS, account=account_id, other=other_id, game=game))
