"""The full screen: what is drawn, and what keys and clicks mean."""

from types import MappingProxyType

from carddoor import sdk
from carddoor_golf.rules import COLUMNS, DRAW, Golf


def draw(look: sdk.Look, scene: sdk.Scene) -> sdk.Frame:
    """Seven columns, with the stock and the pile beside them, as large as the window allows."""
    position: Golf = scene.position
    area, pens = look.area, look.felt
    shape = sdk.card_shape((area.columns - 4) // 8, (area.rows - 4) // 2)
    x, y, _, _ = area.centred(8 * shape.columns + 4, area.rows)
    frame = [sdk.blank(area._replace(rows=1), pens)]
    for move, cards in zip(COLUMNS, position.columns, strict=True):
        chosen, cued = scene.pointer == move, scene.cues and move in position.plays()
        frame.append(sdk.label(x + shape.columns // 2, y, move, pens.accent))
        frame += sdk.column_at(look, x, y + 1, shape, cards, area.rows - 2, chosen, cued, move)
        x += shape.columns
    x, left = x + 4, len(position.stock)
    mark: sdk.Mark = "chosen" if scene.pointer == DRAW else ""
    return [
        *frame,
        sdk.label(x, y, str(left), pens.muted, shape.columns, "centre"),
        sdk.deck_at(look, x, y + 1, shape, left, 16, mark, DRAW),
        sdk.card_at(look, x, y + shape.rows + 2, shape, position.top),
        sdk.figure(
            x + shape.columns - 10, area.bottom - 1, 10, "Score", position.score, pens, True
        ),
    ]


class GolfControls(sdk.Controls[Golf]):
    moves = MappingProxyType({"enter": DRAW, **{column: column for column in COLUMNS}})
    hints = (sdk.Hint("1-7", "play"), sdk.Hint("Enter", "draw"))

    def click(self, position: Golf, target: str) -> sdk.Move:
        return target.partition(":")[0]  # any card of a column stands for its last
