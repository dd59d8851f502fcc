"""This module finds accounts that played one daily deal from one address, as a scout would."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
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
    contest: int | None = None  # This and the next are for a contest's deal, counted from 1.
    deal: int | None = None


_ATTEMPTS = (
    select(StoredGame.day, StoredGame.game, Call.address)
    .add_columns(Account.handle, StoredGame.id, StoredGame.score, StoredGame.voided)
    .add_columns(StoredGame.started_at)
    .join_from(StoredGame, Call, Call.id == StoredGame.dealt_in)
    .join(Account, Account.id == StoredGame.account_id)
    # All the callers of a BBS come from the BBS's own address.
    .where(Call.address.is_not(None), Call.board.is_(None))
)


def attempts(mode: Mode, game: str | None, since: date | None) -> Any:
    query = _ATTEMPTS.where(StoredGame.mode == mode.value, StoredGame.day >= (since or date.min))
    return query.where(StoredGame.game == game) if game else query


def by_address(of_one_deal: Iterable[Any]) -> Iterator[Group]:
    by_source = defaultdict(list)
    for row in of_one_deal:
        by_source[addresses.source(row.address)].append(row)
    for source, rows in by_source.items():
        if len({row.handle for row in rows}) > 1:  # Linking can leave one with two.
            yield Group(rows[0].day, rows[0].game, source, [SharedAttempt(*it[3:8]) for it in rows])


def groups(tx: Transaction, game: str | None = None, since: date | None = None) -> Iterator[Group]:
    """Yields the groups, oldest first. Read them within the transaction."""
    order = StoredGame.day, StoredGame.game, StoredGame.id
    rows = tx.stream(attempts(Mode.DAILY, game, since).order_by(*order))
    for _, of_deal in groupby(rows, lambda row: (row.day, row.game)):
        yield from by_address(of_deal)
