"""What matches hold on one player. The cards of their own games are exported with those games."""

from typing import Any

from carddoor.domain.admin.personal_data import Holding, rows_of
from carddoor.domain.transaction import Transaction
from carddoor.features.matches.advancing import WHOLE_MATCHES, seated
from carddoor.features.matches.match import Match
from carddoor.store.schema import StoredMatch, StoredRating, StoredSeat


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


OF_MATCHES = (
    Holding("matches", (StoredMatch, StoredSeat), _matches),
    rows_of("ratings", StoredRating.account_id, "game points played won played_at"),
)
