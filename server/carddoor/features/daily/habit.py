"""This module reads how a player is getting on with the daily deals, by the day and the month."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from sqlalchemy import bindparam, select

from carddoor.domain.clock import days_of
from carddoor.domain.play.records import Record
from carddoor.domain.scores.standings import Standing
from carddoor.domain.transaction import Transaction
from carddoor.features.badges.catalog import MEDALS
from carddoor.features.daily import daily
from carddoor.games.catalog import GAMES
from carddoor.games.rules import Ending
from carddoor.plaintext import plural
from carddoor.sdk import words
from carddoor.store.schema import Account, Mode, StoredGame

_LEADERS = 3


class DayPlayed(NamedTuple):
    """It is one player's attempt at one game's deal of one day."""

    game_id: int
    score: int
    is_finished: bool
    is_won: bool

    def __str__(self) -> str:
        result = "won, " * self.is_won + words.points(self.score)
        return result if self.is_finished else "in progress"


_PLAYED = select(
    *(StoredGame.dealt_on, StoredGame.game, StoredGame.id, StoredGame.score, daily.IS_OVER),
    *(StoredGame.ending, StoredGame.voided),
).where(
    StoredGame.account_id == bindparam("account"),
    StoredGame.game.in_(bindparam("games", expanding=True)),
    StoredGame.mode == Mode.DAILY.value,
    StoredGame.dealt_on.between(bindparam("first"), bindparam("last")),
)


def played(
    tx: Transaction, account_id: int, first: date, last: date
) -> dict[date, dict[str, DayPlayed]]:
    """Gives the attempts from the first day to the last, by day and then by game."""
    found = defaultdict[date, dict[str, DayPlayed]](dict)
    days = {"first": first, "last": last, "today": tx.today}
    rows = tx.rows(_PLAYED, account=account_id, games=list(GAMES), **days)
    # Linking two accounts can leave two attempts, of which the first stands.
    for day, game, game_id, score, is_over, ending, voided in sorted(rows, key=lambda row: row.id):
        is_won = ending == Ending.WON and not voided
        found[day].setdefault(game, DayPlayed(game_id, score, bool(is_over), is_won))
    return dict(found)


class DailyMonth(NamedTuple):
    first: date
    days: dict[date, dict[str, DayPlayed]]
    joined_on: date
    today: date

    def wins(self, day: date) -> int:
        return sum(each.is_won for each in self.days.get(day, {}).values())

    def mark(self, day: date) -> str:
        """Gives "won", "played" or "missed", or nothing for a day that is none of those."""
        if day in self.days:
            return "won" if self.wins(day) else "played"
        return "missed" if self.joined_on <= day < self.today else ""

    @property
    def days_won(self) -> int:
        return sum(map(bool, map(self.wins, self.days)))

    @property
    def standing(self) -> str:
        """Says how many days were won, and the medal that this has earned."""
        medals = [medal for medal, days in MEDALS.items() if self.days_won >= days]
        return ", ".join([f"{plural(self.days_won, 'day')} won", *medals[-1:]])

    @property
    def prospect(self) -> str:
        """Says what the next medal needs, if the month has enough days left for it."""
        left = sum(day >= self.today and not self.wins(day) for day in days_of(self.first))
        for medal, days in MEDALS.items():
            if 0 < (more := days - self.days_won) <= left:
                return f"{plural(more, 'more day')} for {medal}"
        return ""


def month(tx: Transaction, account_id: int, day: date) -> DailyMonth:
    first, *_, last = days_of(day)
    account = tx.get(Account, account_id)
    joined_on = tx.day_of(account.created_at) if account else tx.today
    return DailyMonth(first, played(tx, account_id, first, last), joined_on, tx.today)


class AtTodaysDeal(NamedTuple):
    attempt: DayPlayed | None = None
    place: str = ""  # It is written as "3rd of 17".
    streak: int = 0


def place_of(tx: Transaction, account_id: int, game: str, day: date) -> str:
    """Gives nothing for an attempt that is unfinished or void, or a player who is not ranked."""
    own = daily.own_line(tx, game, day, account_id)
    return f"{words.ordinal(own.rank)} of {daily.turnout(tx, game, day).players:,}" if own else ""


def today(tx: Transaction, account_id: int) -> dict[str, AtTodaysDeal]:
    """Says how the player stands with each game's deal."""
    attempts = played(tx, account_id, tx.today, tx.today).get(tx.today, {})

    def at(game: str) -> AtTodaysDeal:
        attempt = attempts.get(game)
        place = place_of(tx, account_id, game, tx.today) if attempt and attempt.is_finished else ""
        return AtTodaysDeal(attempt, place, daily.streak(tx, account_id, game))

    return {game: at(game) for game in GAMES}


class DailyResult(NamedTuple):
    """It is all that is made of a daily deal as it ends."""

    place: str
    turnout: daily.Turnout
    average: int
    leaders: list[Standing]
    streak: int
    month: DailyMonth

    def figures(self) -> Iterator[tuple[str, str]]:
        players, wins = self.turnout
        if self.place:
            yield "Your place so far", self.place
        if players > 1:
            yield "Won by", f"{wins:,} of {players:,}"
            yield "Average score", f"{self.average:,}"
        yield "Your streak", plural(self.streak, "day")
        yield f"{self.month.first:%B}", self.month.standing
        if prospect := self.month.prospect:
            yield "Next medal", prospect


def result(tx: Transaction, account_id: int, game: str, day: date) -> DailyResult:
    return DailyResult(
        place_of(tx, account_id, game, day),
        daily.turnout(tx, game, day),
        daily.average(tx, game, day),
        daily.table(tx, game, day, _LEADERS),
        daily.streak(tx, account_id, game, day),
        month(tx, account_id, day),
    )


def boast(tx: Transaction, record: Record) -> str:
    """Gives the line that a daily deal adds when it is shared."""
    if record.mode is not Mode.DAILY or not record.account_id:
        return ""
    place = place_of(tx, record.account_id, record.game, record.day)
    streak = daily.streak(tx, record.account_id, record.game, record.day)
    facts = (
        place + " so far" * bool(place and record.day == tx.today),
        f"{streak:,} days running" * (streak > 1),
    )
    return ", ".join(filter(None, facts))
