"""Holds the pictures on the cards, and draws them in half blocks, two square pixels to a cell."""

from collections.abc import Mapping, Sequence

from carddoor.games.cards import RANKS
from carddoor.terminal.cells import Cells, pen


def _drawn(sheet: str) -> list[tuple[str, ...]]:
    """Cuts a sheet into the pictures that stand side by side on it."""
    return list(zip(*(line.split() for line in sheet.strip().splitlines()), strict=True))


# g gold, r robe, t trim, s skin, h hair, w white hair, k eyes, l lips, and e for a whole cell of
# skin with an eye in it. Smallest first.
_COURTS = (
    """
    .tt  g.g  g.g
    ttt  hsh  ggg
    .s.  hsh  .s.
    rrr  rrr  rwr
    """,
    """
    .ttg  .gg.  g..g
    tttt  hssh  gggg
    .ss.  hssh  .ss.
    rrrr  rrrr  rwwr
    """,
    """
    ..tt.  .g.g.  g.g.g
    .tttt  .rrr.  ggggg
    """,
    """
    .ttt.  .g.g.  g.g.g
    ttttt  .ggg.  ggggg
    .ese.  heseh  .ese.
    .ese.  heseh  .ese.
    ..r..  h.r.h  .www.
    .rrr.  .rrr.  rrwrr
    """,
    """
    ....gg.  .g.g.g.  g..g..g
    .tttg..  .ggggg.  gg.g.gg
    ttttttt  .hhhhh.  ggggggg
    hsssssh  hhssshh  wsssssw
    hsksksh  hsksksh  wsksksw
    .sssss.  hsssssh  wsssssw
    ..sss..  hsslssh  wwwlwww
    .rwwwr.  hhssshh  rwwwwwr
    rrrgrrr  .rgggr.  rrwwwrr
    rrrgrrr  rrrrrrr  rrrwrrr
    """,
    """
    ......gg.  ..g.g.g..  .g..g..g.
    ..ttttg..  ..ggggg..  .gg.g.gg.
    .tttttttt  .hhhhhhh.  .gggrggg.
    .hsssssh.  .hsssssh.  .wsssssw.
    .hsksksh.  .hsksksh.  .wsksksw.
    ..sssss..  hhssssshh  .wsssssw.
    ...sss...  hhsslsshh  .wwwlwww.
    .rrwwwrr.  hhhssshhh  rrwwwwwrr
    rrrrgrrrr  .rrgggrr.  rrrwwwrrr
    rtrrgrrtr  rrrrrrrrr  rgrrwrrgr
    """,
    """
    ........gg.  .....g.....  .g...g...g.
    ...ttttgg..  ...g.g.g...  .gg.ggg.gg.
    ..tttttgt..  ...ggrgg...  .ggggggggg.
    .tttttttttt  ..hhhhhhh..  .grggtggrg.
    ..hsssssh..  .hhhssshhh.  .wsssssssw.
    ..hsksksh..  .hhskskshh.  .wsskskssw.
    ..hsssssh..  .hhssssshh.  .wsssssssw.
    ...sslss...  .hhsslsshh.  .wswwwwwsw.
    ....sss....  hhhhssshhhh  .wwwwlwwww.
    ..wwwswww..  hhrsssssrhh  rrwwwwwwwrr
    .rrrwwwrrr.  .rrgsssgrr.  rrrwwwwwrrr
    rtrrrgrrrtr  rrrrgggrrrr  rgrrwwwrrgr
    rtrrrrrrrtr  rtrrrtrrrtr  rgrrrwrrrgr
    rtrrrgrrrtr  rtrrrrrrrtr  rgrrrgrrrgr
    """,
)
_ACES = (
    """
    .rrr.  ..r..  .....  ..r..
    .rrr.  .rrr.  rr.rr  .rrr.
    rrrrr  rrrrr  rrrrr  rrrrr
    rr.rr  .rrr.  rrrrr  rrrrr
    ..r..  ..r..  .rrr.  ..r..
    .rrr.  .....  ..r..  .rrr.
    """,
    """
    ..rrr..  ...r...  .rr.rr.  ...r...
    ..rrr..  ..rrr..  rrrrrrr  ..rrr..
    rrrrrrr  .rrrrr.  rrrrrrr  .rrrrr.
    rrrrrrr  .rrrrr.  .rrrrr.  rrrrrrr
    rr.r.rr  ..rrr..  ..rrr..  rr.r.rr
    ..rrr..  ...r...  ...r...  ..rrr..
    """,
    """
    ...rrr...  ....r....  .........  ....r....
    ..rrrrr..  ...rrr...  .rrr.rrr.  ...rrr...
    ..rrrrr..  ..rrrrr..  rrrrrrrrr  ..rrrrr..
    ...rrr...  .rrrrrrr.  rrrrrrrrr  .rrrrrrr.
    .rr.r.rr.  rrrrrrrrr  rrrrrrrrr  rrrrrrrrr
    rrrrrrrrr  .rrrrrrr.  .rrrrrrr.  rrrrrrrrr
    rrrrrrrrr  ..rrrrr..  ..rrrrr..  rrrrrrrrr
    .rr.r.rr.  ...rrr...  ...rrr...  .rr.r.rr.
    ....r....  ....r....  ....r....  ....r....
    ...rrr...  .........  .........  ...rrr...
    """,
)
_PIPS = """
    .rrr.  ..r..  rr.rr  ..r..
    .rrr.  .rrr.  rrrrr  .rrr.
    rrrrr  rrrrr  rrrrr  rrrrr
    rr.rr  .rrr.  .rrr.  rrrrr
    ..r..  ..r..  ..r..  ..r..
"""
_RANKS = """
    .rr.  rrrr  rrrr  r..r  rrrr  rrrr  rrrr  rrrr  rrrr  r.rrr  ..rr  rrrr.  r..r
    r..r  ...r  ...r  r..r  r...  r...  ...r  r..r  r..r  r.r.r  ...r  r..r.  r.r.
    rrrr  rrrr  .rrr  rrrr  rrrr  rrrr  ..rr  rrrr  rrrr  r.r.r  ...r  r..r.  rrr.
    r..r  r...  ...r  ...r  ...r  r..r  ..r.  r..r  ...r  r.r.r  r..r  r.rr.  r..r
    r..r  rrrr  rrrr  ...r  rrrr  rrrr  ..r.  rrrr  rrrr  r.rrr  rrrr  rrrrr  r..r
"""


