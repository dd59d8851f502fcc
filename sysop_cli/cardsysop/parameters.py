"""The kinds of value that commands take."""

import re
from collections.abc import Callable
from datetime import date
from typing import Any

import click

from carddoor.domain.clock import SPAN_EXAMPLES, parse_span
from carddoor.games.catalog import KEY
from carddoor.options import GameChoice
from carddoor.plaintext import printable


class _Value(click.ParamType):  # type: ignore[type-arg]  # older clicks take no type argument
    def __init__(self, name: str, form: str, parse: Callable[[str], Any], like: str = "") -> None:
        self.name, self._form, self._parse = name, form, parse
        self._advice = like and f" Write it like {like}."

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self._form

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._parse(value.strip()) if isinstance(value, str) else value
        except ValueError:
            why = f"{printable(value, 40)!r} is not a {self.name}.{self._advice}"
            raise click.BadParameter(why, ctx, param) from None


class _StoredGame(GameChoice):
    """Games outlast the plug-in that dealt them, so the name may be one that is not installed."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        key = str(value).lower()
        return key if KEY.fullmatch(key) else super().convert(value, param, ctx)


def _day(text: str) -> date:
    # Years stop well inside what `date` holds, so that the months on either side exist.
    if match := re.fullmatch(r"([12]\d{3})-(\d\d?)-(\d\d?)", text):
        return date(*map(int, match.groups()))
    raise ValueError(text)


def whole_number(lowest: int, highest: int) -> _Value:
    def parse(text: str) -> int:
        # With commas too, since that is how the tables print them.
        if re.fullmatch(r"\d{1,15}|\d{1,3}(,\d{3}){1,4}", text):
            number = int(text.replace(",", ""))
            if lowest <= number <= highest:
                return number
        raise ValueError(text)

    return _Value(f"whole number from {lowest} to {highest:,}", "N", parse)


GAME = GameChoice()
STORED_GAME = _StoredGame()
GAME_OR_ALL = GameChoice("all")
MONTH = _Value("month", "YYYY-MM", lambda text: _day(f"{text}-1"), "2026-03")  # gives its 1st
DAY = _Value("day", "YYYY-MM-DD", _day, "2026-03-10")
SPAN = _Value("length of time", "SPAN", parse_span, SPAN_EXAMPLES)
NUMBER = whole_number(1, 999_999_999)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
reason_option = click.option("--reason", default="", metavar="TEXT", help="Why, for the log.")
season_option = click.option(
    "--season", type=NUMBER, metavar="ID", help="One season, from `cardsysop season list`."
)


def one_period(**periods: object) -> None:
    if len(given := [name for name, value in periods.items() if value]) > 1:
        raise click.UsageError(f"Give --{given[0]} or --{given[1]}, not both.")
