"""What a player is told of their duels on arriving."""

from collections.abc import Iterator
from datetime import datetime

from carddoor.domain.transaction import Transaction
from carddoor.features.company.news import MOST_NAMED
from carddoor.features.matches.duels import lists
from carddoor.plaintext import plural


def since(tx: Transaction, account_id: int, last_call: datetime | None) -> Iterator[str]:
    duels = lists.news(tx, account_id, last_call)
    duels = [each for each in duels if tx.settings.duels.enabled or each.started_at]
    yield from (each.headline(each.seat_of(account_id) or 0) for each in duels[:MOST_NAMED])
    if more := len(duels[MOST_NAMED:]):
        yield f"There is news of {plural(more, 'more duel')}: U lists them."
    elif any(each.is_open for each in duels):
        yield "U at the menu opens your duels."
