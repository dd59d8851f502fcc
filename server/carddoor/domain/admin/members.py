"""The accounts as a sysop sees them."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import exists, func, select

from carddoor.domain.accounts import addresses, handles
from carddoor.domain.presence import nodes
from carddoor.domain.scores import seasons
from carddoor.domain.transaction import Transaction
from carddoor.games.catalog import GAMES
from carddoor.plaintext import printable
from carddoor.store.database import Query
from carddoor.store.schema import Account, Call, DoorIdentity, PublicKey, SeasonTotal


@dataclass(frozen=True)
class Member:
    user: str
    locked: bool
    ranked: bool
    joined: datetime
    last_call: datetime | None
    calls: int
    ways_in: list[str]  # of "password", "key" and "bbs"
    points: dict[str, int]  # this season, by game
    nodes: list[int]


# Names from A to Z; otherwise the latest or the most first.
ORDERS: dict[str, Callable[[Member], Any]] = {
    "name": lambda member: handles.key(member.user),
    "joined": lambda member: -member.joined.timestamp(),
    "last-call": lambda member: -member.last_call.timestamp() if member.last_call else 0,
    "calls": lambda member: -member.calls,
    "points": lambda member: -sum(member.points.values()),
}

_ITS_CALLS = Call.account_id == Account.id
_MEMBERS: Query = select(
    Account,
    select(func.max(Call.started_at)).where(_ITS_CALLS).scalar_subquery().label("last_call"),
    select(func.count()).where(_ITS_CALLS).scalar_subquery().label("calls"),
    Account.password_hash.is_not(None).label("password"),
    exists().where(PublicKey.account_id == Account.id).label("key"),
    exists().where(DoorIdentity.account_id == Account.id).label("bbs"),
).order_by(Account.handle_key)


def _holding(text: str) -> Any:
    return Account.handle_key.contains(handles.key(printable(text)), autoescape=True)


def members(tx: Transaction, search: str = "", order: str = "name") -> list[Member]:
    """Those whose handle holds `search`, in any letter case."""
    return sorted(_members(tx, _holding(search)), key=ORDERS[order])


def member(tx: Transaction, account_id: int) -> Member:
    [found] = _members(tx, Account.id == account_id)
    return found


def _members(tx: Transaction, which: Any) -> list[Member]:
    points = {game: _points(tx, game, which) for game in GAMES}
    on_nodes = defaultdict(list)
    for caller in nodes.who(tx):
        on_nodes[caller.account_id].append(caller.node)
    return [
        Member(
            user=row.handle,
            locked=row.locked,
            ranked=row.ranked,
            joined=row.created_at,
            last_call=row.last_call,
            calls=row.calls,
            ways_in=[way for way in ("password", "key", "bbs") if getattr(row, way)],
            points={game: max(0, points[game].get(row.id, 0)) for game in GAMES},
            nodes=on_nodes[row.id],
        )
        for row in tx.rows(_MEMBERS.where(which))
    ]


def _points(tx: Transaction, game: str, which: Any) -> dict[int, int]:
    if not (season := seasons.current(tx, game)):
        return {}
    query = select(Account.id, SeasonTotal.points).join(SeasonTotal).where(which)
    rows = tx.rows(query.where(SeasonTotal.season_id == season.id))
    return {row[0]: row[1] for row in rows}


def handles_starting(tx: Transaction, start: str) -> list[str]:
    query = select(Account.handle).order_by(Account.handle_key)
    starts = Account.handle_key.startswith(handles.key(printable(start)), autoescape=True)
    return tx.values(query.where(starts))


def neighbours(tx: Transaction, account_id: int) -> dict[str, list[str]]:
    """Other accounts that have called from where this one has, by address or IPv6 /64."""
    address = Call.address
    own = select(address).where(Call.account_id == account_id, address.is_not(None))
    sources = {addresses.source(each) for (each,) in tx.rows(own.distinct())}
    near: Any = address.in_(own)
    if any(":" in source for source in sources):  # a /64 has too many spellings for SQL to match
        near |= address.contains(":")
    others = select(address, Account.handle).join(Account).distinct()
    found = defaultdict(set)
    for each, handle in tx.rows(others.where(near, Account.id != account_id)):
        if (source := addresses.source(each)) in sources:
            found[source].add(handle)
    return {source: sorted(found[source], key=handles.key) for source in sorted(found)}
