"""This finds listed words in a text, through case, spacing and look-alike letters.

The text is cut into words, and a match is one word or several in a row. So "b a d" and "B.4.D"
hold "bad", and "badge" does not.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from carddoor.domain.accounts import handles, lookalikes

# These stand for letters by custom, although Unicode does not call them look-alikes.
_STAND_INS = str.maketrans("@4$5378|!", "aassetbli")
_CLOSING_MARKS = re.compile(r"[!|]+(?!\w)")
# The end of a contraction joins nothing, or "he'll" would be "hell".
_CONTRACTION = re.compile(r"(?<=\w)['’](?:s|t|d|m|ll|re|ve)\b", re.IGNORECASE)
# A handle runs its words together, as in BadWolf99.
_SEAM = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d+$)")


class WordList:
    def __init__(self, words: Iterable[str]) -> None:
        self._by_shape = defaultdict[str, list[str]](list)
        for word in words:
            self._by_shape[lookalikes.folded(word)].append(word)
        self._longest = max(map(len, self._by_shape), default=0)

    def find(self, text: str) -> str | None:
        """Return the first listed word that the text holds."""
        if not self._by_shape:
            return None
        text = unicodedata.normalize("NFKC", handles.visible(text))
        for passage in _CONTRACTION.split(text):
            for reading in dict.fromkeys((passage, _with_letters(passage))):
                for word in self._among(list(_words(reading))):
                    return word
        return None

    def _among(self, words: list[str]) -> Iterator[str]:
        shapes = list(map(lookalikes.folded, words))
        for first in range(len(words)):
            shape = ""
            for last in range(first, len(words)):
                if len(shape := shape + shapes[last]) > self._longest:
                    break
                for listed in self._by_shape.get(shape, ()):
                    if _reads_as("".join(words[first : last + 1]), listed):
                        yield listed


def _with_letters(text: str) -> str:
    """Put letters in place of their stand-ins, but leave a number such as 455 as it is."""
    pieces = _CLOSING_MARKS.sub(" ", text).split()
    return " ".join(p.translate(_STAND_INS) if any(map(str.isalpha, p)) else p for p in pieces)


def _words(text: str) -> Iterator[str]:
    for is_word, run in groupby(text, lambda each: unicodedata.category(each)[0] in "LMN"):
        if not is_word:
            continue
        # Chinese and Japanese put no spaces between words, so any character may begin one.
        for is_wide, letters in groupby(
            run, lambda each: unicodedata.east_asian_width(each) == "W"
        ):
            piece = "".join(letters)
            yield from piece if is_wide else _SEAM.split(piece)


def _reads_as(written: str, listed: str) -> bool:
    """The two fold alike. Even so, 101 is not "lol", and "FAIL" is not "fall"."""
    if written.isdigit() and not listed.isdigit():
        return False
    return lookalikes.alike(written.lower() if written.isupper() else written, listed)
