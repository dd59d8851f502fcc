"""A cell has room for one character, so a grapheme of several is given one that stands for it.

The stand-ins are private-use characters, which no user's text can bring to a cell. They are never
given out again, since cached cells hold them, and so their number is bounded.
"""

_FIRST, _MOST = 0xF0000, 65_000
_LONGEST = 16  # characters of a grapheme. No word or emoji needs more; a tower of accents does

_stand_ins: dict[str, str] = {}
_graphemes: dict[str, str] = {}


def glyph_for(grapheme: str) -> str:
    """Returns a grapheme's stand-in or, once those have run out, its first character."""
    if len(grapheme) == 1:
        return grapheme
    grapheme = grapheme[:_LONGEST]
    if grapheme not in _stand_ins and len(_stand_ins) < _MOST:
        _stand_ins[grapheme] = stand_in = chr(_FIRST + len(_stand_ins))
        _graphemes[stand_in] = grapheme
    return _stand_ins.get(grapheme, grapheme[0])


def grapheme_of(glyph: str) -> str:
    return _graphemes.get(glyph, glyph)
