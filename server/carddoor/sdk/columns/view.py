"""Draws a game of columns, with the game's own places and the four piles of home."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from carddoor.games.cards import RANKS, SUITS
from carddoor.sdk.columns.tableau import HOME, Carry, Pile, Tableau
from carddoor.sdk.drawing.card_art import Mark, Shape, card_at, card_shape, space_at
from carddoor.sdk.drawing.effects import Effect, glide
from carddoor.sdk.drawing.faces import face_name
from carddoor.sdk.drawing.piles import column_at, deck_at, spread_at
from carddoor.sdk.look import Area, Look
from carddoor.sdk.view import Scene, Tally, View
from carddoor.sdk.widgets import backdrop, blank
from carddoor.terminal.cells import STRIDE, Frame, Patch, cells, label, length, pad, target

_MOST_GLIDES = 4


class Reserve(NamedTuple):
    """A reserve is a place of the game's own, such as a cell, a stock or a waste."""

    place: str  # what a click on it gives
    caption: str  # its key
    cards: Pile = ()  # those on show, fanned out into the next gap if there are several
    deck: tuple[int, int] | None = (
        None  # in place of cards: how many are face down, and of how many
    )


_Reserves = Callable[[Any], Sequence[Reserve]]
_Figures = Callable[[Any], Sequence[tuple[str, int]]]


class _Layout(NamedTuple):
    lefts: tuple[int, ...]  # of each column
    figures: Area
    top: int  # of the reserves and home, with their captions on the row above
    top_shape: Shape
    columns: int  # the row that they start on, likewise
    shape: Shape


def tableau_view(
    title: str, emblem: tuple[str, str], reserves: _Reserves, figures: _Figures
) -> View:
    """Makes a view from two functions of a position: its reserves, and any figures to show."""
    draw, effect = partial(_draw, reserves, figures), partial(_effect, reserves)
    return View(title, draw, emblem=emblem, effect=effect)


