"""Small pieces of English."""

import re
from collections.abc import Iterable
from datetime import date

from carddoor.plaintext import plural

_UNITS = {"h": "hour", "min": "minute"}


def series(items: Iterable[str], conjunction: str = "and") -> str:
    """`Ace, Two and Three`."""
    *first, last = items
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def sentences(*parts: str | None) -> str:
    """Those that there are, on one line."""
    return " ".join(filter(None, parts))


def points(count: int) -> str:
    return plural(count, "point")


def day(when: date) -> str:
    return f"{when:%A} {when.day} {when:%B}"


def number(typed: str) -> int | None:
    return int(typed) if typed.isdecimal() else None


def unabridged(text: str) -> str:
    """`3 h 0 min` as it is said: a screen reader would spell out the units."""
    whole_hours = text.replace(" h 0 min", " h")
    return re.sub(r"(\d+) (h|min)\b", lambda it: plural(int(it[1]), _UNITS[it[2]]), whole_hours)


def on_off(setting: bool) -> str:
    return "on" if setting else "off"
