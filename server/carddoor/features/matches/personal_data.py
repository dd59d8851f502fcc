"""What matches hold on one player. The cards of their own games are exported with those games."""

from typing import Any

from sqlalchemy import exists, select
from sqlalchemy.orm import aliased

from carddoor.domain.admin.holdings import Holding, rows_of
from carddoor.domain.transaction import Transaction
from carddoor.features.matches.advancing import WHOLE_MATCHES, seated
from carddoor.features.matches.duels.rating_book import IS_DRAFT
from carddoor.features.matches.match import Match
from carddoor.store.schema import StoredHand, StoredMatch, StoredRating, StoredSeat


def _matches(tx: Transaction, account_id: int) -> list[dict[str, Any]]:
    """Gives the seats' results only once a match is over, since until then some are secret."""
    return [
        match.public()
        | {"made_at": match.made_at, "closed_at": match.closed_at}
        | (
            {"seats": [{"user": s.user, "house": s.house} for s in match.seats]}
            if match.is_open
            else {}
        )
        for match in Match.matching(tx, WHOLE_MATCHES.where(seated(account_id)))
    ]


def _hands(tx: Transaction, account_id: int) -> list[dict[str, Any]]:
    """Leaves out the last hand of a table that is still open, since that one is in play."""
    later = aliased(StoredHand)
    is_past = exists().where(
        later.match_id == StoredHand.match_id, later.number > StoredHand.number
    )
    shown = (
        StoredHand.match_id,
        StoredHand.number,
        StoredHand.cards,
        StoredHand.moves,
        StoredHand.points,
    )
    hands = (
        select(*shown)
        .join(StoredMatch)
        .where(seated(account_id), is_past | StoredMatch.outcome.is_not(None))
    )
    return [row._asdict() for row in tx.rows(hands.order_by(*shown[:2]))]


OF_MATCHES = (
    Holding("hands", (StoredHand,), _hands),
    Holding("matches", (StoredMatch, StoredSeat), _matches),
    rows_of("ratings", StoredRating.account_id, "game points played won played_at", ~IS_DRAFT),
)
