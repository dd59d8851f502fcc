"""Screens are drawn in Unicode. This turns that into what a terminal can show."""

import re
import unicodedata
from functools import lru_cache

from carddoor.plaintext import graphemes, width
from carddoor.terminal import cp437
from carddoor.terminal.profile import Profile

_SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS")
_LOOK_ALIKES = str.maketrans(
    "█▓▒░▀▄▌▐■─═│║·∙•←→↑↓◄►▲▼«»…–—‘’“”√",
    '##:."_||#-=||-.*<>^v<>^v<>.--\'\'""v',
)
_CP437 = frozenset(cp437.GLYPHS)

# What a BBS obeys in text that passes through it: |07 and |UN, @CLS@ and @X0F, %UN.
BBS_CODE_START = re.compile(r"[|@](?=[^\0- ])|%(?=[A-Z]{2})")
CODE_BREAK = " \b"  # a space that the next character is printed over


def encode(text: str, profile: Profile) -> bytes:
    """Encodes text for a terminal, with stand-ins that keep its width in columns."""
    if not text.isascii():
        if profile.suit_letters or profile.charset == "ascii":
            text = text.translate(_SUIT_LETTERS)
        if profile.charset != "utf8":
            text = "".join(_nearest(each, profile.charset == "cp437") for each in graphemes(text))
    if profile.via_bbs:  # in CP437 the white face is Ctrl-A, which starts Synchronet's codes
        text = BBS_CODE_START.sub(rf"\g<0>{CODE_BREAK}", text).replace("☺", "☻")
    return text.encode(errors="replace") if profile.charset == "utf8" else cp437.encode(text)


@lru_cache(maxsize=1024)
def _nearest(grapheme: str, has_cp437: bool) -> str:
    if grapheme.isascii():
        return grapheme
    character, columns = unicodedata.normalize("NFC", grapheme)[0], width(grapheme)
    filler = " " if character.isspace() else "?"
    return _stand_in(character, has_cp437).ljust(columns, filler)[:columns]


def _stand_in(character: str, has_cp437: bool) -> str:
    if character.isascii() or (has_cp437 and character in _CP437):
        return character
    if (look_alike := character.translate(_LOOK_ALIKES)) != character:
        return look_alike
    if "\u2500" <= character <= "\u257f":  # the corners and joints of boxes
        return "+"
    unaccented = unicodedata.normalize("NFKD", character)[0]
    readable = unaccented.isascii() and unaccented.isprintable()
    return unaccented if readable else ""
