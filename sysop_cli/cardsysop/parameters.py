"""The kinds of value that commands take."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from typing import Any

import click

from carddoor.games.catalog import GAMES
from carddoor.plaintext import printable

_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}


class _Value(click.ParamType):  # type: ignore[type-arg]  # older clicks take no type argument
    def __init__(self, name: str, form: str, parse: Callable[[str], Any], examples: str) -> None:
        self.name, self._form, self._parse, self._examples = name, form, parse, examples

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self._form

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._parse(value.strip()) if isinstance(value, str) else value
        except ValueError:
            why = f"{printable(value, 40)!r} is not a {self.name}. Write it like {self._examples}."
            raise click.BadParameter(why, ctx, param) from None


def _day(text: str) -> date:
    # Years stop well inside what `date` holds, so that the months on either side exist.
    if match := re.fullmatch(r"([12]\d{3})-(\d\d?)-(\d\d?)", text):
        return date(*map(int, match.groups()))
    raise ValueError(text)


def _span(text: str) -> timedelta:
    if match := re.fullmatch(r"([1-9]\d{0,4}) ?(m|h|d|w|(?:minute|hour|day|week)s?)", text.lower()):
        return timedelta(**{_UNITS[match[2][0]]: int(match[1])})
    raise ValueError(text)


def _number(text: str) -> int:
    if re.fullmatch(r"\d{1,15}", text) and int(text):
        return int(text)
    raise ValueError(text)


GAME = click.Choice(list(GAMES), case_sensitive=False)
MONTH = _Value("month", "YYYY-MM", lambda text: _day(f"{text}-1"), "2026-03")  # gives its 1st
DAY = _Value("day", "YYYY-MM-DD", _day, "2026-03-10")
SPAN = _Value("length of time", "SPAN", _span, "30m, 12h, 7d or 2w")
NUMBER = _Value("number from 1 up", "N", _number, "3")

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
