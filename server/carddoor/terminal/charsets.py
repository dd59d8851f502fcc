"""Screens are drawn in Unicode. This turns that into what a terminal can show."""

import unicodedata
from functools import lru_cache

from carddoor.plaintext import width
from carddoor.terminal import cp437
from carddoor.terminal.profile import Profile

_SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS")
_LOOK_ALIKES = str.maketrans(
    "█▓▒░▀▄▌▐■─═│║·∙•←→↑↓◄►▲▼«»…–—‘’“”√",
    '##:."_||#-=||-.*<>^v<>^v<>.--\'\'""v',
)
_CP437 = frozenset(cp437.GLYPHS)


def encode(text: str, profile: Profile) -> bytes:
    """Takes as many columns as the text did, in any character set."""
    if text.isascii():
        return text.encode()
    if profile.suit_letters or profile.charset == "ascii":
        text = text.translate(_SUIT_LETTERS)
    if profile.charset == "utf8":
        return text.encode(errors="replace")
    has_cp437 = profile.charset == "cp437"
    return cp437.encode("".join(_nearest(character, has_cp437) for character in text))


@lru_cache(maxsize=1024)
def _nearest(character: str, has_cp437: bool) -> str:
    if character.isascii() or (has_cp437 and character in _CP437):
        return character
    if (look_alike := character.translate(_LOOK_ALIKES)) != character:
        return look_alike
    if "\u2500" <= character <= "\u257f":  # the corners and joints of boxes
        return "+"
    unaccented = unicodedata.normalize("NFKD", character)[0]
    readable = unaccented.isascii() and unaccented.isprintable()
    return (unaccented if readable else "").ljust(width(character), "?")
