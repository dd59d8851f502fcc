"""What is printed inside a card's edge: indices, pips, pictures, and the pattern on the back."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from carddoor.games.cards import Card, rank, suit
from carddoor.sdk.drawing.pictures import ACES, COURTS, PIPS, picture
from carddoor.sdk.look import CardStyle, Pattern
from carddoor.terminal import colours
from carddoor.terminal.cells import Cells, cells, pad, pen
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
    """As its corner shows it: 10♥."""
    return rank(card).replace("T", "10") + SUIT_SYMBOLS[suit(card)]


def shaded(colour: int, depth: int) -> int:
    """One of 256 colours, on a card that lies so far back."""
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


def face(
    style: CardStyle, card: Card, columns: int, rows: int, paper: int, depth: int
) -> list[Cells]:
    ink, name = pen(suit_ink(style, card, paper), paper), face_name(card)
    margin, border = " " * (columns > 9), [""] * (rows > 9)
    head = cells((margin + name).ljust(columns), ink)
    # Of a covered card only the top is sure to show, and half an index would mislead.
    foot = cells(("" if depth or rows < 3 else name + margin).rjust(columns), ink)
    room = max(0, rows - 2 - 2 * len(border))
    plain = not room or columns < 5 or (depth and rows < 7)
    field = [] if plain else _field(style, card, columns, room, paper, depth)
    above = (room - len(field)) // 2
    field = [""] * above + field + [""] * (room - len(field) - above)
    lines = (*border, head, *field, foot, *border)[:rows]
    # A blank is the same cell on every card, so it is not sent again when one replaces another.
    bare = pen(paper, paper)
    return [pad(line, columns, bare, "centre").replace(" " + ink, " " + bare) for line in lines]


def _field(
    style: CardStyle, card: Card, columns: int, rows: int, paper: int, depth: int
) -> list[Cells]:
    ink = suit_ink(style, card, paper)
    if depth and style.deep:
        ink = blend(ink, paper, 0.55) if suit(card) in "DH" else _faded(ink, paper)
    if rank(card) in "JQK" and not style.portraits:
        return [cells(line, pen(ink, paper)) for line in _PLAIN_COURTS[rank(card)][:rows]]
    if rank(card) in "JQK":
        pixels = _largest(COURTS[rank(card)], columns, rows)
        return picture(pixels, _court_inks(style, card, paper, depth), paper)
    if rank(card) == "A" and style.blocks and rows > 1:
        pixels = _largest(ACES[suit(card)], columns, rows)
        return picture(pixels, {"r": ink}, paper)
    if style.blocks and rows > 9:
        return picture(_drawn_pips(card), {"r": ink}, paper)
    pip = SUIT_SYMBOLS[suit(card)] if style.pips else "*"
    return [cells(line.replace("*", pip), pen(ink, paper)) for line in _pips(card, columns, rows)]


def _largest(pictures: Sequence[Sequence[str]], columns: int, rows: int) -> Sequence[str]:
    return [each for each in pictures if len(each[0]) <= columns and len(each) <= 2 * rows][-1]


def _places(card: Card, rows: int) -> list[str]:
    return _PIPS[rows].split()["A23456789T".index(rank(card))].split("/")


def _drawn_pips(card: Card) -> list[str]:
    """On the largest card each pip is a picture, 5 pixels square."""
    (sides, middle), pip = _places(card, 7), PIPS[suit(card)]
    pixels = [["."] * 19 for _ in range(26)]
    for x, places in ((0, sides), (7, middle), (14, sides)):
        for place in map(int, places):
            for y, row in enumerate(pip, place * 7 // 2):
                pixels[y][x : x + 5] = row
    return ["".join(row) for row in pixels]


def _pips(card: Card, columns: int, rows: int) -> list[str]:
    if rows < 3:
        return ["*"]
    rows = min(rows, max(_PIPS))
    sides, middle = _places(card, rows)
    gap = " " * max(1, (columns - 1) // 5)
    lines = [
        gap.join(" *"[str(row) in each] for each in (sides, middle, sides)) for row in range(rows)
    ]
    if rank(card) == "T" and rows == 3:
        lines[1] = "* * * *" if columns > 5 else "** **"
    return lines


def _court_inks(style: CardStyle, card: Card, paper: int, depth: int) -> dict[str, int]:
    red = suit(card) in "DH"
    if not style.deep:
        robe, trim = (RED, MAGENTA) if red else (BLUE, CYAN)
        skin, beard = (GREY, DARK_GREY) if paper == WHITE else (BROWN, WHITE)
        hair = BROWN if paper == WHITE else BLACK
        plain = (BROWN if paper == WHITE else YELLOW, robe, trim, skin, hair, beard, BLACK, RED)
        return dict(zip("grtshwkl", plain, strict=True))
    robe, trim, hair = (160, 124, 130) if red else (25, 18, 94)
    inks = (178, robe, trim, 223, hair, 248, 16, 167)
    return {
        letter: _faded(ink, paper) if depth else ink
        for letter, ink in zip("grtshwkl", inks, strict=True)
    }


@lru_cache(maxsize=256)
def _faded(ink: int, paper: int) -> int:
    """As an engraving: a covered picture must not draw the eye from the free cards."""
    grey = round(sum(colours.rgb(ink)) / 3 * 0.4 + colours.rgb(paper)[0] * 0.5)
    return colours.nearest((grey, grey, grey), range(232, 256))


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
    """The one row that shows of a back with another card on it."""
    if not style.blocks:
        return back(style, columns, 1, 0)[0]
    paper = style.palette.card_back
    return cells(
        "▀" * columns, pen(blend(paper, 231, 0.4) if style.deep else paper | BRIGHT, paper)
    )
