"""This module draws the full screen, and says what keys and clicks mean."""

from types import MappingProxyType

from carddoor import sdk
from carddoor_golf.rules import COLUMNS, DRAW, Golf


def draw(look: sdk.Look, scene: sdk.Scene) -> sdk.Frame:
    """Draws seven columns, with the stock and the pile beside them, or below on a phone."""
    position: Golf = scene.position
    area, pens = look.area, look.felt
    if look.is_tall:
        shape, large = sdk.Shape(area.columns // 7, 4), sdk.card_shape(15, area.rows - 19)
        columns = area.centred(7 * shape.columns, area.rows)._replace(rows=area.rows - large.rows)
        middle, y = area.columns // 2, area.bottom - large.rows - 1
        stock, pile = (middle - large.columns, y), (middle + 2, y)
    else:
        shape = large = sdk.card_shape((area.columns - 4) // 8, min(9, (area.rows - 4) // 2))
        area = area.centred(area.columns, 2 * shape.rows + 8)
        columns = area.centred(8 * shape.columns + 4, area.rows)
        x = columns.right - shape.columns
        stock, pile = (x, area.y + 1), (x, area.y + shape.rows + 2)
    frame = [sdk.blank(area._replace(rows=1), pens)]
    for at, (move, cards) in enumerate(zip(COLUMNS, position.columns, strict=True)):
        x, y, rows = columns.x + at * shape.columns, area.y + 1, columns.rows - 2
        is_held = scene.held == f"{move}:{len(cards) - 1}"
        chosen, cued = is_held or scene.pointer == move, scene.cues and move in position.plays()
        frame.append(sdk.label(x + shape.columns // 2, area.y, move, pens.accent))
        frame += sdk.column_at(look, x, y, shape, cards, rows, chosen, cued, move, is_held)
    left, marked = len(position.stock), scene.pointer == DRAW
    takes_it = scene.held and scene.held.partition(":")[0] in position.plays()
    return [
        *frame,
        sdk.label(stock[0], stock[1] - 1, str(left), pens.muted, large.columns, "centre"),
        sdk.deck_at(look, *stock, large, left, 16, "chosen" if marked else "", DRAW),
        *sdk.spread_at(look, *pile, large, [position.top], "cue" if takes_it else "", "pile"),
        sdk.figure(columns.right - 10, area.bottom - 1, 10, "Score", position.score, pens, True),
    ]


class GolfControls(sdk.PileControls[Golf]):
    moves = MappingProxyType({"enter": DRAW, **{column: column for column in COLUMNS}})
    hints = (sdk.Hint("1-7", "play"), sdk.Hint("Enter", "draw"))
