"""The games that are installed, by the key that commands, settings and the database use."""

import re
from collections.abc import Iterable
from importlib.metadata import EntryPoint, entry_points
from traceback import walk_tb

from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.tripeaks.spec import TRIPEAKS as TRIPEAKS
from carddoor.plaintext import printable
from carddoor.sdk import AnySpec, GameSpec
from carddoor.sdk.options import check_settings

ORIGINALS = (TRIPEAKS.key, BACKHOUSE.key)

_COMMANDS = "all bulletin challenge duel help link resume practice say scores text wall who"
_SETTINGS = "database door duels metrics rlogin ssh telnet theme timezone web"
_ATTRIBUTES = "construct copy dict games json offered schema validate warnings zone"  # of Settings
RESERVED_NAMES = frozenset(f"{_COMMANDS} {_SETTINGS} {_ATTRIBUTES}".split())
KEY = re.compile("[a-z][a-z0-9]{1,19}")


def load(found: Iterable[EntryPoint]) -> tuple[dict[str, AnySpec], dict[str, str]]:
    """The games that load, ours first, and a sentence about each that does not."""
    games: dict[str, AnySpec] = {}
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
    """The last line of the plug-in's own that was run."""
    package, place = point.module.partition(".")[0], ""
    for frame, line in walk_tb(error.__traceback__):
        if (module := frame.f_globals.get("__name__", "")).partition(".")[0] == package:
            place = f" (in {module}, line {line})" if module != __name__ else place
    return place


def _place(point: EntryPoint) -> tuple[bool, int, str]:
    rank = ORIGINALS.index(point.name) if point.name in ORIGINALS else len(ORIGINALS)
    return not point.module.startswith("carddoor."), rank, point.name


def admit(name: str, spec: object) -> AnySpec:
    """Raises, saying why, unless the board can start with this game in it."""
    if not isinstance(spec, GameSpec):
        raise TypeError("it is not a GameSpec.")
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
    check_settings(spec.options, spec.games_per_day, spec.free_games_per_day)
    return spec


GAMES, PROBLEMS = load(entry_points(group="carddoor.games"))


def title_of(key: str) -> str:
    """Stored games outlast the plug-in that dealt them."""
    return GAMES[key].title if key in GAMES else key
