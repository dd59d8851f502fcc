"""Draws a few cards on the table, to show what the options do."""

from collections.abc import Iterable

from carddoor.sdk import Area, Look, Patch, card_at, card_shape, label

_CARDS = ("AS", "KH", None, "7D", "QC", "TH")
_ADVICE = ("Garbled? Press C", "until this is right.")


def beside(look: Look, area: Area, cues: bool) -> tuple[Area, Iterable[Patch]]:
    """Gives the area left for the list, and the sample, which lies beside or below it."""
    if look.compact:
        rest = area._replace(rows=area.rows - 2)
        return rest, _draw(look, area._replace(y=rest.bottom, rows=2), cues)
    rest = area._replace(columns=max(45, area.columns // 2))
    return rest, _draw(
        look, area._replace(x=rest.right + 2, columns=area.columns - rest.columns - 2), cues
    )


def _draw(look: Look, area: Area, cues: bool) -> Iterable[Patch]:
    yield Patch(area.x, area.y, [look.nap * area.columns] * area.rows)
    if look.compact:
        shape, across, (x, y) = card_shape(3, 2), len(_CARDS) - 1, (area.x + 1, area.y)
        pitch, words = 4, Area(area.x + 22, area.y, 20, 2)
    else:
        shape, across = card_shape((area.columns - 2) // 3, (area.rows - 4) // 2), 3
        pitch = shape.columns
        x, y, _, rows = area.centred(3 * pitch, 2 * shape.rows + 4)
        words = Area(area.x, y + rows - 2, area.columns, 2)
    for index, card in enumerate(_CARDS[: len(_CARDS) // across * across]):
        row, column = divmod(index, across)
        is_cued = card == "7D" and cues
        yield card_at(
            look,
            x + column * pitch,
            y + row * (shape.rows + 1),
            shape,
            card,
            "cue" if is_cued else "",
        )
    for down, line in enumerate(_ADVICE):
        yield label(words.x, words.y + down, line, look.felt.text, words.columns, "centre")
