"""These are the rules. A position never changes: a move makes a new one."""

from dataclasses import dataclass, replace
from typing import Self

from carddoor.sdk import RANKS, Card, Deal, Ending, IllegalMove, Move, name, rank

COLUMNS = tuple("1234567")  # and the moves that play from them
DRAW = "d"
LAID_OUT = 35


@dataclass(frozen=True)
class Golf:
    columns: tuple[tuple[Card, ...], ...]
    top: Card
    stock: tuple[Card, ...]
    wrap: bool

    @classmethod
    def start(cls, deal: Deal, wrap: bool = False) -> Self:
        columns = tuple(deal[first : LAID_OUT : len(COLUMNS)] for first in range(len(COLUMNS)))
        return cls(columns, deal[LAID_OUT], deal[LAID_OUT + 1 :], wrap)

    @property
    def cards_left(self) -> int:
        return sum(map(len, self.columns))

    @property
    def score(self) -> int:
        return 10 * (LAID_OUT - self.cards_left) + (0 if self.cards_left else 150)

    @property
    def free_games(self) -> int:
        return 0

    @property
    def ending(self) -> Ending | None:
        if not self.cards_left:
            return Ending.WON
        return None if self.legal_moves() else Ending.STUCK

    def free(self) -> dict[Move, Card]:
        return {move: cards[-1] for move, cards in zip(COLUMNS, self.columns, strict=True) if cards}

    def plays(self) -> list[Move]:
        top, steps = RANKS.index(rank(self.top)), (1, 12) if self.wrap else (1,)
        return [m for m, card in self.free().items() if abs(RANKS.index(rank(card)) - top) in steps]

    def legal_moves(self) -> list[Move]:
        return self.plays() + ([DRAW] if self.stock and self.cards_left else [])

    def after(self, move: Move) -> Self:
        if move == DRAW:
            if DRAW not in self.legal_moves():
                raise IllegalMove("There is nothing more to draw.")
            return replace(self, top=self.stock[0], stock=self.stock[1:])
        if not (card := self.free().get(move)):
            raise IllegalMove("There is no card there.")
        if move not in self.plays():
            raise IllegalMove(f"The {name(card)} does not go on the {name(self.top)}.")
        columns = tuple(cards[:-1] if card in cards else cards for cards in self.columns)
        return replace(self, columns=columns, top=card)


def hint(position: Golf) -> Move:
    """Returns the start of the longest run, without looking at any card in the stock."""
    return max(position.plays(), key=lambda move: _run(position.after(move)), default=DRAW)


def _run(position: Golf) -> int:
    return max((1 + _run(position.after(move)) for move in position.plays()), default=0)
