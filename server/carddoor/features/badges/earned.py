"""Finds the badges that a player has."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import bindparam, exists, false, select
from sqlalchemy.orm import aliased

from carddoor.domain.clock import DAY, month_after, month_of
from carddoor.domain.scores import summaries
from carddoor.domain.scores.standings import UNRANKED
from carddoor.domain.scores.summaries import Span, Summary, Sums
from carddoor.domain.transaction import Transaction
from carddoor.features.badges import tally
from carddoor.features.badges.catalog import BADGES, ListedBadge
from carddoor.features.badges.tally import BadgeCount
from carddoor.hooks import BoardHook
from carddoor.store.schema import DayTotal, Season, SeasonTotal

_SECOND = timedelta(seconds=1)  # A title is won just before midnight, so it bears its own date.


class Earned(NamedTuple):
    badge: ListedBadge
    at: datetime
    game_id: int | None = None  # This and the next name what earned it.
    match_id: int | None = None

    def public(self) -> dict[str, Any]:
        """Give the badge as `user show --json` prints it."""
        return {"key": self.badge.key, "title": self.badge.title, "earned_at": self.at}


class BadgeSource(NamedTuple):
    badges: tuple[ListedBadge, ...]
    earned: Callable[[Transaction, int], Iterable[Earned]]  # It is given an account's id.


# A feature brings badges of its own. They are looked up after each match, so it must be quick.
BROUGHT = BoardHook[BadgeSource]()


def every_badge() -> list[ListedBadge]:
    """List the board's own badges, then the features', then the games'."""
    brought = (badge for source in BROUGHT for badge in source.badges)
    return sorted([*BADGES.values(), *brought], key=lambda badge: badge.game is not None)


def of_player(tx: Transaction, account_id: int, counted: BadgeCount | None = None) -> list[Earned]:
    """List all of a player's badges, oldest first."""
    counted = counted or tally.current(tx, account_id)
    found = [*by_play(tx, account_id, counted), *_by_titles(tx, account_id)]
    order = every_badge()
    return sorted(found, key=lambda each: (each.at, order.index(each.badge)))


def by_play(tx: Transaction, account_id: int, counted: BadgeCount) -> list[Earned]:
    """List the badges that a game or a match can earn, which are all but the champions' titles."""
    brought = (each for source in BROUGHT for each in source.earned(tx, account_id))
    return [*by_games(counted), *brought]


def by_games(counted: BadgeCount) -> list[Earned]:
    return [
        Earned(BADGES[key], datetime.fromisoformat(at), game_id, match_id)
        for key, (at, game_id, match_id) in counted.earned.items()
    ]


# A title is looked for in the tables of its own era, so that no reset takes it away.
_OTHERS_DAY, _OTHERS_TOTAL = aliased(DayTotal), aliased(SeasonTotal)
_OTHERS_SEASON = aliased(Season)
_BEATEN_THAT_DAY = exists().where(
    _OTHERS_DAY.game == DayTotal.game,
    _OTHERS_DAY.era == DayTotal.era,
    _OTHERS_DAY.day == DayTotal.day,
    _OTHERS_DAY.made_up == false(),
    _OTHERS_DAY.points > DayTotal.points,
    _OTHERS_DAY.account_id.not_in(UNRANKED),
)
_FIRST_DAY_WON = (
    select(DayTotal.day)
    .where(summaries.day_totals(), DayTotal.account_id.not_in(UNRANKED))
    .where(DayTotal.day < bindparam("today"), ~DayTotal.made_up, DayTotal.points > 0)
    .where(~_BEATEN_THAT_DAY)
    .order_by(DayTotal.day)
    .limit(1)
)
_BEATEN_THAT_MONTH = exists().where(
    _OTHERS_SEASON.game == Season.game,
    _OTHERS_SEASON.month == Season.month,
    _OTHERS_SEASON.era == Season.era,
    _OTHERS_TOTAL.season_id == _OTHERS_SEASON.id,
    _OTHERS_TOTAL.points > SeasonTotal.points,
    _OTHERS_TOTAL.account_id.not_in(UNRANKED),
)
_FIRST_MONTH_WON = (
    select(Season.month)
    .join_from(SeasonTotal, Season)
    .where(summaries.season_totals(), SeasonTotal.account_id.not_in(UNRANKED))
    .where(Season.month < bindparam("month"), SeasonTotal.points > 0, ~_BEATEN_THAT_MONTH)
    .order_by(Season.month)
    .limit(1)
)


@Summary
def _first_titles(tx: Transaction, span: Span, sums: Sums) -> None:
    now = {"today": tx.today, "month": month_of(tx.today)}
    for title, query in (("day", _FIRST_DAY_WON), ("month", _FIRST_MONTH_WON)):
        if title not in sums and (first := tx.value(query, **span, **now)):
            last_day = first if title == "day" else month_after(first) - DAY
            sums[title] = last_day.isoformat()


def _by_titles(tx: Transaction, account_id: int) -> Iterator[Earned]:
    for title, last_day in _first_titles.of_player(tx, account_id).items():
        yield Earned(BADGES[f"{title}-champion"], tx.end_of(date.fromisoformat(last_day)) - _SECOND)
