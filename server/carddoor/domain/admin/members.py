"""Lists the accounts as a sysop sees them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

from sqlalchemy import exists, func, literal, select

from carddoor.domain.accounts import addresses, handles, measures
from carddoor.domain.play import seasons
from carddoor.domain.presence import roster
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
    muted: bool
    moderator: bool
    joined: datetime
    last_call: datetime | None
    calls: int
    ways_in: list[str]  # of "password", "key" and "bbs"
    points: dict[str, int]  # this season, by game
    nodes: list[int]


_ITS_CALLS = Call.account_id == Account.id
_MEMBERS: Query = select(
    Account,
    select(func.max(Call.started_at)).where(_ITS_CALLS).scalar_subquery().label("last_call"),
    select(func.count()).where(_ITS_CALLS).scalar_subquery().label("calls"),
    Account.password_hash.is_not(None).label("password"),
    exists().where(PublicKey.account_id == Account.id).label("key"),
    exists().where(DoorIdentity.account_id == Account.id).label("bbs"),
)
ORDERS = ("name", "joined", "last-call", "calls", "points")


def _holding(text: str) -> Any:
    return Account.handle_key.contains(handles.key(printable(text)), autoescape=True)


def members(tx: Transaction, search: str = "", order: str = "name") -> Iterator[Member]:
    """Yields those whose handle holds `search` in any case. Read them within the transaction."""
    return _members(tx, _holding(search), order)


def member(tx: Transaction, account_id: int) -> Member:
    [found] = _members(tx, Account.id == account_id, "name")
    return found


def _members(tx: Transaction, which: Any, order: str) -> Iterator[Member]:
    on_nodes = defaultdict(list)
    for caller in roster.who(tx, which):
        on_nodes[caller.account_id].append(caller.node)
    points = [_points(tx, game) for game in GAMES]
    query = _MEMBERS.add_columns(*points).where(which)
    if order != "name":  # the latest or the most first
        column = _MEMBERS.selected_columns
        most = {"joined": Account.created_at, "last-call": column.last_call, "calls": column.calls}
        query = query.order_by(most.get(order, sum(points, literal(0))).desc().nulls_last())
    for row in tx.stream(query.order_by(Account.handle_key)):
        yield Member(
            user=row.handle,
            locked=measures.holds(tx, row, "locked"),
            ranked=row.ranked,
            muted=measures.holds(tx, row, "muted"),
            moderator=row.moderator,
            joined=row.created_at,
            last_call=row.last_call,
            calls=row.calls,
            ways_in=[way for way in ("password", "key", "bbs") if getattr(row, way)],
            points=dict(zip(GAMES, row[len(row) - len(points) :], strict=True)),
            nodes=on_nodes.get(row.id, []),
        )


def _points(tx: Transaction, game: str) -> Any:
    season = seasons.current(tx, game)
    theirs = (SeasonTotal.account_id == Account.id, SeasonTotal.season_id == (season and season.id))
    points = select(SeasonTotal.points).where(*theirs, SeasonTotal.points > 0)
    return func.coalesce(points.scalar_subquery(), 0)


def handles_starting(tx: Transaction, start: str) -> list[str]:
    query = select(Account.handle).order_by(Account.handle_key)
    starts = Account.handle_key.startswith(handles.key(printable(start)), autoescape=True)
    return tx.values(query.where(starts))


def neighbours(tx: Transaction, account_id: int) -> dict[str, list[str]]:
    """Lists the other accounts that have called from this one's addresses, or IPv6 /64s."""
    # A member board's callers all have its address, which says nothing of them.
    address, direct = Call.address, Call.via != "rlogin"
    own = select(address).where(Call.account_id == account_id, address.is_not(None), direct)
    sources = {addresses.source(each) for (each,) in tx.rows(own.distinct())}
    near: Any = address.in_(own)
    if any(":" in source for source in sources):  # a /64 has too many spellings for SQL to match
        near |= address.contains(":")
    others = select(address, Account.handle).join(Account).distinct()
    found, source_of = defaultdict(set), cache(addresses.source)
    for each, handle in tx.rows(others.where(near, direct, Account.id != account_id)):
        if (source := source_of(each)) in sources:
            found[source].add(handle)
    return {source: sorted(found[source], key=handles.key) for source in sorted(found)}
