"""A player's tables, their record at each shared game, and their badges."""

from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import bindparam

from carddoor.domain.scores import summaries
from carddoor.domain.scores.summaries import Span, Summary, Sums
from carddoor.domain.transaction import Transaction
from carddoor.features.badges.card import AtGame, CardFigure
from carddoor.features.badges.catalog import ListedBadge, key_of
from carddoor.features.badges.earned import BadgeSource, Earned
from carddoor.features.matches.match import State
from carddoor.features.matches.stored import MATCHES
from carddoor.features.tables.table import SharedTable
from carddoor.features.talk.ignoring import ignored_by
from carddoor.games.catalog import TABLE_GAMES
from carddoor.store.schema import StoredMatch, StoredSeat

MOST_LISTED = 50
_ON_THE_CARD = 10

_TABLES = MATCHES.where(StoredMatch.kind == SharedTable.kind)
_OWN = _TABLES.join(StoredSeat).where(StoredSeat.account_id == bindparam("account"))
_OPEN = _OWN.where(StoredSeat.points.is_(None), StoredSeat.exit.is_(None)).order_by(StoredMatch.id)
_PAST = _OWN.where(StoredMatch.outcome == State.FINISHED.value, ~StoredMatch.voided).order_by(
    StoredSeat.match_id.desc()
)
_IN_SPAN = (
    _TABLES.join(StoredSeat)
    .with_only_columns(StoredMatch.id, StoredMatch.game, StoredMatch.outcome, StoredMatch.closed_at)
    .add_columns(StoredMatch.options["house"].as_string().label("level"))
    .add_columns(StoredMatch.disposable, StoredMatch.voided)
    .add_columns(StoredSeat.house, StoredSeat.place, StoredSeat.points, StoredSeat.badges)
    .where(summaries.SEATS)
    .order_by(StoredSeat.match_id)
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


@Summary
def _by_game(tx: Transaction, span: Span, sums: Sums) -> None:
    """Keeps the last level of the house, the count of each place, the latest results and badges."""
    for row in tx.rows(_IN_SPAN, **span):
        own = sums.setdefault(row.game, {"places": {}, "latest": [], "badges": {}})
        if not row.disposable:
            own["level"] = row.level
        if row.voided:
            continue
        for key, at in (row.badges or {}).items():
            own["badges"][key] = min([at, row.id], own["badges"].get(key, [at, row.id]))
        if row.outcome == State.FINISHED and not (row.disposable or row.house):
            own["places"][str(row.place)] = own["places"].get(str(row.place), 0) + 1
            result = [row.closed_at.isoformat(), row.place, row.points]
            own["latest"] = [result, *own["latest"]][:_ON_THE_CARD]


def last_level(tx: Transaction, account_id: int | None, key: str) -> str | None:
    return _by_game.of_player(tx, account_id).get(key, {}).get("level") if account_id else None


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def records(tx: Transaction, account_id: int) -> Iterator[AtGame]:
    """Gives a player's card its part for each shared game."""
    by_game = _by_game.of_player(tx, account_id)
    for game in tx.settings.tables:
        own = by_game.get(game.key, {"places": {}, "latest": []})
        played = sum(own["places"].values())
        figures = [CardFigure(0, "Games", f"{played:,}", shows_play=bool(played))]
        for place in range(1, game.seats + 1):
            times = f"{own['places'].get(str(place), 0):,}"
            figures += [CardFigure(place, f"{ordinal(place)} place", times, stands_out=place == 1)]
        latest = [
            (
                f"{tx.day_of(datetime.fromisoformat(at)):%d %b}".lstrip("0"),
                f"{ordinal(place)}, with {points}",
            )
            for at, place, points in own["latest"]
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
    return [
        Earned(_LISTED_BADGES[game, key], datetime.fromisoformat(at), match_id=match_id)
        for game, own in _by_game.of_player(tx, account_id).items()
        for key, (at, match_id) in own["badges"].items()
        if (game, key) in _LISTED_BADGES
    ]


BADGES = BadgeSource(tuple(_LISTED_BADGES.values()), earned)
