"""Handles that a reader could take for each other, by Unicode's table of confusables (UTS 39)."""

import unicodedata
from functools import lru_cache
from importlib import import_module

from carddoor.domain.accounts import handles


def alike(one: str, other: str) -> bool:
    one, other = _as_shown(one), _as_shown(other)
    return len(one) == len(other) and all(map(_pass_for_each_other, one, other))


def spellings(handle: str) -> list[set[str]]:
    """For each place in the key of a handle that is alike, all that could stand there."""
    return [
        {twin.casefold() for case in {letter, letter.upper()[0]} for twin in _twins(case)}
        for letter in handles.key(handle)
    ]


def _as_shown(handle: str) -> str:
    plain = handles.tidy(unicodedata.normalize("NFKC", handles.visible(handle)))
    return plain.replace("ß", "ss")  # as in its key


def _pass_for_each_other(one: str, other: str) -> bool:
    if (one + other).isascii() and (one + other).isalpha():
        # I passes for l. If case were ignored as well, Ian would be Lan, and Ali would be All.
        return one.lower() == other.lower() or other in _twins(one)
    return any(
        twin.casefold() == second.casefold()
        for first, second in ((one, other), (other, one))
        for twin in _twins(first)
    )


@lru_cache(maxsize=1024)
def _twins(letter: str) -> frozenset[str]:
    """Itself included. On a terminal rn is no m, so only single characters count."""
    # Imported on first use: the table is large, and only a new account needs it.
    table = import_module("confusable_homoglyphs.confusables").confusables_data
    parts = unicodedata.normalize("NFD", letter)
    found, accents = {parts[0]}, parts[1:]
    for _ in range(2):  # the table joins each character to a prototype, not to its fellows
        found |= {twin["c"] for each in found for twin in table.get(each, ())}
    # A right-to-left character is listed between direction marks.
    twins = (unicodedata.normalize("NFC", each.strip("\u200e") + accents) for each in found)
    return frozenset({letter, *(twin for twin in twins if len(twin) == 1)})
