"""What a caller's terminal can do, judged from its TERM and never from the server's."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

CharsetName = Literal["utf8", "cp437", "ascii"]

LARGEST_WINDOW = 1000  # columns or rows; a larger claim is taken as no claim

_BBS_TERMS = ("ansi", "pcansi", "pc-ansi", "qansi", "scoansi", "syncterm", "cterm", "pc3")
_COLOURFUL_TERMS = ("alacritty", "contour", "foot", "ghostty", "iterm", "kitty", "rio", "wezterm")
_MODERN_TERMS = (
    *("xterm", "screen", "tmux", "linux", "rxvt", "putty", "konsole", "gnome", "vte", "st-"),
    *("mintty", "cygwin", "mlterm", "nsterm", "eterm", *_COLOURFUL_TERMS),
)


@dataclass(frozen=True, slots=True)
class Profile:
    charset: CharsetName = "ascii"
    colours: Literal[16, 256] = 16
    modern: bool = False  # has xterm's modes; otherwise it gets only what ANSI.SYS knew
    ansi: bool = False  # whether ANSI is promised, or the caller must be asked
    suit_letters: bool = False
    mouse: bool = False

    @classmethod
    def of_term(cls, term: str) -> Self:
        term = term.lower()
        if term == "utf8ansi":
            return cls("utf8", ansi=True)
        if term.startswith(_BBS_TERMS):
            return cls("cp437", ansi=True)
        deep = any(word in term for word in ("256col", "direct", "truecolor", *_COLOURFUL_TERMS))
        if deep or term.startswith(_MODERN_TERMS):
            return cls("utf8", 256 if deep else 16, modern=True, ansi=True, mouse=True)
        return cls()


class Size(NamedTuple):
    columns: int
    rows: int

    @classmethod
    def believable(cls, columns: int, rows: int) -> "Size":
        """0 means unknown. Old cryptlib clients claim 80x48, whatever their screen is."""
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
