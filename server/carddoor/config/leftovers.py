"""Tells the settings of an uninstalled game from a misspelt name."""

from collections.abc import Collection
from difflib import get_close_matches

from carddoor.games.catalog import INSTALLED, KEY, PROBLEMS, RESERVED_NAMES


def is_absent_game(name: str, sections: Collection[str]) -> bool:
    """Says whether the name may be an uninstalled game's. A near miss counts as a typo."""
    if name in INSTALLED or name in RESERVED_NAMES or not KEY.fullmatch(name):
        return False
    return name in PROBLEMS or not get_close_matches(name, sections, n=1, cutoff=0.75)


def ignored(what: str, key: str) -> str:
    cause = "did not load" if key in PROBLEMS else "is not installed"
    return f'{what} is ignored, since the game "{key}" {cause}.'
