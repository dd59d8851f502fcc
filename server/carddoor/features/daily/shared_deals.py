"""This module finds accounts that played one daily deal from one address, as a scout would."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import select

from carddoor.domain.accounts import addresses
from carddoor.domain.transaction import Transaction
from carddoor.store.schema import Account, Call, Mode, StoredGame


class SharedAttempt(NamedTuple):
    user: str
    game_id: int
    points: int
    voided: bool
    started_at: datetime


class Group(NamedTuple):
    day: date
    game: str
    address: str  # For IPv6 it is a /64.
    attempts: list[SharedAttempt]  # They are in the order dealt.


_ATTEMPTS = (
    select(StoredGame.day, StoredGame.game, Call.address)
    .add_columns(Account.handle, StoredGame.id, StoredGame.score, StoredGame.voided)
    .add_columns(StoredGame.started_at)
    .join_from(StoredGame, Call, Call.id == StoredGame.dealt_in)
    .join(Account, Account.id == StoredGame.account_id)
    # All the callers of a BBS come from the BBS's own address.
    .where(StoredGame.mode == Mode.DAILY.value, Call.address.is_not(None), Call.board.is_(None))
    .order_by(StoredGame.day, StoredGame.game, StoredGame.id)
)


def groups(tx: Transaction, game: str | None = None, since: date | None = None) -> Iterator[Group]:
    """Yields the groups, oldest first. Read them within the transaction."""
    query: Any = _ATTEMPTS.where(StoredGame.day >= (since or date.min))
    rows = tx.stream(query.where(StoredGame.game == game) if game else query)
    for (day, key), of_deal in groupby(rows, lambda row: (row.day, row.game)):
        by_source = defaultdict(list)
        for row in of_deal:
            by_source[addresses.source(row.address)].append(SharedAttempt(*row[3:]))
        for source, attempts in by_source.items():
            if len({attempt.user for attempt in attempts}) > 1:  # Linking can leave one with two.
                yield Group(day, key, source, attempts)
