"""What a shared table is drawn with: hands of cards, and the names beside them."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from math import ceil

from carddoor.games.cards import Card
from carddoor.plaintext import fit, width
from carddoor.sdk.drawing import faces
from carddoor.sdk.drawing.card_art import (
    CardPatch,
    Mark,
    Shape,
    card_shape,
    drawing,
    is_soft,
    paper_of,
)
from carddoor.sdk.look import Area, Look
from carddoor.sdk.tables.rules import HIDDEN
from carddoor.sdk.tables.scene import TableScene
from carddoor.terminal.cells import STRIDE, Cells, Patch, cells, label, pad, pen, target
from carddoor.terminal.colours import DARK_GREY

_TOUCH = 4  # the columns that a finger needs
_WIDEST_FANNED = 11  # A wider card has its suit at the right, where the next one would cover it.


def hand_at(look: Look, area: Area, scene: TableScene, most: int) -> list[Patch]:
    """Fans the nearest seat's cards across an area, with what is playable and chosen marked.

    `most` is the size of a whole hand. If that would be too tight to touch, and the area is tall
    enough, the cards lie in two rows.
    """
    held = scene.position.hands[scene.party.clockwise[0]]
    tiers = 2 if area.columns < _TOUCH * most + 1 and area.rows >= 8 else 1
    across, rows = ceil(most / tiers), area.rows // tiers
    shape = card_shape(area.columns // across, rows - 1)
    if shape.columns < _WIDEST_FANNED:  # It can be larger, and still be read with its edge covered.
        widest = min(_WIDEST_FANNED, max(7, area.columns // across + 2))
        shape = card_shape(widest, rows - 1)
    in_a_row = len(held) if len(held) <= across else ceil(len(held) / tiers)
    playable = scene.playable if scene.playable and len(scene.playable) < len(held) else None
    patches = []
    for tier in range(tiers):
        cards = held[::-1][tier * in_a_row : (tier + 1) * in_a_row][::-1]
        place = Area(area.x, area.bottom - tier * rows - shape.rows, area.columns, shape.rows)
        patches += fan_at(look, place, shape, cards, scene.picked, playable, scene.pointer, True)
    return patches


def fan_at(
    look: Look,
    area: Area,
    shape: Shape,
    cards: Sequence[Card],
    lit: Collection[Card] = (),
    playable: Collection[Card] | None = None,
    pointer: Card | None = None,
    is_held: bool = False,
) -> list[Patch]:
    """Spreads cards across the middle of an area, as openly as it allows.

    In a hand that is held, a card can be clicked, and rises a row when it is lit or pointed at.
    """
    step = min(shape.columns, (area.columns - shape.columns) // max(1, len(cards) - 1))
    x, patches, beneath = area.centred(step * (len(cards) - 1) + shape.columns, 1).x, [], None
    for behind, card in enumerate(cards, 1 - len(cards)):
        is_raised = is_held and (card == pointer or card in lit)
        mark: Mark = "chosen" if card in lit else "cue" if card in (playable or ()) else ""
        depth = int(playable is not None and card not in playable)
        place, click = (x, area.y - is_raised, shape), card * (is_held and card != HIDDEN)
        shows = step if behind else shape.columns
        patches.append(_fanned(look, *place, card, mark, depth, beneath, shows, click))
        if card == pointer:
            patches.append(label(x + 1, area.bottom - 1, "▲", look.felt.accent, step - 1, "centre"))
        if step < shape.columns:
            beneath = paper_of(look.cards, mark, depth)
        x += step
    return patches


@lru_cache(maxsize=8192)
def _fanned(
    look: Look,
    x: int,
    y: int,
    shape: Shape,
    card: Card,
    mark: Mark,
    depth: int,
    beneath: int | None,
    shows: int,
    click: str,
) -> Patch:
    """Draws a card of which so many columns show. It shades the last, whose colour is `beneath`."""
    style = look.cards
    rows = list(drawing(style, shape, None if card == HIDDEN else card, mark, depth * style.stark))
    if depth and not style.stark:  # It is still to be read, so only its paper is shaded.
        shade = {style.palette.card_face: paper_of(style, mark, depth)}
        rows = [_recoloured(row, shade) for row in rows]
    if card != HIDDEN and shows < shape.columns - 1 and shape.columns > 4:
        paper = chr(paper_of(style, mark, depth))
        blank = (" " + paper + paper) * (shape.columns - 2)
        has_foot = faces.face_name(card) in rows[-1][::STRIDE] and shape.columns <= _WIDEST_FANNED
        if has_foot:  # Half of the lower index would mislead.
            rows[-1] = rows[-1][:STRIDE] + blank + rows[-1][-STRIDE:]
        if shows < 4:  # The suit of a Ten is covered, so each card has its suit under its rank.
            pip = faces.face_name(card)[-1] + rows[0][STRIDE + 1] + paper
            rows[1] = rows[1][:STRIDE] + pip + blank[STRIDE:] + rows[1][-STRIDE:]
    if beneath is not None and is_soft(style):
        shadow = chr(faces.blend(beneath, 16, 0.3))
        rows = [row[:2] + shadow + row[STRIDE:] for row in rows]
    return CardPatch(x, y, rows, target(click))


def _recoloured(run: Cells, colours: dict[int, int]) -> Cells:
    each = range(0, len(run), STRIDE)
    return "".join(run[at] + run[at + 1 : at + STRIDE].translate(colours) for at in each)


@lru_cache(maxsize=4096)
def tiles_at(look: Look, x: int, y: int, cards: tuple[Card, ...], columns: int = 99) -> Patch:
    """Names some cards in one row, each on its own paper. Where space is short they share suits."""
    style, paper = look.cards, look.cards.palette.card_face
    names = [faces.face_name(card) for card in cards]
    gap = cells(" ", look.felt.text)
    if sum(map(len, names)) + len(names) - 1 > columns:
        follows = [*(card[1] for card in cards[1:]), ""]
        names = [
            card[0] + name[-1] * (card[1] != then)
            for card, name, then in zip(cards, names, follows, strict=True)
        ]
        gap = ""
    tiles = (
        cells(name, pen(faces.suit_ink(style, card, paper), paper))
        for name, card in zip(names, cards, strict=True)
    )
    return Patch(x, y, [gap.join(tiles)[: columns * STRIDE]])


def held_at(look: Look, area: Area, cards: Sequence[Card]) -> list[Patch]:
    """Shows another seat's hand in an area: its backs, or in a replay its cards, suit by suit."""
    if not cards or area.rows < 1:
        return []
    if cards[0] == HIDDEN:
        return [_backs(look, area, len(cards))] if area.rows > 1 else []
    rows = [tuple(cards)]
    if area.rows >= 4 and area.columns < 3 * len(cards) + 1:
        rows = [tuple(card for card in cards if card[1] == each) for each in "SHCD"]
    tiles = [tiles_at(look, 0, 0, row, area.columns) for row in rows if row]
    x = area.centred(max(each.place[2] for each in tiles), 1).x
    return [
        tiles_at(look, x, y, row, area.columns) for y, row in enumerate(filter(None, rows), area.y)
    ]


