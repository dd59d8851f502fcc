"""Draws what is printed inside a card's edge: indices, pips, pictures, and the back's pattern."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from carddoor.games.cards import Card, rank, suit
from carddoor.sdk.drawing.pictures import ACES, COURTS, NUMERALS, PIPS, enlarged, picture
from carddoor.sdk.look import CardStyle, Pattern
from carddoor.terminal import colours
from carddoor.terminal.cells import Cells, Pen, cells, pad, pen
from carddoor.terminal.colours import (
    BLACK,
    BLUE,
    BRIGHT,
    BROWN,
    CYAN,
    DARK_GREY,
    GREEN,
    GREY,
    MAGENTA,
    RED,
    WHITE,
    YELLOW,
)

SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}

HEADER_ROWS = 3  # taken by a rank and a suit that are drawn in blocks

# For each height of field, the rows that have a pip at both sides, and those with one between.
_PIPS = {
    3: "/1 /02 /012 02/ 02/1 012/ 012/1 012/02 012/012 012/012",
    5: "/2 /04 /024 04/ 04/2 024/ 024/1 024/13 0134/2 0134/13",
    7: "/3 /06 /036 06/ 06/3 036/ 036/1 036/15 0246/3 0246/15",
    9: "/4 /17 /147 17/ 17/4 147/ 147/2 147/26 1357/4 1357/26",
}
_PLAIN_COURTS = {
    "J": (" __/ ", "( J )", " \\_/ "),
    "Q": (" .o. ", "( Q )", "/___\\"),
    "K": ("\\^^^/", "| K |", "|___|"),
}
# Whether a pixel is inked, by its distance from the middle.
_PATTERNS: dict[Pattern, Callable[[int, int], bool]] = {
    "lattice": lambda x, y: (x + y) % 4 == 0 or (x - y) % 4 == 0,
    "chequer": lambda x, y: (x + y) % 2 == 0,
    "stripes": lambda x, y: (x + y) % 4 < 2,
    "waves": lambda x, y: (y + abs(x % 4 - 2)) % 4 == 0,
    "rings": lambda x, y: (abs(x) + abs(y)) % 3 == 0,
}
_PLAIN_PATTERNS = dict(zip(_PATTERNS, "x#/~o", strict=True))

blend = lru_cache(maxsize=1024)(colours.blend)


def face_name(card: Card) -> str:
    """Returns a card's name as its corner shows it, such as 10♥."""
    return rank(card).replace("T", "10") + SUIT_SYMBOLS[suit(card)]


def shaded(colour: int, depth: int) -> int:
    """Darkens one of the 256 colours, for a card that is `depth` rows back."""
    return blend(colour, 16, 0.12 + 0.08 * depth) if depth else colour


def suit_ink(style: CardStyle, card: Card, paper: int) -> int:
    ink = style.palette.red_suits if suit(card) in "DH" else style.palette.black_suits
    if style.four_colour and suit(card) in "DC":
        ink = {"D": (BLUE, 20), "C": (GREEN, 28)}[suit(card)][style.deep]
    if style.deep and paper == BLACK:
        return {"D": 87 if style.four_colour else 210, "H": 210}.get(
            suit(card), 120 if ink == 28 else 231
        )
    if style.deep:  # darker on a shaded card, to stand out as well
        darker = {160: 88 if paper < 251 else 124, 28: 22, 20: 18}
        return darker.get(ink, ink) if 232 <= paper < 253 else ink
    if paper in (BLACK, BLUE):
        return {BLACK: WHITE, BLUE: CYAN | BRIGHT}.get(ink, ink | BRIGHT)
    return ink


def takes_header(style: CardStyle, columns: int) -> bool:
    """Says whether a face this wide has room for its rank and suit in blocks, side by side."""
    return style.blocks and columns >= 11


def head_rows(style: CardStyle, columns: int, rows: int) -> int:
    """Returns how many rows the rank and the suit take, at the top of a face of this size."""
    if not (takes_header(style, columns) and rows > HEADER_ROWS):
        return 1
    return HEADER_ROWS * (2 if columns > 20 and rows > 14 else 1)


@lru_cache(maxsize=1024)
def header(
    style: CardStyle, card: Card, columns: int, paper: int, times: int = 1
) -> Sequence[Cells]:
    """Draws the rank at the left and the suit at the right, large enough to read across a room."""
    margin = "." * (columns > 11 * times)
    numeral, pip = enlarged(NUMERALS[rank(card)], times), enlarged(PIPS[suit(card)], times)
    pixels = [
        (margin + left).ljust(columns - len(right + margin), ".") + right + margin
        for left, right in zip(numeral, pip, strict=True)
    ]
    above = ["." * columns] * times
    return tuple(picture(above + pixels, {"r": suit_ink(style, card, paper)}, paper))


