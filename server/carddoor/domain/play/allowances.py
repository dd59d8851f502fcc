"""Works out from a player's dated games how many they have left. Nothing is counted down."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from enum import Enum

from sqlalchemy import bindparam, func, select

from carddoor.domain.clock import days_from, month_of
from carddoor.domain.play import seasons
from carddoor.domain.transaction import Transaction
from carddoor.store.schema import Correction, Mode, StoredGame


@dataclass(frozen=True, slots=True)
class Allowance:
    """This is the state of the day that the next deal counts for: today, or a make-up day."""

    day: date
    played: int
    balance: int  # below zero when undoing a reset has merged two allowances
    makeups_left: int  # make-up days that may still be started today
    until_midnight: timedelta

    @property
    def left(self) -> int:
        return max(0, self.balance)


class DayMark(Enum):
    PLAYED = "played"
    MADE_UP = "made up"
    MISSED = "missed"


_THE_PLAYERS = (
    StoredGame.account_id == bindparam("account"),
    StoredGame.game == bindparam("game"),
    StoredGame.mode == Mode.SCORED.value,
    StoredGame.dealt_on >= bindparam("since"),
)
_RECENT_GAMES = (
    select(StoredGame.day, StoredGame.dealt_on, StoredGame.free_games)
    .where(*_THE_PLAYERS, StoredGame.season_id == bindparam("season"))
    .order_by(StoredGame.dealt_on, StoredGame.id)
)
_DAYS_PLAYED = (
    select(StoredGame.day, func.min(StoredGame.dealt_on))
    .where(*_THE_PLAYERS, StoredGame.day <= bindparam("today"))
    .group_by(StoredGame.day)
)
_GRANTED = select(func.coalesce(func.sum(Correction.games_left), 0)).where(
    Correction.account_id == bindparam("account"),
    Correction.season_id == bindparam("season"),
    Correction.day == bindparam("today"),
)


def by_day(tx: Transaction, account_id: int, game: str, season_id: int | None) -> list[Allowance]:
    """Lists today's allowance, and then that of each make-up day started today."""
    rules, today = tx.settings.for_game(game), tx.today
    whose = {"account": account_id, "season": season_id}
    games = tx.rows(_RECENT_GAMES, game=game, since=today, **whose)
    played, free = Counter({today: 0}), Counter[date]()
    for day, dealt_on, earned in games:
        if dealt_on == today:
            played[day] += 1
            free[day] += min(earned, rules.free_games_per_day - free.total())
    # Only if the clock went back: today has been made up already, which spent its allowance.
    if any(day == today != dealt_on for day, dealt_on, _ in games):
        free[today] -= rules.games_per_day
    free[today] += tx.row(_GRANTED, today=today, **whose)[0]
    makeups_left = (
        max(0, rules.makeup_days_per_day - (len(played) - 1)) if rules.games_per_day else 0
    )
    until_midnight = tx.until_midnight
    return [
        Allowance(day, count, rules.games_per_day + free[day] - count, makeups_left, until_midnight)
        for day, count in played.items()
    ]


def current(tx: Transaction, account_id: int, game: str, season_id: int | None) -> Allowance:
    days = by_day(tx, account_id, game, season_id)
    return next((day for day in days if day.left), days[0])


def calendar(tx: Transaction, account_id: int, game: str) -> dict[date, DayMark]:
    """Marks this month's days so far. A day before a reset can be played, but not missed."""
    month = month_of(tx.today)
    season = seasons.current(tx, game)
    marks = dict.fromkeys(
        days_from(season.first_day if season else month, tx.today), DayMark.MISSED
    )
    days = tx.rows(_DAYS_PLAYED, account=account_id, game=game, since=month, today=tx.today)
    for day, dealt_on in days:
        marks[day] = DayMark.PLAYED if day == dealt_on else DayMark.MADE_UP
    return marks


def missed_days(tx: Transaction, account_id: int, game: str) -> list[date]:
    marks = calendar(tx, account_id, game)
    return [day for day, mark in marks.items() if mark is DayMark.MISSED]
