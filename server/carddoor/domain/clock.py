"""The clock is passed in, so that tests can choose the time. Calendar arithmetic is here too."""

import re
import time
from calendar import monthrange
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta

from carddoor.plaintext import plural

DAY = timedelta(days=1)
SPAN_EXAMPLES = "30m, 12h, 7d or 2w"

_UNITS = {unit: timedelta(**{f"{unit}s": 1}) for unit in ("week", "day", "hour", "minute")}


class Clock:
    def now(self) -> datetime:
        return datetime.now(UTC)

    def elapsed(self) -> float:
        """Gives seconds from a fixed moment. Time limits use it, since it is never stepped."""
        return time.monotonic()


class SharedClock(Clock):
    """This clock tells the database's time of day, since the hosts' own clocks may differ."""

    def __init__(self, now: Callable[[], datetime]) -> None:
        self._now = now

    def now(self) -> datetime:
        return self._now()


def month_of(day: date) -> date:
    """A month is named by its 1st."""
    return day.replace(day=1)


def month_before(month: date) -> date:
    return month_of(month_of(month) - DAY)


def month_after(month: date) -> date:
    return month_of(month_of(month) + 31 * DAY)


def days_of(month: date) -> list[date]:
    _, length = monthrange(month.year, month.month)
    return [month.replace(day=day) for day in range(1, length + 1)]


def days_from(first: date, stop: date) -> list[date]:
    """Lists each day from `first` up to, but not including, `stop`."""
    return [first + offset * DAY for offset in range((stop - first).days)]


def parse_span(text: str) -> timedelta:
    """Read a length of time as people type it, or raise ValueError."""
    if match := re.fullmatch(r"([1-9][0-9]{0,4}) ?([a-z]+)", text.lower()):
        for unit, length in _UNITS.items():
            if match[2] in (unit[0], unit, f"{unit}s"):
                return int(match[1]) * length
    raise ValueError(text)


def span_in_words(span: timedelta) -> str:
    """Name a length of time in the largest unit that divides it."""
    unit = next((unit for unit, length in _UNITS.items() if not span % length), "minute")
    return plural(span // _UNITS[unit], unit)
