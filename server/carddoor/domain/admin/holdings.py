"""A feature that stores anything about a player describes it all here, in one answer."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import select

from carddoor.domain.transaction import Transaction
from carddoor.hooks import BoardHook


class Holding(NamedTuple):
    """This is one key of the export. It holds no secret, sealed card or other player's data."""

    name: str
    tables: tuple[type, ...]  # A test fails if a table about players is in no holding.
    read: Callable[[Transaction, int], Any]  # It is given the account's id.


class PlayerData(NamedTuple):
    exported: Sequence[Holding] = ()
    # Each is a noun for the sysop, and gives the condition that selects an account's rows of it.
    counted: Sequence[tuple[str, Callable[[int], Any]]] = ()
    # Linking deletes the first of two accounts. These columns are then pointed at the second, and
    # the functions, which are given both ids, move whatever needs more than that.
    owner_columns: Sequence[Any] = ()
    on_link: Sequence[Callable[[Transaction, int, int], None]] = ()
    # Each gives the reason, if there is one, why a player cannot delete their own account just yet.
    why_not_retire: Sequence[Callable[[Transaction, int], str | None]] = ()
    # These run first when a player deletes their own account, so that others lose nothing by it.
    on_retiring: Sequence[Callable[[Transaction, int], None]] = ()
    on_removal: Sequence[Callable[[Transaction, int], object]] = ()  # These precede any deletion.


PLAYER_DATA = BoardHook[PlayerData]()


def rows_of(name: str, owner: Any, columns: str, *where: Any) -> Holding:
    """Makes a holding of the named columns, from the rows whose `owner` column is the player."""
    table = owner.class_
    query = select(*(getattr(table, column) for column in columns.split())).where(*where)
    query = query.order_by(*table.__table__.primary_key)

    def read(tx: Transaction, account_id: int) -> list[dict[str, Any]]:
        return [row._asdict() for row in tx.rows(query.where(owner == account_id))]

    return Holding(name, (table,), read)
