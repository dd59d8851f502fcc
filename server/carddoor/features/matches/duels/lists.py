"""Finding duels: a player's, those on offer, and those being played."""

from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, case, select, true

from carddoor.domain.accounts import measures
from carddoor.domain.scores import summaries
from carddoor.domain.scores.summaries import Span, Summary, Sums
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
_SEATED = DUELS.join(StoredSeat, StoredSeat.match_id == StoredMatch.id)
_GUESTS = DUELS.where(FIRST.guest_call == bindparam("who"), FIRST.points.is_(None))
_NEWS = DUELS.with_only_columns(StoredMatch.id).where(
    seated(bindparam("who")),
    SECOND.house.is_(None),
    _UNCLOSED | (StoredMatch.closed_at > bindparam("since")),  # Nothing is later than NULL.
)


def _where(tx: Transaction, *where: Any) -> list[Duel]:
    return list(Duel.matching(tx, DUELS.where(*where)))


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
        FIRST.account_id.not_in(select(Account.id).where(measures.holding("locked", tx.now))),
        FIRST.account_id.not_in(ignored_by(tx, account_id)),
        (SECOND.account_id == account_id) | SECOND.account_id.is_(None),
        StoredMatch.game.in_([game.key for game in tx.settings.games]),
        *where,
    )
    wanted = (d for d in found if account_id not in ignored_by(tx, d.seats[CHALLENGER].account_id))
    return sorted(wanted, key=lambda duel: duel.seats[OPPONENT].account_id is None)


def to_watch(tx: Transaction, account_id: int | None = None) -> list[Duel]:
    """Lists the latest live duels under way, or one player's, if their players are willing."""
    live = DUELS.where(
        _UNCLOSED & IS_LIVE & IS_TAKEN_UP,
        seated(account_id, is_open=True) if account_id else true(),
        FIRST.account_id.is_not(None),  # a guest's wish is not stored
        FIRST.account_id.not_in(_SHY),
        SECOND.account_id.is_(None) | SECOND.account_id.not_in(_SHY),
    )
    found = Duel.read(tx, live.order_by(StoredMatch.id.desc()).limit(MOST_LISTED))
    return [duel for duel in reversed(found) if duel.state is State.PLAYING]


def latest(tx: Transaction, account_id: int) -> list[Duel]:
    """Lists a player's duels, newest first, without the live offers that came to nothing."""
    is_heard = FIRST.account_id.not_in(ignored_by(tx, account_id))
    own = _SEATED.where(StoredSeat.account_id == account_id, IS_TAKEN_UP | (~IS_LIVE & is_heard))
    found = Duel.read(tx, own.order_by(StoredSeat.match_id.desc()).limit(MOST_LISTED))
    return list({duel.id: duel for duel in found}.values())  # A link can give them both seats.


def news(tx: Transaction, account_id: int, since: datetime | None) -> list[Duel]:
    """Lists the duels that wait for a player, and those that have ended since that moment."""
    found = Duel.with_ids(tx, tx.values(_NEWS, who=account_id, since=since))
    ignored = ignored_by(tx, account_id)
    heard = (duel for duel in found if not any(seat.account_id in ignored for seat in duel.seats))
    return [duel for duel in heard if _is_news(duel, duel.seat_of(account_id), since)]


def _is_news(duel: Duel, seat: int | None, since: datetime | None) -> bool:
    if duel.closed_at is None:
        return duel.awaits(seat) or (duel.state is State.WAITING and seat == OPPONENT)
    if not duel.started_at and (duel.live or seat != CHALLENGER):
        return False
    return since is not None and duel.closed_at > since


_OWN_RESULTS = _SEATED.where(summaries.SEATS, StoredSeat.place.is_not(None), ~StoredMatch.voided)
_IS_DECISIVE = FIRST.place != SECOND.place
WINS = _OWN_RESULTS.where(StoredSeat.place == 1, _IS_DECISIVE)
_MEETINGS = _OWN_RESULTS.with_only_columns(
    StoredMatch.game,
    case((StoredSeat.number == FIRST.number, SECOND.account_id), else_=FIRST.account_id),
    case((_IS_DECISIVE, StoredSeat.place - 1), else_=2),  # This is 0 if won, 1 if lost, 2 if drawn.
)


@Summary
def _meetings(tx: Transaction, span: Span, sums: Sums) -> None:
    for game, other_id, result in tx.rows(_MEETINGS, **span):
        sums.setdefault(f"{game} {other_id}", [0, 0, 0])[result] += 1


def head_to_head(tx: Transaction, account_id: int, other_id: int, game: str) -> tuple[int, ...]:
    """Counts the duels that one player has won, lost and drawn against another, rated or not."""
    return tuple(_meetings.of_player(tx, account_id).get(f"{game} {other_id}", (0, 0, 0)))
