"""What a caller's terminal can do, judged from its TERM and environment, never the server's."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

CharsetName = Literal["utf8", "cp437", "ascii"]

LARGEST_WINDOW = 1000  # columns or rows; a larger claim is taken as no claim

# A TERM is a family, perhaps numbered, then its variants: iterm2, rxvt-unicode-256color.
_BBS_PROGRAMS = {"syncterm", "cterm", "magiterm"}
_BBS_FAMILIES = {"ansi", "pcansi", "pc", "qansi", "scoansi", *_BBS_PROGRAMS}
_PLAIN_FAMILIES = {"screen", "tmux", "linux", "rxvt", "cygwin", "eterm"}  # 16 unless they say more
_COLOURFUL_FAMILIES = {
    *("xterm", "putty", "konsole", "gnome", "vte", "st", "mintty", "mlterm", "nsterm"),
    *("alacritty", "contour", "foot", "ghostty", "iterm", "kitty", "rio", "wezterm"),
}
_MORE_COLOURS = re.compile(r"\b(256col(or)?|direct\d*|truecolor|24bit)\b")
_FEWER_COLOURS = re.compile(r"\b(\d{0,2}color|mono|old|r[56])\b")


@dataclass(frozen=True, slots=True)
class Profile:
    charset: CharsetName = "ascii"
    colours: Literal[0, 16, 256] = 16  # with none, what is drawn for 16 is shown in reverse video
    modern: bool = False  # has xterm's modes; otherwise it gets little more than ANSI.SYS knew
    ansi: bool = False  # whether ANSI is promised, or the caller must be asked
    suit_letters: bool = False
    draws_suits: bool = False  # known to take CP437's suits as pictures, and not as controls
    mouse: bool = False
    via_bbs: bool = False  # a BBS reads the output first, and may obey its own codes in it

    @classmethod
    def of_term(cls, term: str, environment: Mapping[str, str] | None = None) -> Self:
        """Judges a terminal by its TERM, and by the caller's NO_COLOR and COLORTERM."""
        term, environment = term.lower(), environment or {}
        family = re.split(r"[^a-z]", term)[0]
        if term == "utf8ansi":
            found = cls("utf8", ansi=True)
        elif family in _BBS_FAMILIES:
            found = cls("cp437", ansi=True, draws_suits=family in _BBS_PROGRAMS)
        elif family in _PLAIN_FAMILIES | _COLOURFUL_FAMILIES or _MORE_COLOURS.search(term):
            usual = family in _COLOURFUL_FAMILIES and not _FEWER_COLOURS.search(term)
            deep = usual or _MORE_COLOURS.search(f"{term} {environment.get('COLORTERM', '')}")
            found = cls("utf8", 256 if deep else 16, modern=True, ansi=True, mouse=True)
        else:
            found = cls()
        return replace(found, colours=0) if environment.get("NO_COLOR") else found


class Size(NamedTuple):
    columns: int
    rows: int

    @classmethod
    def believable(cls, columns: int, rows: int) -> "Size":
        """Replaces a claim of 0, a huge one, or old cryptlib clients' false 80x48, with 80x24."""
        if (columns, rows) == (80, 48):
            return FULL
        return cls(
            columns if 0 < columns <= LARGEST_WINDOW else FULL.columns,
            rows if 0 < rows <= LARGEST_WINDOW else FULL.rows,
        )

    def within(self, limit: "Size") -> "Size":
        return Size(min(self.columns, limit.columns), min(self.rows, limit.rows))


FULL = Size(80, 24)  # all but art and backgrounds keeps within 79 columns
COMPACT = Size(46, 19)
LARGEST = Size(240, 72)  # of a stage, which is centred in a window larger still