@lru_cache(maxsize=1024)
def _backs(look: Look, area: Area, count: int) -> Patch:
    """Draws a whole back, and to its left the edge of every other card."""
    style, shape = look.cards, card_shape(7, area.rows)
    edges = min(count - 1, area.columns - shape.columns)
    rim = style.palette.card_face if style.deep or style.blocks else DARK_GREY
    edge = cells("▐" * edges, pen(rim, style.palette.card_back))
    rows = drawing(style, shape, None, "", 0)
    if edges and shape.columns > 3:
        rows = tuple(row[:STRIDE] + edge + row[STRIDE:] for row in rows)
    return Patch(area.centred(len(rows[0]) // STRIDE, 1).x, area.y, rows)


def plate_at(look: Look, area: Area, scene: TableScene, seat: int, figure: str) -> Patch:
    """Names a seat beside its score, in one row or two. It is gold while that seat is to move."""
    is_to_act = seat in scene.position.to_act and scene.focus is None
    tag = scene.tags[seat] if scene.tags else ""
    return _plate(look, area, scene.party.name(seat), tag, figure, is_to_act)


@lru_cache(maxsize=2048)
def _plate(look: Look, area: Area, name: str, tag: str, figure: str, is_lit: bool) -> Patch:
    pens, inner = (
        look.gold if is_lit else look.dark if look.cards.deep else look.bar,
        area.columns - 2,
    )
    lead = cells("►" if is_lit else " ", pens.text)
    score = cells(figure, pens.text if is_lit else pens.accent)
    if area.rows > 1:
        rows = [
            cells(fit(name, inner), pens.text),
            pad(cells(tag, pens.muted), inner - width(figure), pens.text) + score,
        ]
    else:
        tail = cells(f" {tag} " if tag else " ", pens.muted) + score
        rows = [cells(fit(name, max(1, inner - len(tail) // STRIDE)), pens.text) + tail]
    leads = (lead, cells(" ", pens.text))
    return Patch(
        area.x,
        area.y,
        [pad(a + row, area.columns, pens.text) for a, row in zip(leads, rows, strict=False)],
    )
