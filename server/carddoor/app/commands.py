"""A command after `ssh HOST` is made of these parts. Features add commands of their own."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from carddoor.app.caller import Caller, Errand
from carddoor.app.services import Services
from carddoor.config.settings import Settings
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.games.catalog import GAMES, PROBLEMS, RESERVED_NAMES, TABLE_GAMES
from carddoor.hooks import CallHook
from carddoor.sdk import AnySpec
from carddoor.terminal.connection import Connection
from carddoor.terminal.profile import Profile


class NotOffered(Refusal):
    """A visit's check has found that the board does not offer this caller the command."""


@dataclass(frozen=True)
class Visit:
    """This kind of command takes a node, and may be typed after `text`."""

    game: AnySpec | None = None
    errand: Errand | None = None  # in place of the game's table, or of the menu
    text_mode: bool = False
    # This may refuse the visit before it takes a node.
    check: Callable[[Transaction, Caller], object] | None = None


@dataclass(frozen=True)
class Printout:
    lines: Callable[[Transaction, int | None], list[str]]  # given the caller's account
    writes: bool = False


@dataclass(frozen=True)
class Download:
    file: Callable[[Transaction, Profile | None], bytes]  # given the caller's terminal, if any


@dataclass(frozen=True)
class Job:
    """This kind of command needs more than the database. It may print, or return its lines."""

    run: Callable[[Services, Caller, Connection], Awaitable[list[str]]]


Command = Visit | Printout | Download | Job


class Verb(NamedTuple):
    word: str
    arguments: str
    does: str
    # From the rest of the line as it was typed. None if that is not understood.
    parse: Callable[[str, Settings], Command | None]


COMMANDS = CallHook[Verb]()


def first_word(typed: str) -> tuple[str, str]:
    """Splits off the first word, in lower case, from the rest as it was typed."""
    word, *rest = typed.split(maxsplit=1) or [""]
    return word.lower(), "".join(rest).strip()


def game_named(word: str, settings: Settings) -> AnySpec | None:
    """Returns the game with this key, if any. One that is off or failed to load is refused."""
    is_game = word in GAMES or word in PROBLEMS.keys() - RESERVED_NAMES
    return settings.offered(word) if is_game else None


def sent_to(caller: Caller, key: str | None, settings: Settings) -> Caller:
    """Sends a caller straight to a game, as its command would, or with no key to the menu."""
    for verb in COMMANDS if key in TABLE_GAMES else ():
        if verb.word == key and isinstance(visit := verb.parse("", settings), Visit):
            return replace(caller, errand=visit.errand)
    return replace(caller, game=settings.offered(key)) if key else caller


def listing(
    lines: Callable[[Transaction, bool], list[str]], rest: str, settings: Settings
) -> Printout | None:
    """Parses a command whose only option is --json."""
    return Printout(lambda tx, _: lines(tx, bool(rest))) if rest.lower() in ("", "--json") else None
