"""These functions write small pieces of English."""

import re
from collections.abc import Iterable
from datetime import date

from carddoor.plaintext import plural

_UNITS = {"h": "hour", "min": "minute"}


def series(items: Iterable[str], conjunction: str = "and") -> str:
    """Joins words as a list is said, such as "Ace, Two and Three"."""
    *first, last = items
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def sentences(*parts: str | None) -> str:
    """Joins the sentences into one line, leaving out any that are empty or None."""
    return " ".join(filter(None, parts))


def points(count: int) -> str:
    return plural(count, "point")


def ordinal(number: int) -> str:
    is_teen = 11 <= number % 100 <= 13
    ending = "th" if is_teen else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"


def day(when: date) -> str:
    return f"{when:%A} {when.day} {when:%B}"


def number(typed: str) -> int | None:
    # Python raises an error for a number of thousands of digits.
    return int(typed) if typed.isdecimal() and len(typed) <= 100 else None


def unabridged(text: str) -> str:
    """Writes a time such as `3 h 0 min` as it is said, for a screen reader."""
    whole_hours = text.replace(" h 0 min", " h")
    return re.sub(r"(\d+) (h|min)\b", lambda it: plural(int(it[1]), _UNITS[it[2]]), whole_hours)


def on_off(setting: bool) -> str:
    return "on" if setting else "off"
