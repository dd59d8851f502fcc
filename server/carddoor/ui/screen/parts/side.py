"""Draws the side panel's titled blocks of lines, in the width that a table leaves over."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from carddoor.plaintext import harmless, width
from carddoor.reports.columns import shorten
from carddoor.sdk.look import Area, Look
from carddoor.sdk.widgets import blank, strip, wrapped
from carddoor.terminal.cells import Cells, Patch, cells, pad

Tone = Literal["plain", "muted", "accent"]


class PanelLine(NamedTuple):
    """A line with a `value` takes one row, and one without takes as many as its text needs."""

    text: str = ""
    value: str = ""
    tone: Tone = "plain"
    lead: str = ""  # before the text, and picked out: whoever said it
    bar: tuple[int, int] | None = None  # so much of so much, in place of the text


class Block(NamedTuple):
    title: str
    lines: tuple[PanelLine, ...]
    brief: str = ""  # in a window with no panel, this goes on the line above the notes
    latest_last: bool = False  # short of room, it loses its first lines and not its last


@lru_cache(maxsize=1024)
def panel(look: Look, blocks: tuple[Block, ...]) -> tuple[Patch, ...]:
    """The first blocks have first claim on the rows. A block with no lines is left out."""
    assert look.side
    area = Area(look.side.x + 2, look.side.y + 1, look.side.columns - 4, look.side.rows - 1)
    pens, rows = look.dark, list[Cells]()
    for title, lines, _, latest_last in blocks:
        body = [row for line in lines for row in _rows(look, line, area.columns)]
        room = min(len(body), area.rows - len(rows) - 1)
        if room > 0:
            rule = cells(f"{title.upper()} ", pens.accent) + cells("─" * area.columns, pens.rule)
            rows += (rule, *(body[-room:] if latest_last else body[:room]), "")
    return (
        _ground(look),
        *(
            strip(area.x, y, pad(row, area.columns, pens.text))
            for y, row in zip(range(area.y, area.bottom), rows, strict=False)
        ),
    )


@lru_cache(maxsize=256)
def _ground(look: Look) -> Patch:
    assert look.side
    x, y, columns, rows = look.side
    if look.dark.paper != look.felt.paper:
        return blank(look.side, look.dark)
    return Patch(x, y, [pad(cells("│", look.dark.rule), columns, look.dark.text)] * rows)


@lru_cache(maxsize=4096)
def _rows(look: Look, line: PanelLine, columns: int) -> tuple[Cells, ...]:
    return tuple(_set(look, line, columns))


def _set(look: Look, line: PanelLine, columns: int) -> Iterator[Cells]:
    pens = look.dark
    ink = {"plain": pens.text, "muted": pens.muted, "accent": pens.accent}[line.tone]
    lead, value = harmless(line.lead), harmless(line.value)
    room = max(1, columns - width(value) - bool(value))
    if line.bar:
        done = min(room, line.bar[0] * room // max(1, line.bar[1]))
        full, empty = "█░" if look.blocks else "#."
        text = cells(full * done, ink) + cells(empty * (room - done), pens.rule)
    elif value:
        text = cells(shorten(harmless(f"{lead} {line.text}" if lead else line.text), room), ink)
    else:
        first, *rest = wrapped(f"{lead} {line.text}" if lead else line.text, columns - bool(lead))
        yield cells(first[: len(lead)], pens.accent) + cells(first[len(lead) :], ink)
        yield from (cells(" " * bool(lead) + row, ink) for row in rest)
        return
    yield pad(text, columns - width(value), ink) + cells(value, ink)