def enlarged(pixels: Sequence[str], times: int) -> tuple[str, ...]:
    return tuple("".join(each * times for each in row) for row in pixels for _ in range(times))


def _sizes(names: str, sheets: Sequence[str], doubled: int) -> dict[str, list[tuple[str, ...]]]:
    """Lists each picture at every size, of which the largest is one of the others doubled."""
    sizes = zip(*map(_drawn, sheets), strict=True)
    return {
        name: [*each, enlarged(each[doubled], 2)] for name, each in zip(names, sizes, strict=True)
    }


COURTS, ACES = _sizes("JQK", _COURTS, -2), _sizes("CDHS", _ACES, -1)
PIPS = dict(zip("CDHS", _drawn(_PIPS), strict=True))
NUMERALS = dict(zip(RANKS, _drawn(_RANKS), strict=True))


def picture(pixels: Sequence[str], inks: Mapping[str, int], paper: int) -> list[Cells]:
    """Draws each letter as a pixel in that letter's ink, and any other character as paper."""
    rows = []
    for upper, lower in zip(pixels[::2], pixels[1::2], strict=True):
        row, ink, under = "", inks.get("k", paper), paper
        for above, below in zip(upper, lower, strict=True):
            if above == "e":
                glyph, ink, under = "·", inks["k"], inks["s"]
            else:
                glyph, ink, under = _cell(
                    inks.get(above, paper), inks.get(below, paper), ink, under
                )
            row += glyph + pen(under if glyph == " " else ink, under)
        rows.append(row)
    return rows


def _cell(above: int, below: int, ink: int, paper: int) -> tuple[str, int, int]:
    """Draws two pixels in the last cell's pen if it can, since a change of colour is 11 bytes."""
    if above == below:
        return ("█", ink, paper) if above == ink != paper else (" ", ink, above)
    return ("▄", below, above) if above == paper or below == ink else ("▀", above, below)
