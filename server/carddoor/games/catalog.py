"""Finds the installed games, and lists them by the key that settings and the database use."""

import re
from collections.abc import Iterable
from importlib.metadata import EntryPoint, entry_points
from traceback import walk_tb

from carddoor.plaintext import printable
from carddoor.sdk import AnySpec, GameSpec, TableSpec
from carddoor.sdk.options import check_settings
from carddoor.sdk.tables.spec import TABLE_OPTIONS, AnyTableSpec

ORIGINALS = ("tripeaks", "backhouse")
_OURS = (*ORIGINALS, "hearts")  # These are listed first, and all others by name.

_COMMANDS = (
    "all bulletin challenge cup duel export help join link resume"
    " practice race say scores table text wall who"
)
_SETTINGS = "database door duels metrics privacy races rlogin ssh telnet theme timezone web"
_ATTRIBUTES = (
    "construct copy dict games json offered schema tables validate warnings zone"  # of Settings
)
RESERVED_NAMES = frozenset(f"{_COMMANDS} {_SETTINGS} {_ATTRIBUTES}".split())
KEY = re.compile("[a-z][a-z0-9]{1,19}")


def load(found: Iterable[EntryPoint]) -> tuple[dict[str, AnySpec | AnyTableSpec], dict[str, str]]:
    """Returns the games that load, built-in ones first, and a sentence about each that does not."""
    games: dict[str, AnySpec | AnyTableSpec] = {}
    problems = {}
    for point in sorted(found, key=_place):
        try:
            if point.name in games:
                raise ValueError("another game has that name.")
            games[point.name] = admit(point.name, point.load())
        except (Exception, SystemExit) as error:  # a plug-in's fault must not stop the board
            cause = printable(f"{type(error).__name__}: {error}", 200) + _where(error, point)
            problems[point.name] = f'The game "{point.name}" ({point.value}) is left out. {cause}'
    return games, problems


def _where(error: BaseException, point: EntryPoint) -> str:
    """Names the last line of the plug-in's own code that ran before the error."""
    package, place = point.module.partition(".")[0], ""
    for frame, line in walk_tb(error.__traceback__):
        if (module := frame.f_globals.get("__name__", "")).partition(".")[0] == package:
            place = f" (in {module}, line {line})" if module != __name__ else place
    return place


def _place(point: EntryPoint) -> tuple[bool, int, str]:
    rank = _OURS.index(point.name) if point.name in _OURS else len(_OURS)
    return not point.module.startswith("carddoor."), rank, point.name


def admit(name: str, spec: object) -> AnySpec | AnyTableSpec:
    """Returns the spec if the board can start with it, and otherwise raises an error saying why."""
    if not isinstance(spec, GameSpec | TableSpec):
        raise TypeError("it is not a GameSpec or a TableSpec.")
    if spec.key != name:
        raise ValueError(f'its key, "{spec.key}", is not the name of its entry point.')
    if not KEY.fullmatch(name):
        raise ValueError("a key is 2 to 20 small letters and digits, starting with a letter.")
    if name in RESERVED_NAMES:
        raise ValueError("that is the name of a command or of a section of the settings.")
    if not all(isinstance(text, str) and text.isprintable() for text in (spec.title, spec.about)):
        raise ValueError("its title and its `about` must each be one line of text.")
    if isinstance(spec.help, str):
        raise TypeError("its `help` must be a sequence of paragraphs, such as a tuple of one.")
    if isinstance(spec, GameSpec):
        check_settings(spec.options, spec.games_per_day, spec.free_games_per_day)
    elif spec.seats not in range(2, 9) or "steady" not in spec.house:
        raise ValueError("a table needs 2 to 8 seats, and a steady house to fill them.")
    else:
        check_settings((*TABLE_OPTIONS, *spec.options))
    return spec


INSTALLED, PROBLEMS = load(entry_points(group="carddoor.games"))
GAMES: dict[str, AnySpec] = {key: it for key, it in INSTALLED.items() if isinstance(it, GameSpec)}
TABLE_GAMES = {key: it for key, it in INSTALLED.items() if isinstance(it, TableSpec)}


def title_of(key: str) -> str:
    """Returns a game's title, or its key if the plug-in that dealt it has been removed."""
    return INSTALLED[key].title if key in INSTALLED else key
