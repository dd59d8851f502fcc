"""What a handle may be, and when two are the same."""

import unicodedata

from carddoor.errors import Refusal
from carddoor.plaintext import printable

SHORTEST, LONGEST = 2, 20
GUEST = "guest"
RESERVED = frozenset({"new", GUEST, "sysop", "root", "admin"})
RULE = f"A handle is {SHORTEST}-{LONGEST} letters, digits, spaces and . _ -"

_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"  # Hangul fillers: letters that show as nothing


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def key(handle: str) -> str:
    """Equal for handles that differ only in case, spacing or Unicode spelling."""
    return tidy(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", handle).casefold()))


def checked(text: str) -> str:
    """The handle as it will be shown. Raises Refusal."""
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
    if unicodedata.category(character) in ("Mn", "Mc"):  # an accent with no composed form
        return previous not in " ._-" and "VARIATION" not in unicodedata.name(character)
    if character in _BLANK_LETTERS:
        return False
    return character.isalpha() or character.isdecimal() or character in " ._-"
