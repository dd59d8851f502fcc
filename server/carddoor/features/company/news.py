"""Finds what has happened since a player's last call, and who has called."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from carddoor.domain.accounts import accounts
from carddoor.domain.play import seasons
from carddoor.domain.scores.standings import UNRANKED
from carddoor.domain.transaction import Transaction
from carddoor.features.talk.ignoring import ignored_by
from carddoor.hooks import CallHook
from carddoor.plaintext import plural
from carddoor.sdk import AnySpec, series
from carddoor.store.schema import Account, Call, Mode, SeasonTotal, StoredGame

MOST_NAMED = 3  # No more people or matches than this are named in one kind of news.
NEAREST = 50  # So many of the players above are looked at, to see who has passed.


class NewsSource(NamedTuple):
    place: int  # News is told in this order. Who has passed the player comes at 50.
    # It is given the account's id and the end of their last call, and gives whole sentences.
    items: Callable[[Transaction, int, datetime | None], Iterable[str]]


NEWS = CallHook[NewsSource]()

_LAST_ENDED = select(func.max(Call.ended_at)).where(Call.account_id == bindparam("account"))


def last_heard(tx: Transaction, account_id: int) -> datetime | None:
    """Give the end of their last call, leaving out any calls that showed no news."""
    if (player := accounts.get(tx, account_id)) and player.preferences.news_owed_since:
        return datetime.fromisoformat(player.preferences.news_owed_since)
    ended: datetime | None = tx.value(_LAST_ENDED, account=account_id)
    return ended


def put_off(tx: Transaction, account_id: int) -> None:
    """Keep their news for a later call, since this one is not showing it."""
    if heard := last_heard(tx, account_id):
        accounts.set_preferences(tx, account_id, {"news_owed_since": heard.isoformat()})


def mark_heard(tx: Transaction, account_id: int) -> None:
    accounts.set_preferences(tx, account_id, {"news_owed_since": None})


def since(tx: Transaction, account_id: int, last_call: datetime | None) -> list[str]:
    """Give a sentence for each thing that has happened, and none if nothing has."""
    sources = sorted([NewsSource(50, _passed), *NEWS], key=lambda source: source.place)
    return [item for source in sources for item in source.items(tx, account_id, last_call)]


def _passed(tx: Transaction, account_id: int, last_call: datetime | None) -> Iterator[str]:
    if last_call:
        for game in tx.settings.games:
            yield from _passed_at(tx, account_id, game, last_call)


_TOTALS = select(SeasonTotal.points).where(SeasonTotal.season_id == bindparam("season"))
_OWN_POINTS = _TOTALS.where(SeasonTotal.account_id == bindparam("account"))
_RIVAL = (
    _TOTALS.add_columns(SeasonTotal.account_id)
    .where(SeasonTotal.points > bindparam("own"), SeasonTotal.account_id.not_in(UNRANKED))
    .where(SeasonTotal.account_id.not_in(bindparam("ignored", expanding=True)))
    .order_by(SeasonTotal.points)
    .limit(NEAREST)
    .subquery()
)
_GAINED = select(func.coalesce(func.sum(StoredGame.score), 0)).where(
    StoredGame.account_id == _RIVAL.c.account_id,
    StoredGame.game == bindparam("game"),
    StoredGame.mode == Mode.SCORED.value,
    StoredGame.dealt_on >= bindparam("day"),
    StoredGame.started_at > bindparam("since"),  # Some of an earlier game's points are no news.
    ~StoredGame.voided,
)
_PASSERS = (
    select(Account.handle)
    .join_from(_RIVAL, Account, Account.id == _RIVAL.c.account_id)
    .where(_RIVAL.c.points - _GAINED.scalar_subquery() <= bindparam("own"))
    .order_by(_RIVAL.c.points.desc())
)


def _passed_at(tx: Transaction, account_id: int, game: AnySpec, since: datetime) -> Iterator[str]:
    if not (season := seasons.current(tx, game.key)):
        return
    if not (own := tx.value(_OWN_POINTS, season=season.id, account=account_id)):
        return
    whom = {"season": season.id, "own": own, "ignored": ignored_by(tx, account_id)}
    day = max(season.first_day, tx.day_of(since))
    if names := tx.values(_PASSERS, game=game.key, day=day, since=since, **whom):
        others = [plural(len(names) - MOST_NAMED, "other")] if names[MOST_NAMED:] else []
        yield f"{series([*names[:MOST_NAMED], *others])} passed you at {game.title}."


class LastCall(NamedTuple):
    account_id: int
    user: str
    at: datetime


def last_callers(tx: Transaction, limit: int = 10) -> list[LastCall]:
    """List the latest calls first, and each player only once."""
    calls = select(Call.account_id, Account.handle, Call.started_at).join_from(Call, Account)
    latest: dict[int, LastCall] = {}
    for row in tx.rows(calls.order_by(Call.id.desc()).limit(20 * limit)):
        latest.setdefault(row.account_id, LastCall(*row))
    return list(latest.values())[:limit]