def face(
    style: CardStyle, card: Card, columns: int, rows: int, paper: int, depth: int
) -> list[Cells]:
    """Draws every row inside a card's sides: a head, a field with a picture or pips, and a foot."""
    colour = suit_ink(style, card, paper)
    ink, margin = pen(colour, paper), " " * (columns > 9)
    index = cells((margin + face_name(card)).ljust(columns), ink)
    if (height := head_rows(style, columns, rows)) > 1:
        # The index in text is at the left, where it still shows in a hand that is fanned out.
        head, foot = header(style, card, columns, paper, height // HEADER_ROWS), [index]
    elif style.blocks and rows >= 7 and columns >= 5 and (depth or rank(card) not in "JQK"):
        head, foot = [index, *picture(_stacked(card, columns, depth), {"r": colour}, paper)], []
    else:
        head, foot = [index], [cells((face_name(card) + margin).rjust(columns), ink)] * (rows > 2)
    room = rows - len(head) - len(foot)
    if depth or not room:  # of a covered card only the top is sure to show
        field, foot = [], [""] * len(foot) if depth else foot
    else:
        field = _field(style, card, columns, room, paper)
    above = (room - len(field)) // 2
    lines = (*head, *[""] * above, *field, *[""] * (room - len(field) - above), *foot)
    # A blank is the same cell on every card, so it is not sent again when one replaces another.
    bare = pen(paper, paper)
    return [pad(line, columns, bare, "centre").replace(" " + ink, " " + bare) for line in lines]


def _field(style: CardStyle, card: Card, columns: int, rows: int, paper: int) -> list[Cells]:
    ink = suit_ink(style, card, paper)
    if rank(card) in "JQK" and style.portraits:
        pixels = _largest(COURTS[rank(card)], columns, rows)
        return picture(pixels, _court_inks(style, card, paper), paper)
    if rank(card) in "JQK" and columns >= 5:
        return [cells(line, pen(ink, paper)) for line in _PLAIN_COURTS[rank(card)][:rows]]
    if style.blocks and rank(card) == "A" and (pixels := _largest(ACES[suit(card)], columns, rows)):
        return picture(pixels, {"r": ink}, paper)
    if takes_header(style, columns) and rows > 1:
        return picture(_largest(ACES[suit(card)], columns, rows - 1), {"r": ink}, paper)
    pip = SUIT_SYMBOLS[suit(card)] if style.pips else "*"
    return [cells(line.replace("*", pip), pen(ink, paper)) for line in _pips(card, columns, rows)]


def large_symbol(symbol: str, columns: int, rows: int, with_pen: Pen) -> list[Cells]:
    """Draws a suit's symbol as a picture. Any other text, or too little room, gives no rows."""
    suits = [each for each, its in SUIT_SYMBOLS.items() if its == symbol]
    pixels = _largest(ACES[suits[0]], columns, rows) if suits else ()
    return picture(pixels, {"r": ord(with_pen[0])}, ord(with_pen[1]))


def _largest(pictures: Sequence[Sequence[str]], columns: int, rows: int) -> Sequence[str]:
    """Returns the largest picture that fits, or an empty one if none does."""
    fitting = (each for each in pictures[::-1] if len(each[0]) <= columns and len(each) <= 2 * rows)
    return next(fitting, ())


def _stacked(card: Card, columns: int, depth: int) -> list[str]:
    """Puts the rank above the suit, for a card too narrow to have them side by side."""
    lines = (*NUMERALS[rank(card)], "", *(() if depth else (*PIPS[suit(card)], "")))
    return [line.center(columns, ".") for line in lines]


def _pips(card: Card, columns: int, rows: int) -> list[str]:
    if rows < 3 or columns < 5:
        return ["*"]
    rows = max(height for height in _PIPS if height <= rows)
    sides, middle = _PIPS[rows].split()["A23456789T".index(rank(card))].split("/")
    gap = " " * max(1, (columns - 1) // 5)
    lines = [
        gap.join(" *"[str(row) in each] for each in (sides, middle, sides)) for row in range(rows)
    ]
    if rank(card) == "T" and rows == 3:
        lines[1] = "* * * *" if columns > 5 else "** **"
    return lines


def _court_inks(style: CardStyle, card: Card, paper: int) -> dict[str, int]:
    red = suit(card) in "DH"
    if not style.deep:
        robe, trim = (RED, MAGENTA) if red else (BLUE, CYAN)
        skin, beard = (GREY, DARK_GREY) if paper == WHITE else (BROWN, WHITE)
        hair = BROWN if paper == WHITE else BLACK
        plain = (BROWN if paper == WHITE else YELLOW, robe, trim, skin, hair, beard, BLACK, RED)
        return dict(zip("grtshwkl", plain, strict=True))
    robe, trim, hair = (160, 124, 130) if red else (25, 18, 94)
    return dict(zip("grtshwkl", (178, robe, trim, 223, hair, 248, 16, 167), strict=True))


def back(style: CardStyle, columns: int, rows: int, depth: int) -> list[Cells]:
    paper = style.palette.card_back
    ink = blend(paper, 231, 0.3) if style.deep else paper | BRIGHT
    if style.deep:
        ink, paper = shaded(ink, depth), shaded(paper, depth)
    if not style.blocks:
        return [cells(_PLAIN_PATTERNS[style.pattern] * columns, pen(ink, paper))] * rows
    inked, border = _PATTERNS[style.pattern], rows > 2 and columns > 3
    pixels = [
        "".join(".#"[inked(x - columns // 2, y - rows)] for x in range(columns))
        for y in range(2 * rows)
    ]
    if border:
        pixels[0] = pixels[-1] = "o" * columns
    rim = shaded(style.palette.card_face, depth) if style.deep else GREY
    return picture(pixels, {"#": ink, "o": rim}, paper)


def back_edge(style: CardStyle, columns: int) -> Cells:
    """Draws the one row that shows of a face-down card with another card on it."""
    if not style.blocks:
        return back(style, columns, 1, 0)[0]
    paper = style.palette.card_back
    return cells(
        "▀" * columns, pen(blend(paper, 231, 0.4) if style.deep else paper | BRIGHT, paper)
    )
