"""In FreeCell the deal goes face up across eight columns, row by row.

A move is from and to: columns `1` to `8`, cells `a` to `d`, home `h`. `35x4` moves a run of four.
"""

from dataclasses import dataclass, field
from typing import ClassVar, Self

from carddoor.sdk import (
    HOME,
    PACK,
    RANKS,
    SUITS,
    Carry,
    Deal,
    Pile,
    Refusal,
    Tableau,
    builds_on,
    name,
)

COLUMNS = "12345678"
CELLS = "abcd"

CARD_POINTS = 25
WIN_POINTS = 700

LAST_NUMBER = 1_000_000
_REMEMBERED = 24  # positions


@dataclass(frozen=True, slots=True)
class FreeCell(Tableau):
    sources: ClassVar[str] = CELLS + COLUMNS
    targets: ClassVar[str] = HOME + COLUMNS + CELLS

    cells: tuple[Pile, ...]  # each has one card or none
    # The columns as they were, back to the last move that cannot be taken back. The rules make
    # no use of these. They keep hints from going round in a circle.
    recent: tuple[tuple[Pile, ...], ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def start(cls, deal: Deal) -> Self:
        columns = tuple(deal[at :: len(COLUMNS)] for at in range(len(COLUMNS)))
        return cls(columns, (0,) * len(SUITS), ((),) * len(CELLS))

    @property
    def score(self) -> int:
        return sum(self.home) * CARD_POINTS + (0 if self.cards_left else WIN_POINTS)

    def pile(self, place: str) -> Pile:
        return self.cells[CELLS.index(place)] if place in CELLS else Tableau.pile(self, place)

    def called(self, place: str) -> str:
        return f"cell {place.upper()}" if place in CELLS else Tableau.called(self, place)

    def longest_run(self, to_empty_column: bool = False) -> int:
        """Returns how many cards could be moved as a run, by way of the empty cells and columns."""
        return (self.cells.count(()) + 1) << (self.columns.count(()) - to_empty_column)

    def objection(self, carry: Carry) -> str | None:
        if objection := Tableau.objection(self, carry):
            return objection
        if carry.target in CELLS and (held := self.pile(carry.target)):
            return f"Cell {carry.target.upper()} holds the {name(held[0])}."
        if carry.cards > 1 and carry.cards > (
            room := self.longest_run(not self.pile(carry.target))
        ):
            return f"That run is {carry.cards} cards, and there is room to move only {room}."
        return None

    def meant(self, source: str, target: str | None, cards: int | None = None) -> list[Carry]:
        """Sends a card that is aimed at a full cell to an empty one instead."""
        if source in COLUMNS and target and target in CELLS and self.pile(target):
            target = next((cell for cell in CELLS if not self.pile(cell)), target)
        return Tableau.meant(self, source, target, cards)

    def carried(self, carry: Carry) -> Self:
        source, target, count = carry
        piles = dict(zip(self.sources, self.cells + self.columns, strict=True))
        left, moved = piles[source][:-count], piles[source][-count:]
        piles[source], piles[target] = left, piles.get(target, ()) + moved
        for_good = target == HOME or (left and not builds_on(moved[0], left[-1]))
        return type(self)(
            tuple(piles[column] for column in COLUMNS),
            self.home_with(moved[0]) if target == HOME else self.home,
            tuple(piles[cell] for cell in CELLS),
            () if for_good else (*self.recent[1 - _REMEMBERED :], self.columns),
        )


def numbered_deal(number: int) -> Deal:
    """Returns Microsoft's deal of that number, which comes from its C library's random numbers."""
    if not 1 <= number <= LAST_NUMBER:
        raise Refusal(f"FreeCell's deals are numbered from 1 to {LAST_NUMBER:,}.")
    cards, deal, state = [rank + suit for rank in RANKS for suit in SUITS], [], number
    for _ in PACK:
        state = (state * 214013 + 2531011) % 2**31
        at = (state >> 16) % len(cards)
        cards[at], cards[-1] = cards[-1], cards[at]
        deal.append(cards.pop())
    return tuple(deal)
