"""Finds text that a reader could take for other text, by Unicode's confusables (UTS 39)."""

import unicodedata
from functools import lru_cache
from importlib import import_module

from carddoor.domain.accounts import handles

# `folded` makes one letter of these, since I passes for l. Ali is still not All, nor Ian Lan.
_TOLD_APART = [{"i", "l"}, {"i", "L"}, {"I", "L"}]


def folded(text: str) -> str:
    """Drops case, spacing, punctuation and stray marks, and uses one letter for all that look
    the same. `Sys.0p` gives `sysop`, as do its Cyrillic twins. Accents are kept."""
    return "".join(map(_shape, text if text.isascii() else _letters(text)))  # ASCII has no marks


def alike(one: str, other: str) -> bool:
    """Says whether a reader could take one name for the other."""
    if folded(one) != folded(other):
        return False
    pairs = zip(_letters(one), _letters(other), strict=False)
    return not any(set(pair) in _TOLD_APART for pair in pairs)


def _letters(text: str) -> list[str]:
    """Lists the characters that a reader goes by, without punctuation or stray marks."""
    letters: list[str] = []
    for each in unicodedata.normalize("NFKC", handles.visible(text)).replace("ß", "ss"):
        if not _is_mark(each):
            letters += [each] if _shape(each) else []
        elif letters and _script(letters[-1]) == _script(each):  # a Hindi or Thai vowel, say
            letters.append(each)
    return letters


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]


@lru_cache(maxsize=4096)
def _shape(character: str) -> str:
    """Returns the letter that stands for all that look like this, or nothing for punctuation."""
    if _is_mark(character):
        return character
    parts = unicodedata.normalize("NFD", character)
    base, accents = parts[0], parts[1:]
    # A Cyrillic н has no Latin twin, but its capital has, and case must make no difference.
    letter = _ascii_twin(base) or _ascii_twin(base.swapcase()[0])
    if not letter and base.isalnum():
        return min(twin.casefold() for twin in _twins(base.casefold()[0])) + accents
    return letter.replace("i", "l") + accents if letter.isalnum() else ""


def _ascii_twin(character: str) -> str:
    """Returns its ASCII look-alike in lower case, preferring a letter, and then a digit."""
    twins = (twin.lower() for twin in _twins(character) if twin.isascii())
    return max(twins, key=lambda twin: (twin.isalpha(), twin.isdigit(), twin), default="")


def _twins(character: str) -> set[str]:
    """Returns the character and its look-alikes. Pairs do not count: on a terminal rn is no m."""
    # Imported on first use: the table is large, and few calls need it.
    table = import_module("confusable_homoglyphs.confusables").confusables_data
    found = {character}
    for _ in range(2):  # the table joins each character to a prototype, not to its fellows
        found |= {twin["c"] for each in found for twin in table.get(each, ())}
    # A right-to-left character is listed between direction marks.
    return {character} | {twin for each in found if len(twin := each.strip("\u200e")) == 1}
