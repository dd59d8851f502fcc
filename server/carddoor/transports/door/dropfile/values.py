"""The kinds of value that one line can hold."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Generic, TypeVar

T_co = TypeVar("T_co", covariant=True)

_NUMBER = re.compile(r"([+-]?[0-9]{1,20})(?:\.[0-9]*)?")
_CLOCK = re.compile(r"[0-9]{1,5}(?::[0-9]{1,2}){1,2}")
_SWITCH = {"1": True, "Y": True, "YES": True, "TRUE": True}
_SWITCH |= {"0": False, "N": False, "NO": False, "FALSE": False}
_LONGEST_SPAN = 10**9  # far past any call, and well within what a timedelta holds


@dataclass(frozen=True)
class Value(Generic[T_co]):
    expected: str  # completes "line 9 should hold ..."
    parse: Callable[[str], T_co | None]  # None: the line holds something else
    may_be_blank: bool = True


def integer(text: str) -> int | None:
    """Parses a whole number and drops any fraction: WWIV's seconds look like `  1800.00`."""
    match = _NUMBER.fullmatch(text)
    return int(match[1]) if match else None


def _span(name: str, unit: timedelta) -> Value[timedelta]:
    def parse(text: str) -> timedelta | None:
        count = integer(text)
        if _CLOCK.fullmatch(text):  # hh:mm where minutes are due, [hh:]mm:ss where seconds are
            parts = reversed(text.split(":"))
            count = sum(int(part) * 60**place for place, part in enumerate(parts))
        return None if count is None else unit * min(max(count, 0), _LONGEST_SPAN)

    return Value(f"the {name} left", parse)


def _deadline(text: str) -> datetime | None:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    return moment if moment.tzinfo else None


def _emulation(text: str) -> bool | None:
    """Reads whether ANSI is on. Avatar, RIP and the other numbers above 1 all include it."""
    number = integer(text)
    return _SWITCH.get(text.upper()) if number is None else number != 0


def ansi_words(yes: str, no: str) -> Value[bool]:
    """Accepts only these words, so shifted lines are noticed before a password becomes a name."""
    words = dict.fromkeys(yes.split(), True) | dict.fromkeys(no.split(), False)
    expected = f"the ANSI setting ({', '.join(words)})"
    return Value(expected, lambda text: words.get(text.upper()), may_be_blank=False)


def initial(yes: str) -> Value[bool]:
    """Reads a line as true if it starts with one of these characters."""
    return Value("a yes or no", lambda text: text[0].upper() in yes)


USER_NUMBER = Value("the user number", integer)
DESCRIPTOR = Value("the socket's descriptor", integer, may_be_blank=False)
HOURS = _span("hours", timedelta(hours=1))
MINUTES = _span("minutes", timedelta(minutes=1))
SECONDS = _span("seconds", timedelta(seconds=1))
DEADLINE = Value("the log-off time, as 2030-12-31T23:59:00Z", _deadline)
EMULATION = Value("the ANSI setting (0 or 1)", _emulation)
