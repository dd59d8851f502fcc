"""The score sheet on the full screen: over the table after a hand, and in the side panel."""

from functools import lru_cache

from carddoor.plaintext import fit
from carddoor.sdk import Area, Frame, Look, Party, Patch, ScoreSheet, label, panel, totals
from carddoor.ui.screen.parts.side import Block, PanelLine


def _row(head: str, cells: list[object], columns: int) -> str:
    return head.rjust(3) + "".join(" " + fit(str(cell), columns - 1, "right") for cell in cells)


def _rows(sheet: ScoreSheet, party: Party, columns: int) -> list[str]:
    """Gives the heading, a row for each hand, and the totals."""
    seats, scores = party.clockwise, totals(sheet, (0,) * len(party.names))
    names: list[object] = [
        name if len(name) < columns - 1 else name.removeprefix("House ").replace("Guest ", "G")
        for name in map(party.name, seats)
    ]
    hands = (
        _row(str(n), [hand[seat] for seat in seats], columns) for n, hand in enumerate(sheet, 1)
    )
    return [_row("", names, columns), *hands, _row("=", [scores[seat] for seat in seats], columns)]


def laid_over(frame: Frame, look: Look, sheet: ScoreSheet, party: Party) -> Frame:
    """Lays the sheet on a table, and clears away whatever would stick out from under it."""
    patches = _drawn(look, sheet, party)
    return [*(each for each in frame if not each.mask & patches[0].mask), *patches]


@lru_cache(maxsize=256)
def _drawn(look: Look, sheet: ScoreSheet, party: Party) -> tuple[Patch, ...]:
    """Short of room, it leaves out the earliest hands."""
    area, pens, seats = look.area, look.dark, len(party.names)
    margin = int(area.rows >= 18)
    columns = min(14, (area.columns - 6 - 2 * margin) // seats)
    heading, *hands, total = _rows(sheet, party, columns)
    hands, wide = hands[-(area.rows - 5 - 2 * margin) :], 3 + seats * columns
    box = area.centred(wide + 3 + 2 * margin, len(hands) + 5 + 2 * margin)
    inks = [pens.muted] * (len(hands) - 1) + [pens.text]
    lines = [(heading, pens.text), *zip(hands, inks, strict=False)]
    lines += [("─" * wide, pens.rule), (total, pens.accent)]
    inside = Area(box.x + 1 + margin, box.y + 1 + margin, wide, len(lines))
    return panel(box, "Score sheet", pens), *(
        label(inside.x, y, text, ink) for y, (text, ink) in enumerate(lines, inside.y)
    )


@lru_cache(maxsize=1024)
def block(side: Area, sheet: ScoreSheet, party: Party) -> Block:
    heading, *hands, total = _rows(sheet, party, (side.columns - 8) // len(party.names))
    lines = (PanelLine(" ", row) for row in hands[-side.rows // 3 :])
    return Block("Score sheet", (PanelLine(" ", heading), *lines, PanelLine(" ", total, "accent")))
