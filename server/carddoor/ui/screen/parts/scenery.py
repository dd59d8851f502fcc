"""Draws the cards that lie around a board, in a window that has the room."""

from functools import lru_cache

from carddoor.sdk import Look, Patch, card_at, card_shape
from carddoor.sdk.widgets import widest_board

_HANDS = (("TS", "JH", "QC", "KD", "AS"), (None, None, "7H", "KS", "QH"))


@lru_cache(maxsize=256)
def scenery(look: Look) -> tuple[Patch, ...]:
    page = look.page
    margin = (page.columns - widest_board(look) - 6) // 2
    if margin < 16 or page.rows < 20:
        return ()
    shape = card_shape(margin // 2, page.rows // 3)
    step, patches = shape.rows // 2, list[Patch]()
    top = page.y + (page.rows - 4 * step - shape.rows) // 2
    for left, hand in zip((0, page.right - margin), _HANDS, strict=True):
        x = left + (margin - shape.columns - 4) // 2
        for at, card in enumerate(hand):
            depth, beneath = min(3, len(hand) - 1 - at), tuple(patches[-at:][-2:] if at else ())
            where = (
                x + (4, 2, 0, 2, 4)[at] if left == 0 else x + (0, 2, 4, 2, 0)[at],
                top + at * step,
            )
            patches.append(card_at(look, *where, shape, card, depth=depth, on=beneath))
    return tuple(patches)


@lru_cache(maxsize=256)
def tucked_behind(look: Look, board: Patch) -> tuple[Patch, ...]:
    """Draw a few cards that show over a board's top edge, where no larger ones lie beside it."""
    x, y, columns, _ = board.place
    if look.compact or scenery(look) or (showing := min(4, y - look.page.y)) < 2:
        return ()
    shape, patches = card_shape(7, 5), list[Patch]()
    for at, card in enumerate(("JC", "QD", "KS", "AH")):
        place = x + columns - 25 + 5 * at, y - showing + (at in (0, 3) and showing > 2)
        depth = 0 if look.cards.stark else min(2, 3 - at)
        patches.append(card_at(look, *place, shape, card, depth=depth, on=tuple(patches[-1:])))
    return tuple(patches) if board.place[3] >= shape.rows else ()


@lru_cache(maxsize=256)
def table_below(look: Look, top: int) -> tuple[Patch, ...]:
    """On a phone, draw felt and a hand of cards in the rows that a page leaves empty."""
    area = look.page._replace(y=top, rows=look.page.bottom - top)
    if not look.compact or area.rows < 5:
        return ()
    shape, hand = card_shape(9, area.rows - 2), _HANDS[0]
    x, y, _, _ = area.centred(len(hand) * shape.columns, shape.rows)
    patches = (card_at(look, x + at * shape.columns, y, shape, it) for at, it in enumerate(hand))
    return Patch(0, top, [look.nap * look.size.columns] * area.rows), *patches
