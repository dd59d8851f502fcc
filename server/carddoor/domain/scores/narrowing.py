"""Narrows the score tables to one member board's players.

Every table's query holds `includes`, which is true of everybody except in `to`'s transaction. So
a narrowed table has its own ranks, leaders and champions, and no query is written twice.
"""

from collections.abc import Generator
from typing import Any

from sqlalchemy import ColumnElement, Integer, bindparam, func, select

from carddoor.domain.accounts.boards import Board
from carddoor.domain.transaction import Transaction
from carddoor.store.database import Query
from carddoor.store.schema import DoorIdentity

# A player whom the sysop has linked to two boards' callers belongs to the newer board.
HOMES = (
    select(DoorIdentity.account_id, func.max(DoorIdentity.member_id).label("member_id"))
    .where(DoorIdentity.member_id.is_not(None))
    .group_by(DoorIdentity.account_id)
    .subquery("home")
)

_MEMBER = bindparam("member", 0, type_=Integer)
_ITS_PLAYERS = select(HOMES.c.account_id).where(HOMES.c.member_id == _MEMBER).correlate(None)


def includes(account_id: Any) -> ColumnElement[bool]:
    is_among: ColumnElement[bool] = account_id.in_(_ITS_PLAYERS)
    return (_MEMBER == 0) | is_among


class _Narrowed(Transaction):
    """This wraps a transaction, and adds the member board's id to every query that it reads."""

    def __init__(self, tx: Transaction, member_id: int) -> None:
        super().__init__(tx.database, tx.connection, tx.settings, tx.now, tx.shuffle)
        self._member_id = member_id

    def rows(self, query: Query, /, **values: Any) -> list[Any]:
        return super().rows(query, member=self._member_id, **values)

    def row(self, query: Query, /, **values: Any) -> Any:
        return super().row(query, member=self._member_id, **values)

    def stream(self, query: Query, /, **values: Any) -> Generator[Any]:
        return super().stream(query, member=self._member_id, **values)


def to(tx: Transaction, board: Board | None) -> Transaction:
    return _Narrowed(tx, board.id) if board else tx
