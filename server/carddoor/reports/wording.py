"""This module words dates and names for the score sheets."""

from collections.abc import Iterable
from datetime import date

from carddoor.domain.clock import DAY
from carddoor.plaintext import printable


def month_name(month: date) -> str:
    return f"{month:%B} {month.year}"


def day_name(day: date) -> str:
    return f"{day:%A} {day.day} {month_name(day)}"


def season_name(first_day: date, last_day: date | None) -> str:
    """A season lies within one month, and is called after it if it fills it."""
    month = month_name(first_day)
    if last_day is None or (first_day.day == 1 and (last_day + DAY).day == 1):
        return month if first_day.day == 1 else f"Since {first_day.day} {month}"
    if first_day == last_day:
        return f"{first_day.day} {month}"
    return f"{first_day.day} to {last_day.day} {month}"


def short_day(day: date) -> str:
    """Pads the day's number, so that a month of them lines up."""
    return f"{day:%a} {day.day:2}"


def names(users: Iterable[str]) -> str:
    """Names those who share an honour, in few enough words for one line."""
    first, *rest = dict.fromkeys(printable(user) for user in users)
    if not rest:
        return first
    return f"{first} and {rest[0] if len(rest) == 1 else 'others'}"
