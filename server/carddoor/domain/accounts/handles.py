"""These rules say what a handle may be, and when two are the same."""

import re
import unicodedata
from urllib.parse import unquote_plus

from carddoor.errors import Refusal
from carddoor.plaintext import printable

SHORTEST, LONGEST = 2, 20
NEW, GUEST = "new", "guest"
HOUSE = "the house"  # the program that plays
RESERVED = frozenset({NEW, GUEST, "sysop", "root", "admin"})
RULE = f"A handle is {SHORTEST}-{LONGEST} letters, digits, spaces and . _ -"

# Letters and marks that show as nothing: fillers, joiners and variation selectors.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
# What OpenSSH refuses in a login name, what it would expand, a board's `board:`, and our escapes.
_NOT_FOR_SSH = re.compile(r"""^-|(?<= )-|['`";&<>|(){}$\\%:+=]""")


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def key(handle: str) -> str:
    """Returns a form that is equal for handles that differ only in case, spacing or encoding."""
    folded = unicodedata.normalize("NFKC", visible(handle)).casefold()
    return tidy(unicodedata.normalize("NFKC", folded))


def official(board_name: str) -> list[str]:
    """Lists the names under which the board speaks and plays, which no handle may pass for."""
    names = [*sorted(RESERVED), "house", re.sub(r"(?i)^the\s+", "", board_name)]
    return [article + name for name in names for article in ("", "the ")]


def as_login(handle: str) -> str:
    """Spells a handle as `ssh -l` takes it, so that `Ace - High` becomes `Ace+=2D+High`."""
    escaped = _NOT_FOR_SSH.sub(lambda found: f"={ord(found[0]):02X}", handle)
    return handle if escaped == handle else escaped.replace(" ", "+")


def of_login(login: str) -> str:
    return unquote_plus(login.replace("=", "%"))


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def checked(text: str) -> str:
    """Returns the handle as it will be shown, or refuses one that breaks the rules."""
    handle = tidy(text)
    if not SHORTEST <= len(handle) <= LONGEST:
        raise Refusal(f"A handle is {SHORTEST} to {LONGEST} characters long.")
    for previous, character in zip(" " + handle, handle, strict=False):
        if not _allowed(character, previous):
            raise Refusal(f"A handle cannot hold {printable(character)!r}. {RULE}")
    if key(handle) in RESERVED:
        raise Refusal(f'"{handle}" is reserved.')
    return handle


def _allowed(character: str, previous: str) -> bool:
    if _INVISIBLE.match(character):
        return False
    if unicodedata.category(character) in ("Mn", "Mc"):  # an accent with no composed form
        return previous not in " ._-"
    return character.isalpha() or character.isdecimal() or character in " ._-"
