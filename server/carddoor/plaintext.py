"""Keeping other people's text as text, and measuring it in terminal columns."""

import json
import re
import unicodedata
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import Literal

from wcwidth import iter_graphemes, wcswidth, wcwidth

Align = Literal["left", "centre", "right"]

SLASHES = ("/", "\N{FULLWIDTH SOLIDUS}")  # An input method may type the wide one.
# Characters with no shape of their own that words and emoji are spelt with: the soft hyphen,
# Mongolian's vowel separator, the zero-width space, the joiners, and the tags of regional flags.
INVISIBLE = "\xad\u180e\u200b\u200c\u200d\u2060" + "".join(map(chr, range(0xE0020, 0xE0080)))

_NEVER_ASSIGNED = re.compile("[\u2065\ufdd0-\ufdef\ufff0-\uffff\U00040000-\U0010ffff]")
_MAY_JOIN = re.compile("[^\0-\u02ff\u2010-\u2027\u2190-\u27ff]")  # Latin letters and boxes do not


def printable(text: str, limit: int | None = None) -> str:
    """One line in which every character can be seen, for names and logs. The rest become `?`."""
    text = text[:limit]
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else " " if _is_space(each) else "?" for each in text)


def harmless(text: str) -> str:
    """One line as it was written, but controls and direction overrides each become `?`."""
    if text.isprintable():
        return text
    return "".join(each if is_text(each) else "?" for each in text)


def is_text(character: str) -> bool:
    """Whether people write with it, in any language, and a terminal cannot take it as an order."""
    if character.isprintable() or character in INVISIBLE or _is_space(character):
        return True
    is_reserved = _NEVER_ASSIGNED.match(character) or ord(character) & 0xFFFE == 0xFFFE
    return is_new(character) and not is_reserved


def is_new(character: str) -> bool:
    """Whether it is missing from Python's tables of Unicode, as the latest emoji always are."""
    return unicodedata.category(character) == "Cn"


def _is_space(character: str) -> bool:
    return unicodedata.category(character) == "Zs"


def saved(file: bytes) -> str:
    """A file's text. Notepad may add a byte-order mark, and PowerShell's `>` writes UTF-16."""
    return file.decode(json.detect_encoding(file), errors="replace")


def typed(word: bytes) -> str:
    """A name or password that was sent before the terminal could say which kind it is."""
    try:
        return word.decode()
    except UnicodeDecodeError:
        return word.decode("cp437")


def graphemes(text: str) -> Sequence[str]:
    """What a reader takes for single characters: a letter with its marks, or a joined emoji."""
    return list(iter_graphemes(text)) if _MAY_JOIN.search(text) else text


def width(text: str) -> int:
    """Columns that harmless text takes: two for a wide character, none for an accent."""
    return len(text) if text.isascii() else sum(map(_columns, graphemes(text)))


@lru_cache(maxsize=1024)
def _columns(grapheme: str) -> int:
    if not unicodedata.category(grapheme[0]).startswith(("L", "M")):
        return max(0, wcswidth(grapheme))
    # Most terminals give a column to each letter and spacing vowel of an Indic syllable.
    return sum(unicodedata.category(each) == "Mc" or max(0, wcwidth(each)) for each in grapheme)


def cut(text: str, columns: int) -> str:
    """As much of the start of harmless text as fits, without parting a letter from its marks."""
    if text.isascii():
        return text[:columns]
    end = 0
    for grapheme in graphemes(text):
        if (columns := columns - _columns(grapheme)) < 0:
            break
        end += len(grapheme)
    return text[:end]


def fit(text: str, columns: int, align: Align = "left") -> str:
    """Harmless text, cut or padded to exactly `columns`."""
    columns = max(0, columns)
    text = cut(harmless(text), columns)
    spare = columns - width(text)
    before = {"left": 0, "centre": spare // 2, "right": spare}[align]
    return " " * before + text + " " * (spare - before)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def json_text(value: object, indent: int | None = None) -> str:
    """Writes JSON with moments to the second. Any other value that JSON lacks becomes a string."""

    def plain(other: object) -> str:
        return other.isoformat(timespec="seconds") if isinstance(other, datetime) else str(other)

    return json.dumps(value, default=plain, indent=indent)
