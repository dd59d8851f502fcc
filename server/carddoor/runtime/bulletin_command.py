"""`ssh HOST bulletin`: any bulletin in any format, for a member board's cron job."""

import argparse
import shlex
from dataclasses import dataclass
from datetime import date
from typing import Any, NoReturn, get_args

from carddoor.config.values import BulletinFormat, BulletinKind
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.plaintext import printable
from carddoor.reports.bulletin import check_begun, compose
from carddoor.reports.formats import render
from carddoor.reports.sheets import implied_kind, misfit
from carddoor.terminal.profile import Profile

ARGUMENTS = "[OPTION]..."

_BY_CHARSET: dict[str, BulletinFormat] = {"utf8": "utf8", "cp437": "ansi", "ascii": "ascii"}


@dataclass(frozen=True)
class Wanted:
    game: str | None
    kind: BulletinKind
    form: BulletinFormat | None
    colour: bool
    choices: dict[str, Any]  # the rest, as `compose` takes them


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"bulletin: {printable(message, 300)}")


def day(text: str) -> date:
    """Parses a day. argparse's messages use the names of this and the next four functions."""
    if not 1000 <= (found := date.fromisoformat(text)).year < 3000:
        raise ValueError(text)
    return found


def month(text: str) -> date:
    return day(f"{text}-01")


def season(text: str) -> int:
    if not 0 < int(text) < 10**9:
        raise ValueError(text)
    return int(text)


def contest(text: str) -> int:
    return season(text)


def rows(text: str) -> int:
    if not 1 <= int(text) <= 100:
        raise argparse.ArgumentTypeError("give 1 to 100")
    return int(text)


_PARSER = _Parser(add_help=False, allow_abbrev=False)
_PARSER.add_argument("--game", type=str.lower)
_PARSER.add_argument("--kind", type=str.lower, choices=get_args(BulletinKind))
_PARSER.add_argument("--format", dest="form", type=str.lower, choices=get_args(BulletinFormat))
_PARSER.add_argument("--json", dest="form", action="store_const", const="json")
_PARSER.add_argument("--colour", "--color", action="store_true")
_PARSER.add_argument("--board")
_PARSER.add_argument("--rows", type=rows, default=10)
_PERIOD = _PARSER.add_mutually_exclusive_group()
for _kind in (month, day, season, contest):
    _PERIOD.add_argument(f"--{_kind.__name__}", type=_kind)


def parse(options: str) -> Wanted:
    """Reads the command's options. Raises Refusal if they are wrong."""
    try:
        given = vars(_PARSER.parse_args(shlex.split(options)))
    except ValueError as error:
        _PARSER.error(str(error))
    kind: BulletinKind = given.pop("kind") or implied_kind(given["day"], given["contest"])
    if why := misfit(kind, **{key: given[key] for key in ("month", "day", "season", "contest")}):
        _PARSER.error(why)
    return Wanted(given.pop("game"), kind, given.pop("form"), given.pop("colour"), given)


def answer(wanted: Wanted, tx: Transaction, terminal: Profile | None) -> bytes:
    """Renders the bulletin for a terminal or, with none, as `cardsysop bulletin` would."""
    check_begun(tx, wanted.choices["month"], wanted.choices["day"])
    made = compose(tx, wanted.game, wanted.kind, **wanted.choices)
    if terminal is None:
        return render(made, wanted.form or "utf8", colour=wanted.colour)
    colour = wanted.colour or (terminal.ansi and terminal.colours > 0)
    shown = render(made, wanted.form or _BY_CHARSET[terminal.charset], colour=colour)
    # SAUCE follows the end-of-file mark, and would show as noise.
    return shown.partition(b"\x1a")[0].replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")
