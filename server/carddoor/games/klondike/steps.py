"""The hints, the house and the solver choose among steps: some draws, then a carry or two.

Each step in `progress` does what cannot be undone, or need never be: it turns a card, takes one
from the stock, sends one home or clears a column for a King. So no run of them is a circle.
"""

from collections.abc import Iterator
from typing import NamedTuple

from carddoor.games.klondike.rules import COLUMNS, DRAW, WASTE, Klondike
from carddoor.sdk import HOME, PACK, RANKS, SUITS, Card, Carry, Move, builds_on

NO_PROGRESS = "A whole pass offers no progress."

_KINGS = tuple(card for card in PACK if card[0] == "K")
_TAKES = {below: [card for card in PACK if builds_on(card, below)] for below in PACK}


class SolverStep(NamedTuple):
    card: Card  # the one that it is about: the lowest of a run
    carries: tuple[Carry, ...]
    waste: int = 0  # how many cards the waste must hold first, if the card comes from there

    def draws(self, position: Klondike) -> int:
        if not self.waste:
            return 0
        ahead = self.waste - len(position.waste)
        if ahead >= 0 and (ahead % position.draw == 0 or ahead == len(position.stock)):
            return -(-ahead // position.draw)
        return -(-len(position.stock) // position.draw) + 1 + -(-self.waste // position.draw)

    def moves(self, position: Klondike) -> list[Move]:
        return [*[DRAW] * self.draws(position), *(carry.move for carry in self.carries)]

    def taken(self, position: Klondike) -> Klondike:
        if self.waste:
            position = position.with_waste(self.waste)
        for carry in self.carries:
            position = position.carried(carry)
        return position


def _in_reach(position: Klondike) -> dict[Card, int]:
    """Maps each card that drawing can bring to the top of the waste to the waste's size then."""
    cards, draw = position.waste + position.stock, position.draw
    counts = {
        *range(draw, len(cards), draw),
        *range(len(position.waste), len(cards), draw),
        len(cards),
    }
    return {cards[count - 1]: count for count in sorted(counts) if count}


def _places(position: Klondike) -> dict[Card, list[str]]:
    """Maps each card to the places where it could go, if it were free to move."""
    places = {
        RANKS[n] + suit: [HOME] for suit, n in zip(SUITS, position.home, strict=True) if n < 13
    }
    places.pop(position.brought_back or "", None)
    for column, pile in zip(COLUMNS, position.columns, strict=True):
        for card in _TAKES.get(pile[-1], ()) if pile else ():
            places.setdefault(card, []).append(column)
    if () in position.columns:
        for king in _KINGS:
            places.setdefault(king, []).append(COLUMNS[position.columns.index(())])
    return places


def _from_the_stock(position: Klondike, places: dict[Card, list[str]]) -> Iterator[SolverStep]:
    for card, count in _in_reach(position).items():
        for target in places.get(card, ()):
            yield SolverStep(card, (Carry(WASTE, target),), count)


def _wants_a_space(position: Klondike) -> bool:
    waiting = (
        pile[0] for pile, down in zip(position.columns, position.beneath, strict=True) if down
    )
    cards = (*waiting, *position.waste, *position.stock)
    return () not in position.columns and any(card in _KINGS for card in cards)


def _plain(position: Klondike) -> Iterator[SolverStep]:
    places = _places(position)
    for source, pile, down in zip(COLUMNS, position.columns, position.beneath, strict=True):
        for at, card in enumerate(pile):
            for target in places.get(card, ()):
                above = len(pile) - at - 1
                if target != HOME:
                    if not at and (down or _wants_a_space(position)):
                        yield SolverStep(card, (Carry(source, target, len(pile)),))
                elif not above:
                    yield SolverStep(card, (Carry(source, HOME),))
                else:
                    # Not onto a card that could go home itself, or the run might be sent back.
                    for twin in places.get(pile[at + 1], ()):
                        if twin != HOME and not position.goes_home(position.pile(twin)[-1]):
                            yield SolverStep(
                                card, (Carry(source, twin, above), Carry(source, HOME))
                            )
    yield from _from_the_stock(position, places)


def _brought_back(position: Klondike, places: dict[Card, list[str]]) -> Iterator[SolverStep]:
    for suit, count in zip(SUITS, position.home, strict=True):
        card = RANKS[count - 1] + suit
        for target in places.get(card, ()) if count else ():
            yield SolverStep(card, (Carry(suit, target),))


def progress(position: Klondike) -> list[SolverStep]:
    """Lists the steps that make progress. Bringing a card back from home is the last resort."""
    if (steps := list(_plain(position))) or position.brought_back:
        return steps
    return [
        step._replace(carries=back.carries + step.carries)
        for back in _brought_back(position, _places(position))
        for step in _plain(back.taken(position))
        if len(step.carries) == 1 and step.carries[0].target == back.carries[0].target
    ]


def every_step(position: Klondike) -> Iterator[SolverStep]:
    """Yields every legal step, except moving a King from one empty column to another."""
    places = _places(position)
    for source, pile, down in zip(COLUMNS, position.columns, position.beneath, strict=True):
        for at, card in enumerate(pile):
            for target in places.get(card, ()):
                if at == len(pile) - 1 if target == HOME else down or card not in _KINGS:
                    yield SolverStep(card, (Carry(source, target, len(pile) - at),))
    yield from _from_the_stock(position, places)
    yield from _brought_back(position, places)


def is_stalled(position: Klondike) -> bool:
    """Says whether a whole pass offers no progress, but only once the stock has all been seen."""
    return not (position.unturned or position.ending or position.brought_back or progress(position))
