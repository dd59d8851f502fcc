"""The ansi, utf8 and ascii formats are lines of characters."""

from collections.abc import Callable
from itertools import groupby

from carddoor.reports.bulletin import Bulletin
from carddoor.reports.rendering import poster, spread
from carddoor.reports.rendering.pixels import Ink
from carddoor.reports.rendering.poster import Row
from carddoor.reports.rendering.spelling import respelt
from carddoor.terminal import cp437
from carddoor.terminal.artwork import sauce

_RESET = "\x1b[0m"
_SAUCE_COLUMNS = 80

# Uprights are colons, since a BBS may take a bar for the start of a code.
_SEVEN_BIT = str.maketrans("╭╮╰╯─│┬├┤═╧■·", "..''-:-::==#.")


def as_ansi(bulletin: Bulletin) -> bytes:
    bulletin = respelt(bulletin, "cp437")
    rows = _rows(bulletin, colour=True, one_screen=True)
    art = cp437.encode("".join(_coloured(row, _dos_colours) + "\r\n" for row in rows))
    return art + sauce.record(
        title=bulletin.title,
        author=bulletin.board,
        group="",
        date=bulletin.updated.date(),
        size=len(art),
        columns=_SAUCE_COLUMNS,
        rows=len(rows),
    )


def as_utf8(bulletin: Bulletin, *, colour: bool, one_screen: bool = False) -> bytes:
    rows = _rows(respelt(bulletin, "utf8"), colour=colour, one_screen=one_screen)
    lines = [_coloured(row, _modern_colours) if colour else _bare(row) for row in rows]
    return "".join(line + "\n" for line in lines).encode()


def as_ascii(bulletin: Bulletin) -> bytes:
    rows = poster.rows(respelt(bulletin, "ascii"), colour=False)
    return "".join(_bare(row).translate(_SEVEN_BIT) + "\r\n" for row in rows).encode("ascii")


def _rows(bulletin: Bulletin, *, colour: bool, one_screen: bool) -> list[Row]:
    """Art is shown a screen at a time. Plain text is read, or searched, a line at a time."""
    if colour and len(bulletin.sheets) > 1:
        return spread.rows(bulletin, one_screen=one_screen)
    return poster.rows(bulletin, colour=colour)


def _bare(row: Row) -> str:
    return "".join(span.text for span in row).rstrip()


def _coloured(row: Row, colours: Callable[[Ink, Ink], str]) -> str:
    """Each row sets and resets its own colours, as a BBS may put a prompt between any two."""
    runs = groupby((span for span in row if span.text), lambda span: (span.ink, span.paper))
    parts = [colours(*pen) + "".join(span.text for span in run) for pen, run in runs]
    return "".join(parts) + _RESET


def _dos_colours(ink: Ink, paper: Ink) -> str:
    bright, hue = divmod(ink, 8)
    return f"\x1b[0;{'1;' * bright}3{hue}{f';4{paper:d}' if paper else ''}m"


def _modern_colours(ink: Ink, paper: Ink) -> str:
    # Bold no longer means bright, and the terminal's own background may be white.
    bright, hue = divmod(ink, 8)
    return f"\x1b[{9 if bright else 3}{hue};4{paper:d}m"
