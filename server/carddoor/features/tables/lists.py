"""A player's tables, their record at each shared game, and their badges."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import bindparam, func

from carddoor.domain.transaction import Transaction
from carddoor.features.badges.card import AtGame, CardFigure
from carddoor.features.badges.catalog import ListedBadge, key_of
from carddoor.features.badges.earned import BadgeSource, Earned
from carddoor.features.matches.match import MATCHES, State
from carddoor.features.tables.table import SharedTable
from carddoor.features.talk.ignoring import ignored_by
from carddoor.games.catalog import TABLE_GAMES
from carddoor.store.schema import StoredMatch, StoredSeat

MOST_LISTED = 50
_ON_THE_CARD = 10

_TABLES = MATCHES.where(StoredMatch.kind == SharedTable.kind)
_OWN = _TABLES.join(StoredSeat).where(StoredSeat.account_id == bindparam("account"))
_OPEN = _OWN.where(StoredSeat.points.is_(None), StoredSeat.exit.is_(None)).order_by(StoredMatch.id)
_LATEST = _OWN.order_by(StoredMatch.id.desc())
_LAST_OPTIONS = (
    _LATEST.with_only_columns(StoredMatch.options)
    .where(StoredMatch.game == bindparam("key"), ~StoredMatch.disposable)
    .limit(1)
)
_PAST = _LATEST.where(StoredMatch.outcome == State.FINISHED.value, ~StoredMatch.voided)
_COUNTED = _PAST.where(~StoredMatch.disposable, StoredSeat.house.is_(None))
_AT_GAME = _COUNTED.where(StoredMatch.game == bindparam("key"))
_PLACES = (
    _AT_GAME.with_only_columns(StoredSeat.place, func.count())
    .order_by(None)
    .group_by(StoredSeat.place)
)
_RESULTS = _AT_GAME.with_only_columns(
    StoredMatch.closed_at, StoredSeat.place, StoredSeat.points
).limit(_ON_THE_CARD)
_BADGES = _OWN.with_only_columns(StoredMatch.id, StoredMatch.game, StoredSeat.badges).where(
    StoredSeat.badges.is_not(None), ~StoredMatch.voided
)
_LISTED = _TABLES.where(StoredMatch.outcome.is_(None), StoredMatch.listed)
_WITH_CALL = _TABLES.join(StoredSeat).where(
    StoredMatch.outcome.is_(None),
    StoredMatch.started_at.is_not(None),
    StoredSeat.held_by == bindparam("call"),
    StoredSeat.left_at.is_(None),
)


def in_play(tx: Transaction, account_id: int | None) -> list[SharedTable]:
    """Lists the tables at which a seat is kept for a player, with those that await them first."""
    tables = SharedTable.read(tx, _OPEN, account=account_id) if account_id else []
    kept = [
        table for table in tables if table.is_open and table.seat_of(account_id) in table.present
    ]
    return sorted(kept, key=lambda table: not is_turn_of(table, account_id))


def is_turn_of(table: SharedTable, account_id: int | None) -> bool:
    return table.is_slow and table.seat_of(account_id) in table.awaited


def past(tx: Transaction, account_id: int | None) -> list[SharedTable]:
    return SharedTable.read(tx, _PAST.limit(MOST_LISTED), account=account_id) if account_id else []


def open_to_all(tx: Transaction, account_id: int | None) -> list[SharedTable]:
    """Lists the open tables, except those run by somebody whom this player ignores."""
    tables = SharedTable.read(tx, _LISTED.order_by(StoredMatch.id.desc()).limit(MOST_LISTED))
    ignored = ignored_by(tx, account_id)
    return [
        table
        for table in tables
        if table.is_open and table.host is not None
        if table.seats[table.host].account_id not in ignored
    ]


def of_call(tx: Transaction, call_id: int) -> SharedTable | None:
    return next(iter(SharedTable.read(tx, _WITH_CALL, call=call_id)), None)


def last_level(tx: Transaction, account_id: int | None, key: str) -> str | None:
    options = tx.value(_LAST_OPTIONS, account=account_id, key=key) if account_id else None
    return options["house"] if options else None


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def records(tx: Transaction, account_id: int) -> Iterator[AtGame]:
    """Gives a player's card its part for each shared game."""
    for game in tx.settings.tables:
        places = Counter(dict(map(tuple, tx.rows(_PLACES, account=account_id, key=game.key))))
        figures = [CardFigure(0, "Games", f"{places.total():,}", shows_play=bool(places))]
        figures += (
            CardFigure(
                place, f"{ordinal(place)} place", f"{places[place]:,}", stands_out=place == 1
            )
            for place in range(1, game.seats + 1)
        )
        latest = [
            (f"{tx.day_of(at):%d %b}".lstrip("0"), f"{ordinal(place)}, with {points}")
            for at, place, points in tx.rows(_RESULTS, account=account_id, key=game.key)
        ]
        yield AtGame(game, figures, [], latest)


_LISTED_BADGES = {
    (game.key, badge.key): ListedBadge(
        key_of(game.key, badge.key), badge.title, badge.about, game.key
    )
    for game in TABLE_GAMES.values()
    for badge in game.badges
}


def earned(tx: Transaction, account_id: int) -> list[Earned]:
    found = (
        Earned(_LISTED_BADGES[row.game, key], datetime.fromisoformat(at), match_id=row.id)
        for row in tx.rows(_BADGES, account=account_id)
        for key, at in (row.badges or {}).items()
        if (row.game, key) in _LISTED_BADGES
    )
    latest_first = sorted(found, key=lambda each: each.at, reverse=True)
    return list({each.badge: each for each in latest_first}.values())


BADGES = BadgeSource(tuple(_LISTED_BADGES.values()), earned)
