"""Draws a game of columns, with the game's own places and the four piles of home."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import repeat
from typing import Any, NamedTuple

from carddoor.games.cards import RANKS, SUITS
from carddoor.sdk.columns.controls import CAPTION
from carddoor.sdk.columns.layout import TableauLayout, layout
from carddoor.sdk.columns.tableau import HOME, Carry, Pile, Tableau
from carddoor.sdk.drawing.card_art import Mark, Shape, space_at
from carddoor.sdk.drawing.effects import Effect, glide
from carddoor.sdk.drawing.faces import face_name
from carddoor.sdk.drawing.piles import column_at, deck_at, spread_at
from carddoor.sdk.look import Area, Look
from carddoor.sdk.view import Scene, Tally, View
from carddoor.sdk.widgets import backdrop, blank
from carddoor.terminal.cells import STRIDE, Frame, Patch, cells, length, pad, target

_MOST_GLIDES = 4


class Reserve(NamedTuple):
    """A reserve is a place of the game's own, such as a cell, a stock or a waste."""

    place: str  # what a click on it gives
    caption: str  # its key
    cards: Pile = ()  # those on show, fanned out into the next gap if there are several
    deck: tuple[int, int] | None = None  # in place of cards: how many are face down, of how many


_Reserves = Callable[[Any], Sequence[Reserve]]
_Figures = Callable[[Any], Sequence[tuple[str, int]]]


def tableau_view(
    title: str, emblem: tuple[str, str], reserves: _Reserves, figures: _Figures
) -> View:
    """Makes a view from two functions of a position: its reserves, and any figures to show."""
    draw, effect = partial(_draw, reserves, figures), partial(_effect, reserves)
    return View(title, draw, emblem=emblem, effect=effect)