@lru_cache(maxsize=512)
def _layout(look: Look, count: int) -> _Layout:
    """Rows go to the columns first: the top row gets whole cards only when both have room."""
    area = look.area
    roomy = area.rows >= 18
    shape = card_shape(area.columns // count, max(3, (area.rows + 3) // 4 - (not roomy)))
    pitch = min(area.columns // count, shape.columns + 2)
    width = (count - 1) * pitch + shape.columns
    x, spaced = area.x + (area.columns - width) // 2, area.rows >= 30
    top = area.y + 1 + roomy + spaced
    top_shape = shape if area.rows >= 26 else Shape(shape.columns, 3 if area.rows >= 16 else 2)
    lefts = tuple(range(x, x + count * pitch, pitch))
    figures = Area(x, area.y, width, 1)
    if not roomy:  # they share a row with the captions, above home
        figures = Area(lefts[-4], area.y, min(area.right, x + width + 2) - lefts[-4], 1)
    return _Layout(lefts, figures, top, top_shape, top + top_shape.rows + 1 + spaced, shape)


@lru_cache(maxsize=4096)
def _caption(look: Look, x: int, y: int, columns: int, words: str, lit: bool) -> Patch:
    pen = look.gold.text if lit else look.felt.accent
    return label(x + (columns - len(words) - 1) // 2, y, f" {words} ", pen)


@lru_cache(maxsize=4096)
def _figures(
    look: Look, area: Area, own: tuple[tuple[str, int], ...], tally: Tally | None
) -> tuple[Patch, ...]:
    """Draws as many figures as fit, each at a fixed width so that one changing moves no other."""
    figures = [(name, f"{value:,}".ljust(5 if name == "Score" else 3)) for name, value in own]
    if tally:
        standing = [(tally.day_name, f"{tally.day:<6,}"), ("Month", f"{tally.month:<7,}")]
        figures[3:3] = [*standing, ("Rank", tally.rank)]
    pens, row = look.felt, ""
    for at, (name, value) in enumerate(figures):
        more = cells(f" {name} ", pens.muted) + cells(f"{value} ", pens.text if at else pens.accent)
        if length(row + more) > area.columns + 1:
            break
        row += more
    band = Area(look.area.x, area.y, look.area.columns + (not look.side), 1)
    return blank(band, pens), Patch(area.x, area.y, [pad(row, area.columns, pens.text)])


@lru_cache(maxsize=512)
def _lanes(look: Look, count: int) -> tuple[Patch, ...]:
    """Makes the bare felt under each column a target, so that a card can be dropped short."""
    plan = _layout(look, count)
    felt = backdrop(look, look.felt).rows[plan.columns - 1 : look.area.bottom]
    spans = [slice(x * STRIDE, (x + plan.shape.columns) * STRIDE) for x in plan.lefts]
    return tuple(
        Patch(x, plan.columns - 1, (row[span] for row in felt), target(f"{at}:"))
        for at, (x, span) in enumerate(zip(plan.lefts, spans, strict=True), 1)
    )


def _column(
    look: Look, position: Tableau, place: str, chosen: int = 0, cued: int = 0
) -> tuple[Patch, ...]:
    plan = _layout(look, len(position.columns))
    cards = (None,) * position.face_down(place) + position.pile(place)
    x, y, rows = plan.lefts[int(place) - 1], plan.columns, look.area.bottom - plan.columns
    return column_at(look, x, y, plan.shape, cards, rows, chosen, cued, place)


def _reserve(look: Look, plan: _Layout, x: int, reserve: Reserve, mark: Mark) -> Iterator[Patch]:
    place, _, cards, deck = reserve
    y, shape = plan.top, plan.top_shape
    if deck:
        yield deck_at(look, x, y, shape, *deck, mark, place)
    elif cards:
        cards = cards[-1 - (plan.lefts[1] - plan.lefts[0]) // 4 :]
        x += 4 * (len(cards) - 1)
        yield from spread_at(look, x, y, shape, cards, mark, place)
    else:
        yield space_at(look, x, y, shape, "", mark, place)


def _cues(position: Tableau) -> dict[str, int]:
    """Counts the cards of each source that could go on another card, or home."""
    best = (position.best_carry(source) for source in position.sources if source not in SUITS)
    return {carry.source: carry.cards for carry in best if carry and position.builds(carry)}


def _draw(reserves: _Reserves, figures: _Figures, look: Look, scene: Scene) -> Frame:
    position: Tableau = scene.position
    plan, pointer = _layout(look, len(position.columns)), position.cards_left and scene.pointer
    source, aim, count = Carry.read(pointer or "") or (pointer, "", 0)
    cues = _cues(position) if scene.cues and not pointer else {}
    width = plan.shape.columns

    def mark(place: str) -> Mark:
        return "chosen" if place == source else "cue" if place == aim or place in cues else ""

    moves = sum(not move.endswith(HOME) for move in scene.moves)
    own = (("Score", position.score), *figures(position), ("Moves", moves))
    frame = [*_lanes(look, len(plan.lefts)), *_figures(look, plan.figures, own, scene.tally)]
    for x, reserve in zip(plan.lefts, reserves(position), strict=False):
        frame += _reserve(look, plan, x, reserve, mark(reserve.place))
        lit = reserve.place in (source, aim)
        frame.append(_caption(look, x, plan.top - 1, width, reserve.caption, lit))
    going = position.pile(source)[-1][1] if source and aim == HOME else None
    for x, suit, height in zip(plan.lefts[-4:], SUITS, position.home, strict=True):
        where, click = (
            (look, x, plan.top, plan.top_shape),
            suit if suit in position.sources else HOME,
        )
        how = "cue" if suit == going or source == HOME else mark(suit)
        frame.append(
            card_at(*where, RANKS[height - 1] + suit, how, click)
            if height
            else space_at(*where, face_name(f"A{suit}")[1:], how, HOME)
        )
    for at, x in enumerate(plan.lefts if position.cards_left else ()):
        place = str(at + 1)
        frame.append(_caption(look, x, plan.columns - 1, width, place, place in (source, aim)))
        chosen, cued = count * (place == source), cues.get(place, place == aim)
        frame += _column(look, position, place, chosen, cued)
    return frame


def _effect(reserves: _Reserves, look: Look, scene: Scene, before: Tableau) -> Effect:
    """Glides the card that was moved, and then those that went home after it."""
    plan = _layout(look, len(before.columns))

    def tops(position: Tableau) -> dict[str, tuple[int, int]]:
        corners = {
            card: (x, plan.top)
            for x, reserve in zip(plan.lefts, reserves(position), strict=False)
            for card in reserve.cards
        }
        for x, suit, height in zip(plan.lefts[-4:], SUITS, position.home, strict=True):
            corners |= {each + suit: (x, plan.top) for each in RANKS[:height]}
        for at, pile in enumerate(position.columns, 1):
            corners |= dict.fromkeys(pile, _column(look, position, str(at))[-1].place[:2])
        return corners

    was, now = tops(before), tops(scene.position)
    ends = {pile[-1] for pile in before.columns + scene.position.columns if pile}
    moved = [
        card
        for card, (x, y) in now.items()
        if card in was and (was[card][0] != x or (was[card][1] == plan.top) != (y == plan.top))
        if card in ends or y == plan.top
    ]
    moved.sort(key=lambda card: (now[card][1] == plan.top, RANKS.index(card[0])))
    flights = (glide(look, plan.shape, card, was[card], now[card]) for card in moved[:_MOST_GLIDES])
    return sum(flights, ())
