"""This module finds accounts that played one deal of a contest from one address."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby

from carddoor.domain.transaction import Transaction
from carddoor.features.daily.shared_deals import Group, attempts, by_address
from carddoor.store.schema import Mode, StoredGame, StoredMatch


def groups(tx: Transaction, game: str | None = None, since: date | None = None) -> Iterator[Group]:
    """Yields the groups by contest and deal. Read them within the transaction."""
    query = attempts(Mode.CONTEST, game, since).join(
        StoredMatch, StoredMatch.id == StoredGame.match_id
    )
    deal = (StoredMatch.room_id, StoredGame.match_deal)
    rows = tx.stream(query.add_columns(*deal).order_by(*deal, StoredGame.id))
    for (contest_id, number), of_deal in groupby(rows, lambda row: (row.room_id, row.match_deal)):
        for group in by_address(of_deal):
            yield group._replace(contest=contest_id, deal=number + 1)