@lru_cache(maxsize=4096)
def _caption(look: Look, x: int, y: int, columns: int, words: str, click: str, lit: bool) -> Patch:
    """Draws a place's key above the card at `y`. On a phone it is large enough for a finger."""
    pens, run = look.felt, cells(f" {words} ", look.gold.text if lit else look.felt.accent)
    if not look.is_tall:
        return Patch(x + (columns - len(words) - 1) // 2, y - 1, [run], target(click))
    run = pad(run[STRIDE:-STRIDE] if length(run) > columns else run, columns, pens.text, "centre")
    return Patch(x, y - 2, [pad("", columns, pens.text), run], target(click))


@lru_cache(maxsize=4096)
def _figures(
    look: Look, area: Area, own: tuple[tuple[str, int], ...], tally: Tally | None
) -> tuple[Patch, ...]:
    """Draws as many figures as fit, each at a fixed width so that one changing moves no other."""
    figures = [(name, f"{value:,}".ljust(5 if name == "Score" else 3)) for name, value in own]
    if tally:
        standing = [(tally.day_name, f"{tally.day:<6,}"), ("Month", f"{tally.month:<7,}")]
        figures[3:3] = [*standing, ("Rank", tally.rank)]
    pens, rows = look.felt, [""]
    gap = cells(" " * (1 + (area.columns > 30)), pens.text)
    for at, (name, value) in enumerate(figures):
        more = cells(f"{name} ", pens.muted) + cells(value, pens.text if at else pens.accent)
        if rows[-1] and length(rows[-1] + more) > area.columns + value.endswith(" "):
            rows.append("")
        rows[-1] += more + gap
    lines = (pad(row, area.columns, pens.text) for row in rows[: area.rows])
    written = [Patch(area.x, y, [line]) for y, line in enumerate(lines, area.y)]
    if area.y == look.area.y:
        area = area._replace(x=look.area.x, columns=look.area.columns + (not look.side))
    return blank(area, pens), *written


@lru_cache(maxsize=512)
def _lanes(look: Look, plan: TableauLayout) -> tuple[Patch, ...]:
    """Makes the bare felt under each column a target, so that a card can be dropped short."""
    felt = backdrop(look, look.felt).rows[plan.columns - 1 : look.area.bottom]
    spans = [slice(x * STRIDE, (x + plan.shape.columns) * STRIDE) for x in plan.lefts]
    return tuple(
        Patch(x, plan.columns - 1, (row[span] for row in felt), target(f"{at}:"))
        for at, (x, span) in enumerate(zip(plan.lefts, spans, strict=True), 1)
    )


def _column(
    look: Look,
    plan: TableauLayout,
    position: Tableau,
    place: str,
    chosen: int = 0,
    cued: int = 0,
    is_held: bool = False,
) -> tuple[Patch, ...]:
    cards = (None,) * position.face_down(place) + position.pile(place)
    x, y, rows = plan.lefts[int(place) - 1], plan.columns, look.area.bottom - plan.columns
    return column_at(look, x, y, plan.shape, cards, rows, chosen, cued, place, is_held)


def _reserve(
    look: Look, plan: TableauLayout, x: int, y: int, reserve: Reserve, mark: Mark, is_held: bool
) -> Iterator[Patch]:
    (place, _, cards, deck), shape = reserve, plan.top_shape
    if deck:
        yield deck_at(look, x, y, shape, *deck, mark, place)
        return
    cards = cards[-1 - (plan.lefts[1] - plan.lefts[0]) // 4 :]
    last = x + 4 * (len(cards) - 1)
    if len(cards) <= is_held:
        yield space_at(look, x, y, shape, "", "" if is_held else mark, place)
    if is_held:  # what lies beneath shows while the top card is away
        yield from spread_at(look, last - 4, y, shape, cards[:-1], "", place)
        yield spread_at(look, last, y, shape, cards, mark, place)[-1]
    elif cards:
        yield from spread_at(look, last, y, shape, cards, mark, place)


@lru_cache(maxsize=4096)
def _home(
    look: Look, x: int, y: int, shape: Shape, suit: str, height: int, mark: Mark, click: str
) -> Patch:
    if not height:
        return space_at(look, x, y, shape, face_name(f"A{suit}")[1:], mark, HOME)
    return spread_at(look, x, y, shape, [RANKS[height - 1] + suit], mark, click)[0]


def _cues(position: Tableau) -> dict[str, int]:
    """Counts the cards of each source that could go on another card, or home."""
    best = (position.best_carry(source) for source in position.sources if source not in SUITS)
    return {carry.source: carry.cards for carry in best if carry and position.builds(carry)}


def _draw(reserves: _Reserves, figures: _Figures, look: Look, scene: Scene) -> Frame:
    position: Tableau = scene.position
    own_places, pointer = reserves(position), position.cards_left and scene.pointer
    plan = layout(look, len(position.columns), len(own_places))
    source, aim, count = Carry.read(pointer or "") or (pointer, "", 0)
    held = source if source and source == scene.held.partition(":")[0] else None
    aims = position.destinations(held, count) if held else (aim,)
    cues = _cues(position) if scene.cues and not pointer else {}
    width, lit = plan.shape.columns, {source, *aims}

    def mark(place: str) -> Mark:
        return "chosen" if place == source else "cue" if place in aims or place in cues else ""

    made = scene.moves + scene.taken_back
    moves = len(made) - sum(map(str.endswith, made, repeat(HOME)))
    own = (("Score", position.score), *figures(position), ("Moves", moves))
    frame = [*_lanes(look, plan), *_figures(look, plan.figures, own, scene.tally)]
    for (x, y), reserve in zip(plan.reserves, own_places, strict=True):
        place = reserve.place
        frame += _reserve(look, plan, x, y, reserve, mark(place), place == held)
        click = place if reserve.deck else f"{place}:{CAPTION}"
        frame.append(_caption(look, x, y, width, reserve.caption, click, place in lit))
    going = position.pile(source)[-1][1] if source and HOME in aims else None
    for (x, y), suit, height in zip(plan.homes, SUITS, position.home, strict=True):
        click = suit if suit in position.sources else HOME
        if suit == held:
            frame.append(_home(look, x, y, plan.top_shape, suit, height - 1, "", click))
        how = "cue" if suit == going or source == HOME else mark(suit)
        frame.append(_home(look, x, y, plan.top_shape, suit, height, how, click))
    for at, x in enumerate(plan.lefts if position.cards_left else ()):
        place = str(at + 1)
        click = f"{place}:{CAPTION}"
        frame.append(_caption(look, x, plan.columns, width, place, click, place in lit))
        chosen, cued = count * (place == source), cues.get(place, place in aims)
        frame += _column(look, plan, position, place, chosen, cued, place == held)
    return frame


def _effect(reserves: _Reserves, look: Look, scene: Scene, before: Tableau) -> Effect:
    """Glides the card that was moved, and then those that went home after it."""
    plan = layout(look, len(before.columns), len(reserves(before)))
    aside = {*plan.reserves, *plan.homes}

    def tops(position: Tableau) -> dict[str, tuple[int, int]]:
        corners = {
            card: corner
            for corner, reserve in zip(plan.reserves, reserves(position), strict=True)
            for card in reserve.cards
        }
        for corner, suit, height in zip(plan.homes, SUITS, position.home, strict=True):
            corners |= {each + suit: corner for each in RANKS[:height]}
        for at, pile in enumerate(position.columns, 1):
            corners |= dict.fromkeys(pile, _column(look, plan, position, str(at))[-1].place[:2])
        return corners

    was, now = tops(before), tops(scene.position)
    ends = {pile[-1] for pile in before.columns + scene.position.columns if pile}
    moved = [
        card
        for card, corner in now.items()
        if card in was and was[card] != corner
        if corner in aside or (card in ends and (was[card] in aside or was[card][0] != corner[0]))
    ]
    moved.sort(key=lambda card: (now[card] in aside, RANKS.index(card[0])))
    flights = (glide(look, plan.shape, card, was[card], now[card]) for card in moved[:_MOST_GLIDES])
    return sum(flights, ())
