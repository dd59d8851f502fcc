"""In Klondike the first 28 cards go across seven columns row by row, and the rest are stock.

A move is `d` to draw, or from and to: columns `1` to `7`, the waste `w`, home `h`. `35x4` moves a
run of four, and `S5` brings the top spade back from home.
"""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from carddoor.sdk import (
    HOME,
    RANKS,
    SUIT_NAMES,
    SUITS,
    Card,
    Carry,
    Deal,
    Ending,
    IllegalMove,
    Move,
    Pile,
    Tableau,
    rank,
    suit,
)

COLUMNS = "1234567"
WASTE = "w"
DRAW = "d"
FACE_DOWN, STOCK = 21, 24  # at the start

CARD_POINTS = 25
TURN_POINTS = 10
WIN_POINTS = 490

UNSEEN = "??"


@dataclass(frozen=True, slots=True)
class Klondike(Tableau):
    sources: ClassVar[str] = WASTE + COLUMNS + SUITS
    targets: ClassVar[str] = HOME + COLUMNS

    beneath: tuple[Pile, ...]  # each column's face-down cards
    waste: Pile
    stock: Pile  # the next card first
    draw: int
    unturned: int  # cards never yet shown: the whole stock, until the first pass ends
    brought_back: Card | None = None  # by the last carry, so the table leaves it be

    @classmethod
    def start(cls, deal: Deal, draw: int = 1) -> Self:
        cards = iter(deal)
        dealt: list[list[Card]] = [[] for _ in COLUMNS]
        for row in range(len(COLUMNS)):
            for column in dealt[row:]:
                column.append(next(cards))
        columns = tuple(tuple(column[-1:]) for column in dealt)
        beneath, stock = tuple(tuple(column[:-1]) for column in dealt), tuple(cards)
        return cls(columns, (0,) * len(SUITS), beneath, (), stock, draw, len(stock))

    @property
    def still_down(self) -> int:
        return sum(map(len, self.beneath))

    @property
    def score(self) -> int:
        turned, won = FACE_DOWN - self.still_down, not self.cards_left
        return sum(self.home) * CARD_POINTS + turned * TURN_POINTS + won * WIN_POINTS

    @property
    def ending(self) -> Ending | None:
        return None if self.stock or self.waste else super(Klondike, self).ending

    def as_seen(self) -> Self:
        """Returns this position with UNSEEN for every card that the player has not been shown."""
        return replace(
            self,
            beneath=tuple((UNSEEN,) * len(pile) for pile in self.beneath),
            stock=(UNSEEN,) * self.unturned or self.stock,
        )

    def pile(self, place: str) -> Pile:
        if place in SUITS:
            return tuple(each + place for each in RANKS[: self.home[SUITS.index(place)]])
        return self.waste if place == WASTE else Tableau.pile(self, place)

    def face_down(self, place: str) -> int:
        return len(self.beneath[int(place) - 1]) if place in COLUMNS else 0

    def called(self, place: str) -> str:
        if place in SUITS:
            return f"the {SUIT_NAMES[place]} at home"
        return "the waste" if place == WASTE else Tableau.called(self, place)

    def is_needed(self, card: Card) -> bool:
        """Cards can come back from home, so its own colour may need it too, at one remove."""
        twin = self.home[3 - SUITS.index(suit(card))]
        return Tableau.is_needed(self, card) or RANKS.index(rank(card)) > twin + 1

    def objection(self, carry: Carry) -> str | None:
        if carry.source in SUITS and carry.target == HOME:
            return "That card is home already."
        if objection := Tableau.objection(self, carry):
            return objection
        starts = carry.target != HOME and not self.pile(carry.target)
        if starts and rank(self.pile(carry.source)[-carry.cards]) != "K":
            return "Only a King starts an empty column."
        return None

    def legal_moves(self) -> list[Move]:
        return [*Tableau.legal_moves(self), *([DRAW] if self.stock or self.waste else [])]

    def after(self, move: Move) -> Self:
        if move != DRAW or not self.cards_left:
            return Tableau.after(self, move)
        if not (self.stock or self.waste):
            raise IllegalMove("The stock is used up.")
        return self.with_waste(len(self.waste) + self.draw if self.stock else 0)

    def with_waste(self, count: int) -> Self:
        """Returns the position after drawing until the waste holds `count` cards."""
        cards = self.waste + self.stock
        waste, stock = cards[:count], cards[count:]
        unturned = min(self.unturned, len(stock))
        return type(self)(
            self.columns,
            self.home,
            self.beneath,
            waste,
            stock,
            self.draw,
            unturned,
            self.brought_back,
        )

    def carried(self, carry: Carry) -> Self:
        source, target, count = carry
        columns, beneath, waste, home = [*self.columns], self.beneath, self.waste, self.home
        moved, back = self.pile(source)[-count:], None
        if source == WASTE:
            waste = waste[:-1]
        elif source in SUITS:
            home, back = self.home_with(moved[0], -1), moved[0]
        else:
            at = int(source) - 1
            columns[at] = columns[at][:-count]
            if not columns[at]:
                columns[at] = beneath[at][-1:]
                beneath = (*beneath[:at], beneath[at][:-1], *beneath[at + 1 :])
        if target == HOME:
            home = self.home_with(moved[0])
        else:
            columns[int(target) - 1] += moved
        return type(self)(
            tuple(columns), home, beneath, waste, self.stock, self.draw, self.unturned, back
        )

    def automatic_move(self) -> Move | None:
        """Leaves the waste alone when drawing three, since taking from it changes what comes up."""
        for source, card in self.homeward():
            left_be = card == self.brought_back or (source == WASTE and self.draw > 1)
            if not (left_be or self.is_needed(card)):
                return source + HOME
        return None

    def finish(self) -> list[Move] | None:
        """Answers only once no card is face down, so that the answer gives none away."""
        if self.still_down or (self.unturned and self.draw > 1):
            return None
        position, moves, idle = self, [], 0
        while position.cards_left:
            ready = position.homeward()
            idle = 0 if ready else idle + 1
            if idle > 2 * len(position.waste + position.stock):
                return None
            moves.append(ready[0][0] + HOME if ready else DRAW)
            position = position.after(moves[-1])
        return moves
