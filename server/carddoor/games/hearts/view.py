"""The Hearts table: the trick in the middle, a seat on each side of it, and the player's hand."""

from carddoor.games.hearts.narrator import RECEIVED, TAKEN
from carddoor.games.hearts.rules import Hearts, Trick, fanned
from carddoor.sdk import (
    HIDDEN,
    Area,
    Card,
    Frame,
    Look,
    Mark,
    TableScene,
    card_at,
    card_shape,
    hand_at,
    held_at,
    label,
    plate_at,
    space_at,
    tiles_at,
    totals,
)

_ARROWS = {1: "◄ Pass left", 2: "▲ Pass across", 3: "Pass right ►"}


def draw(look: Look, scene: TableScene) -> Frame:
    position: Hearts = scene.position
    area, own = look.area, scene.party.own
    rows = (
        min(13, area.rows * 2 // 5)
        if look.is_tall
        else max(3 + (area.rows > 12), min(area.rows * 3 // 10, 8 if area.columns < 190 else 14))
    )
    field = area._replace(rows=area.rows - rows - 1)  # The last row is for the player's name.
    received = position.passed[position.giver(own)] if own is not None and position.trick else ()
    held = scene._replace(picked=received) if scene.focus == RECEIVED else scene
    margin = 0 if look.compact else area.columns // 20
    hand = Area(area.x + margin, field.bottom, area.columns - 2 * margin, rows)
    frame = hand_at(look, hand, held, 13)
    # The seats at the sides get what the trick leaves. In a tall window they lie above it.
    side = 12 if look.compact else min(24, area.columns // 5)
    inset = 0 if look.compact else area.columns // 16
    is_open = any(card != HIDDEN for card in position.hands[scene.party.clockwise[2]])
    top = 1 + (4 + (field.rows >= 28) if field.rows >= 20 else bool(is_open))
    middle = Area(
        area.x + side + inset,
        field.y + top,
        area.columns - 2 * (side + inset),
        field.rows - top,
    )
    if look.is_tall:
        middle = Area(area.x + 8, middle.y, area.columns - 16, middle.rows)
    frame += _trick(look, middle, scene)
    frame += _seats(look, field, middle, side, inset, scene)
    if position.tricks[: -1 if scene.focus == TAKEN else None]:
        last = position.tricks[-2 if scene.focus == TAKEN else -1]
        frame += _corner(look, field, side, 0, "Last trick", last.cards)
    if received:
        frame += _corner(look, field, side, 1, "You received", received)
    return frame


def _trick(look: Look, area: Area, scene: TableScene) -> Frame:
    position: Hearts = scene.position
    trick = position.tricks[-1] if scene.focus == TAKEN else position.trick
    if not trick:
        return _passing(look, area, scene)
    shape = card_shape(min(area.columns // 3, max(15, look.area.columns // 9)), area.rows // 2)
    across = min(shape.columns + 1 + shape.columns // 4, (area.columns - shape.columns) // 2)
    down = min(area.rows - shape.rows, shape.rows + 1)
    x, y, _, _ = area.centred(shape.columns, shape.rows + down)
    places = ((x, y + down), (x - across, y + down // 2), (x, y), (x + across, y + down // 2))
    frame, cards = [], dict(trick.plays)
    for seat, place in zip(scene.party.clockwise, places, strict=True):
        if seat in cards:
            frame.append(card_at(look, *place, shape, cards[seat], _mark(trick, seat)))
        elif seat in position.to_act:
            frame.append(space_at(look, *place, shape))
    return frame


def _passing(look: Look, area: Area, scene: TableScene) -> Frame:
    """Draws three places, which fill with the cards that the player picks to pass."""
    position: Hearts = scene.position
    own, words = scene.party.own, f" {_ARROWS[position.direction]} "
    cards = () if own is None else position.passed[own] or fanned(tuple(scene.picked))
    shape = card_shape(min(13, area.columns // 3), max(3, area.rows * 2 // 3))
    x, y, _, rows = area.centred(3 * shape.columns, shape.rows + 1)
    places = range(x, x + 3 * shape.columns, shape.columns)
    return [
        *(space_at(look, across, y, shape) for across in places[len(cards) :]),
        *(
            card_at(look, across, y, shape, card)
            for across, card in zip(places, cards, strict=False)
        ),
        label(area.centred(len(words), 1).x, y + rows - 1, words, look.felt.accent),
    ]


def _mark(trick: Trick, seat: int) -> Mark:
    return "chosen" if len(trick.cards) == 4 and seat == trick.winner else ""


def _seats(
    look: Look, field: Area, middle: Area, side: int, inset: int, scene: TableScene
) -> Frame:
    position: Hearts = scene.position
    scores, frame = totals(position.sheet, (0,) * 4), []
    wide = min(20 if look.compact else 26, field.columns - 2 * side - 2)
    centre = field.centred(wide, 1).x
    flank = max(field.y + 2, middle.y - 2 if look.is_tall else middle.centred(1, 6).y)
    plates = (
        Area(centre, look.area.bottom - 1, wide, 1),
        Area(field.x + inset, flank, side, 2),
        Area(centre, field.y + (middle.y - field.y > 5), wide, 1),
        Area(field.right - inset - side, flank, side, 2),
    )
    for at, (seat, plate) in enumerate(zip(scene.party.clockwise, plates, strict=True)):
        points = position.points[seat]
        figure = f"{scores[seat]} {points:+}" if points else str(scores[seat])
        frame.append(plate_at(look, plate, scene, seat, figure))
        below = plate._replace(
            y=plate.bottom + (field.rows >= 20 and not look.is_tall),
            rows=min(4, field.bottom - plate.bottom),
        )
        if at == 2:
            between = field.centred(field.columns - 2 * side - 2, 1)
            below = between._replace(y=plate.bottom, rows=max(1, middle.y - plate.bottom - 1))
        if at:
            frame += held_at(look, below, position.hands[seat])
    return frame


def _corner(
    look: Look, field: Area, side: int, is_right: int, title: str, cards: tuple[Card, ...]
) -> Frame:
    """Shows a few cards under a title, in one of the upper corners."""
    shape = card_shape(5, 3)
    if field.rows < 20 or look.compact:
        tiles = tiles_at(look, 0, 0, cards, side)
        columns = max(len(title), tiles.place[2])
        x = field.right - columns - (not look.compact) if is_right else field.x + (not look.compact)
        return [
            label(x, field.y, title, look.felt.muted),
            tiles_at(look, x, field.y + 1, cards, side),
        ]
    x = field.right - 2 - shape.columns * len(cards) if is_right else field.x + 2
    shown = (
        card_at(look, x + at * shape.columns, field.y + 2, shape, card)
        for at, card in enumerate(cards)
    )
    return [label(x + 1, field.y + 1, title, look.felt.muted), *shown]
