"""Names and titles are respelled so that a character set holds them and a BBS leaves them be."""

import re
import unicodedata
from dataclasses import replace
from functools import partial

from carddoor.plaintext import printable
from carddoor.reports.bulletin import Bulletin
from carddoor.reports.sheet import Sheet
from carddoor.terminal.charsets import BBS_CODE_START
from carddoor.terminal.profile import CharsetName

# These ask for a narrow or a wide picture, and terminals disagree on whether to oblige.
_PRESENTATION = dict.fromkeys((0xFE0E, 0xFE0F))

# Letters that Unicode does not decompose, such as Ł, ø and Æ, are spelt out in their names.
_LATIN = re.compile(r"LATIN (CAPITAL|SMALL) (?:LETTER|LIGATURE) (?:DOTLESS )?(\w\w?)(?: WITH .+)?")
_STAND_INS = {
    "ß": "ss",
    "ẞ": "SS",
    "þ": "th",
    "Þ": "Th",
    "ð": "d",
    "Ð": "D",
    **dict.fromkeys("‘’´", "'"),
    **dict.fromkeys("“”«»", '"'),
    **dict.fromkeys("‐‑–—", "-"),
    **dict.fromkeys("•·★☆♠♥♦♣", "*"),
    "\N{FRACTION SLASH}": "/",
}


def spell(text: str, charset: CharsetName) -> str:
    text = unicodedata.normalize("NFC", printable(text)).translate(_PRESENTATION)
    text = "".join(_nearest(character, charset) for character in text)
    # Last, because folding can make a code: a full-width bar becomes a plain one.
    return BBS_CODE_START.sub(r"\g<0> ", text)


def _nearest(character: str, charset: CharsetName) -> str:
    # Python's cp437 lacks the pictures below 0x20, which suits: a BBS takes those as codes too.
    if character.encode(charset, "ignore"):
        return character
    if character in _STAND_INS:
        return _STAND_INS[character]
    if unicodedata.category(character).startswith("M"):
        return ""
    if (parts := unicodedata.normalize("NFKD", character)) != character:
        folded = "".join(_nearest(part, charset) for part in parts)
        return "?" if "?" in folded else folded
    if letter := _LATIN.fullmatch(unicodedata.name(character, "")):
        return letter[2] if letter[1] == "CAPITAL" else letter[2].lower()
    return "?"


def respelt(bulletin: Bulletin, charset: CharsetName) -> Bulletin:
    """Do this before laying out, since respelling changes widths."""
    spelt = partial(spell, charset=charset)

    def respelt_sheet(sheet: Sheet) -> Sheet:
        return replace(
            sheet,
            asked=sheet.asked._replace(game=replace(sheet.game, title=spelt(sheet.game.title))),
            title=spelt(sheet.title),
            empty=spelt(sheet.empty),
            highlights=tuple(each._replace(text=spelt(each.text)) for each in sheet.highlights),
            lines=tuple(line._replace(cells=tuple(map(spelt, line.cells))) for line in sheet.lines),
        )

    sheets = tuple(map(respelt_sheet, bulletin.sheets))
    return replace(bulletin, board=spelt(bulletin.board), sheets=sheets)
