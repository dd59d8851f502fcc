"""Lists the callers who are on, in all processes."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Integer, bindparam, func, select

from carddoor.domain.accounts import handles
from carddoor.domain.accounts.preferences import Preferences
from carddoor.domain.presence.nodes import Origin, of_the_living
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.store.schema import Account, Call, Node

_UNLESS_CHOSEN = Preferences()


@dataclass(frozen=True)
class OnNode:
    node: int
    user: str
    doing: str
    call_id: int
    account_id: int | None
    origin: Origin
    since: datetime
    at_table: bool
    watchable: bool
    game_id: int | None = None

    def public(self) -> dict[str, Any]:
        """Gives what anybody may know of the caller, as `who --json` prints it."""
        where = {"board": self.origin.board, "bbs_node": self.origin.bbs_node}
        return {"node": self.node, "user": self.user, "doing": self.doing, **where}


_WHO = (
    select(Node.process_id, Node.number, Node.doing, Node.game_id, Account.handle)
    .add_columns(Account.preferences["watchable"].as_boolean())
    .add_columns(Call.id, Call.account_id, Call.started_at)
    .add_columns(Call.via, Call.address, Call.board, Call.bbs_node)
    .join_from(Node, Call)
    .outerjoin(Account)
    .order_by(Node.number)
)
_ON_CALL = _WHO.where(Node.call_id == bindparam("call"))


def _caller(row: Any) -> OnNode:
    _, node, doing, game_id, handle, watchable, call_id, account_id, since, *origin = row
    return OnNode(
        node=node,
        user=handle or handles.GUEST,
        doing=doing,
        call_id=call_id,
        account_id=account_id,
        origin=Origin(*origin),
        since=since,
        at_table=game_id is not None,
        watchable=_UNLESS_CHOSEN.watchable if watchable is None else watchable,
        game_id=game_id,
    )


def who(tx: Transaction, *where: Any) -> list[OnNode]:
    """Lists those who are on, or only those whose call and account meet these conditions."""
    query = _WHO.where(*where) if where else _WHO
    return [_caller(row) for row in of_the_living(tx, tx.rows(query))]


_A_FEW = (
    _WHO.order_by(None)
    .order_by(Call.account_id.is_(None), Node.game_id.is_(None), Node.number)
    .limit(bindparam("limit", type_=Integer))
)


def a_few(tx: Transaction, limit: int) -> list[OnNode]:
    """Lists some of those who are on, with players before guests, and those at a table first."""
    return [_caller(row) for row in of_the_living(tx, tx.rows(_A_FEW, limit=limit))]


_BY_WAY_IN = (
    select(Node.process_id, Call.via, func.count().label("callers"))
    .join_from(Node, Call)
    .group_by(Node.process_id, Call.via)
)


def count_by_way_in(tx: Transaction) -> Counter[str]:
    counts = Counter[str]()
    for row in of_the_living(tx, tx.rows(_BY_WAY_IN)):
        counts[row.via] += row.callers
    return counts


def on_call(tx: Transaction, call_id: int) -> OnNode | None:
    rows = of_the_living(tx, tx.rows(_ON_CALL, call=call_id))
    return _caller(rows[0]) if rows else None


def on_node(tx: Transaction, node: int) -> OnNode:
    for caller in who(tx):
        if caller.node == node:
            return caller
    raise Refusal(f"Nobody is on node {node}.")
