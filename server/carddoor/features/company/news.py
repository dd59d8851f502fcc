"""What has happened since a player's last call, and who has called."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func, select

from carddoor.domain.accounts import accounts
from carddoor.domain.clock import DAY
from carddoor.domain.play import seasons
from carddoor.domain.scores.standings import UNRANKED
from carddoor.domain.transaction import Transaction
from carddoor.features.daily import daily
from carddoor.features.matches.duels import lists
from carddoor.features.talk.ignoring import ignored_by
from carddoor.plaintext import plural
from carddoor.sdk import AnySpec, series
from carddoor.store.schema import Account, Call, Mode, SeasonTotal, StoredGame

MOST_NAMED = 3  # of those who have passed the player, and of their duels
NEAREST = 50  # players above, who are looked at to see who has passed


def last_heard(tx: Transaction, account_id: int) -> datetime | None:
    """When their last call ended, or an earlier one if the calls since then showed no news."""
    if (player := accounts.get(tx, account_id)) and player.preferences.news_owed_since:
        return datetime.fromisoformat(player.preferences.news_owed_since)
    ended: datetime | None = tx.value(
        select(func.max(Call.ended_at)).where(Call.account_id == account_id)
    )
    return ended


def put_off(tx: Transaction, account_id: int) -> None:
    """Keep their news for a later call, since this one is not showing it."""
    if heard := last_heard(tx, account_id):
        accounts.set_preferences(tx, account_id, {"news_owed_since": heard.isoformat()})


def mark_heard(tx: Transaction, account_id: int) -> None:
    accounts.set_preferences(tx, account_id, {"news_owed_since": None})


def since(tx: Transaction, account_id: int, last_call: datetime | None) -> list[str]:
    """A sentence for each thing, and none if nothing has happened."""
    duels = lists.news(tx, account_id, last_call) if tx.settings.duels.enabled else []
    items = [each.headline(each.seat_of(account_id) or 0) for each in duels[:MOST_NAMED]]
    if more := len(duels[MOST_NAMED:]):
        items.append(f"There is news of {plural(more, 'more duel')}: U lists them.")
    elif any(each.is_open for each in duels):
        items.append("U at the menu opens your duels.")
    if last_call is None:
        return items
    # A call that began before midnight was not given the new day's news, whenever it ended.
    began_today = Call.started_at >= tx.end_of(tx.today - DAY)
    was_told = tx.count(Call.account_id == account_id, began_today, Call.ended_at <= last_call)
    for game in tx.settings.games:
        items += _passed(tx, account_id, game, last_call)
        if not was_told:
            items += _daily_deal(tx, account_id, game)
    return items


def _passed(tx: Transaction, account_id: int, game: AnySpec, since: datetime) -> Iterator[str]:
    if not (season := seasons.current(tx, game.key)):
        return
    totals = select(SeasonTotal.points).where(SeasonTotal.season_id == season.id)
    if not (own := tx.value(totals.where(SeasonTotal.account_id == account_id))):
        return
    above = totals.where(SeasonTotal.points > own, SeasonTotal.account_id.not_in(UNRANKED))
    above = above.where(SeasonTotal.account_id.not_in(ignored_by(tx, account_id)))
    near = above.add_columns(SeasonTotal.account_id).order_by(SeasonTotal.points).limit(NEAREST)
    rival = near.subquery()
    gained = select(func.coalesce(func.sum(StoredGame.score), 0)).where(
        StoredGame.account_id == rival.c.account_id,
        StoredGame.game == game.key,
        StoredGame.mode == Mode.SCORED.value,
        StoredGame.dealt_on >= max(season.first_day, tx.day_of(since)),
        StoredGame.started_at > since,  # of an earlier game, some points are no news
        ~StoredGame.voided,
    )
    passers = (
        select(Account.handle)
        .join_from(rival, Account, Account.id == rival.c.account_id)
        .where(rival.c.points - gained.scalar_subquery() <= own)
    )
    if names := tx.values(passers.order_by(rival.c.points.desc())):
        others = [plural(len(names) - MOST_NAMED, "other")] if names[MOST_NAMED:] else []
        yield f"{series([*names[:MOST_NAMED], *others])} passed you at {game.title}."


def _daily_deal(tx: Transaction, account_id: int, game: AnySpec) -> Iterator[str]:
    yesterday = tx.today - DAY
    if own := daily.own_line(tx, game.key, yesterday, account_id):
        players = daily.turnout(tx, game.key, yesterday).players
        place = f"you were rank {own.rank:,} of {players:,}, with {plural(own.points, 'point')}"
        yield f"In yesterday's {game.title} deal {place}."
    streak = daily.streak(tx, account_id, game.key)
    if streak > 1 and not daily.attempt(tx, account_id, game.key):
        yield f"Play today's {game.title} deal to keep your streak of {streak:,} days."


class LastCall(NamedTuple):
    account_id: int
    user: str
    at: datetime


def last_callers(tx: Transaction, limit: int = 10) -> list[LastCall]:
    """Latest first, and each player once."""
    calls = select(Call.account_id, Account.handle, Call.started_at).join_from(Call, Account)
    latest: dict[int, LastCall] = {}
    for row in tx.rows(calls.order_by(Call.id.desc()).limit(20 * limit)):
        latest.setdefault(row.account_id, LastCall(*row))
    return list(latest.values())[:limit]
