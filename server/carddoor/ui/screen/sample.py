"""A few cards on the table, to show what the options do."""

from collections.abc import Iterable

from carddoor.sdk.card_art import Shape, card_at
from carddoor.sdk.look import Look
from carddoor.sdk.widgets import Area
from carddoor.terminal.cells import Patch, fill, label

ROWS = 6


def draw(look: Look, area: Area) -> Iterable[Patch]:
    shape, rows = (Shape(3, 2), 4) if look.compact else (Shape(7, 5), 5)
    y, step = area.y + area.rows - rows, max(4, shape.columns)
    yield fill(area.x, y, area.columns, rows, look.felt.text)
    for index, card in enumerate(("AS", "KH", "QC", "JD", None)):
        yield card_at(look, area.x + 1 + index * step, y + look.compact, shape, card)
    x = area.x + 2 + 5 * step
    yield label(x, y + 1, "Garbled? Press C", look.felt.text)
    yield label(x, y + 2, "until this is right.", look.felt.text)
