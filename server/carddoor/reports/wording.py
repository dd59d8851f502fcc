"""How the score sheets put dates and names."""

from collections.abc import Iterable
from datetime import date

from carddoor.plaintext import printable


def month_name(month: date) -> str:
    return f"{month:%B} {month.year}"


def day_name(day: date) -> str:
    return f"{day:%A} {day.day} {month_name(day)}"


def short_day(day: date) -> str:
    """Padded, so that a month of them lines up."""
    return f"{day:%a} {day.day:2}"


def names(users: Iterable[str]) -> str:
    """Those who share an honour, in few enough words for one line."""
    first, *rest = dict.fromkeys(printable(user) for user in users)
    if not rest:
        return first
    return f"{first} and {rest[0] if len(rest) == 1 else 'others'}"
