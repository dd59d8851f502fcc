"""Holds the rules that games of columns share, about runs, building and going home.

A place is one character: `1` and up for a column, `h` for home, and any other that a game adds.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self, TypeAlias, TypeVar

from carddoor.games.cards import PACK, RANK_NAMES, RANKS, SUITS, Card, name, rank, suit
from carddoor.games.rules import Ending, IllegalMove, Move

Pile: TypeAlias = tuple[Card, ...]  # from the bottom up

HOME = "h"

_HEIGHT = {card: RANKS.index(rank(card)) + 1 for card in PACK}
_SUIT = {card: SUITS.index(suit(card)) for card in PACK}
_RED = {card: suit(card) in "DH" for card in PACK}
_BUILDS = frozenset(
    (card, below)
    for card in PACK
    for below in PACK
    if _HEIGHT[card] + 1 == _HEIGHT[below] and _RED[card] != _RED[below]
)
_CARRY = re.compile(r"(\w)(\w)(?:x([2-9]|1[0-3]))?")


def builds_on(card: Card, below: Card) -> bool:
    return (card, below) in _BUILDS


class Carry(NamedTuple):
    """A carry moves cards from one place to another. It is stored as `35`, or `35x4` for a run."""

    source: str
    target: str
    cards: int = 1

    @classmethod
    def read(cls, move: Move) -> Self | None:
        match = _CARRY.fullmatch(move)
        return cls(match[1], match[2], int(match[3] or 1)) if match else None

    @property
    def move(self) -> Move:
        return self.source + self.target + (f"x{self.cards}" if self.cards > 1 else "")


@dataclass(frozen=True, slots=True)
class Tableau(ABC):
    """A game of columns derives its position from this. No method here reads a face-down card."""

    sources: ClassVar[str]  # the places that cards may leave, from left to right
    targets: ClassVar[str]

    columns: tuple[Pile, ...]  # their face-up cards
    home: tuple[int, ...]  # how many cards of each suit, in the order of SUITS

    @abstractmethod
    def carried(self, carry: Carry) -> Self:
        """Returns the position after a carry that is known to be legal."""

    @property
    @abstractmethod
    def score(self) -> int: ...

    @property
    def cards_left(self) -> int:
        return len(PACK) - sum(self.home)

    @property
    def free_games(self) -> int:
        return 0 if self.cards_left else 1

    @property
    def ending(self) -> Ending | None:
        if not self.cards_left:
            return Ending.WON
        return None if any(map(self.carries, self.sources)) else Ending.STUCK

    def pile(self, place: str) -> Pile:
        """Returns the face-up cards at a source."""
        return self.columns[int(place) - 1]

    def face_down(self, place: str) -> int:
        return 0

    def called(self, place: str) -> str:
        return "home" if place == HOME else f"column {place}"

    def run(self, source: str) -> Pile:
        """Returns the cards at the end of a pile that could be lifted together."""
        pile = self.pile(source)
        start = len(pile) - 1
        while start > 0 and source.isdecimal() and builds_on(pile[start], pile[start - 1]):
            start -= 1
        return pile[start:]

    def goes_home(self, card: Card) -> bool:
        return card in _SUIT and self.home[_SUIT[card]] + 1 == _HEIGHT[card]

    def home_with(self, card: Card, change: int = 1) -> tuple[int, ...]:
        home = list(self.home)
        home[_SUIT[card]] += change
        return tuple(home)

    def is_needed(self, card: Card) -> bool:
        """Says whether a card that is still in play might have to be put on this one."""
        clubs, diamonds, hearts, spades = self.home
        others = min(clubs, spades) if _RED[card] else min(diamonds, hearts)
        return _HEIGHT[card] > max(2, others + 1)

    def objection(self, carry: Carry) -> str | None:
        """Says why a carry is not allowed, if it is not. Games add their own reasons."""
        source, target, count = carry
        if not (run := self.run(source)):
            return f"There is no card in {self.called(source)}."
        if count > len(run):
            return f"The last {count} cards of {self.called(source)} are not a run."
        card = run[-count]
        if source == target:
            return f"The {name(card)} is already there."
        if count > 1 and not target.isdecimal():
            return "Only a column takes more than one card at a time."
        if target == HOME and not self.goes_home(card):
            return f"The {name(RANKS[self.home[_SUIT[card]]] + suit(card))} must go home first."
        if target.isdecimal() and (pile := self.pile(target)) and not builds_on(card, pile[-1]):
            if rank(below := pile[-1]) == "A":
                return "Nothing goes on an Ace."
            colour, wanted = "black" if _RED[below] else "red", RANKS[_HEIGHT[below] - 2]
            return f"The {name(below)} takes only a {colour} {RANK_NAMES[wanted]}."
        return None

    def fitting(self, source: str, target: str) -> list[Carry]:
        """Lists the carries that two places could mean, legal or not, longest first."""
        run = self.run(source)
        if not target.isdecimal():
            return [Carry(source, target)] if run else []
        below = self.pile(target)
        counts = (n for n in range(len(run), 0, -1) if not below or builds_on(run[-n], below[-1]))
        return [Carry(source, target, count) for count in counts]

    def carries(self, source: str) -> list[Carry]:
        """Lists every legal carry from a source."""
        fitting = (carry for target in self.targets for carry in self.fitting(source, target))
        return [carry for carry in fitting if not self.objection(carry)]

    def destinations(self, source: str, cards: int | None = None) -> dict[str, Carry]:
        """Maps each place that will take cards from a source to the longest carry there."""
        sources = [each for each in SUITS if each in self.sources] if source == HOME else [source]
        carries = (carry for each in sources for carry in self.carries(each))
        found: dict[str, Carry] = {}
        for carry in carries:
            if cards in (None, carry.cards):
                found.setdefault(carry.target, carry)
        return found

    def pointed_at(self, click: str) -> tuple[str, int]:
        """Reads a click name as a place, and a count of the cards from that one to the last."""
        place, _, index = click.partition(":")
        if not index.isdecimal():
            return place, 1
        return place, max(1, self.face_down(place) + len(self.pile(place)) - int(index))

    def best_carry(self, source: str, cards: int | None = None) -> Carry | None:
        """Prefers home, then a card, then an empty column for a run or a cell for one card."""

        def preference(carry: Carry) -> tuple[bool, bool, int, bool]:
            in_column = carry.target.isdecimal()
            on_a_card = in_column and bool(self.pile(carry.target))
            return carry.target == HOME, on_a_card, carry.cards, not in_column

        carries = [each for each in self.carries(source) if cards in (None, each.cards)]
        useful = [carry for carry in carries if not self._changes_nothing(carry)]
        return max(useful, key=preference, default=None)

    def builds(self, carry: Carry) -> bool:
        """Says whether a carry goes home, or puts the whole of a run on another card."""
        source, target, count = carry
        onto_a_card = target.isdecimal() and bool(self.pile(target))
        return target == HOME or (onto_a_card and count == len(self.run(source)))

    def meant(self, source: str, target: str | None, cards: int | None = None) -> list[Carry]:
        """Lists what naming these places may mean, shortest first, or raises IllegalMove.

        With no target it is the best place. HOME as a source is any of its suits, and a suit as
        a target is home.
        """
        target = HOME if target and target in SUITS else target
        if source == HOME:
            suits = (each for each in SUITS if each in self.sources)
            if back := [
                carry for each in suits for carry in self.carries(each) if carry.target == target
            ]:
                return back
            raise IllegalMove("No card can come back from home to there.")
        if not (run := self.run(source)):
            raise IllegalMove(f"There is no card in {self.called(source)}.")
        if target is None:
            if best := self.best_carry(source, cards):
                return [best]
            raise IllegalMove(f"The {name(run[-min(cards or 1, len(run))])} has nowhere to go.")
        if target not in self.targets:
            raise IllegalMove(f"No card can be put on {self.called(target)}.")
        named = [Carry(source, target, cards or 1)]
        tried = named if cards else self.fitting(source, target) or named
        if legal := [carry for carry in tried if not self.objection(carry)]:
            return legal[::-1]
        raise IllegalMove(self.objection(tried[0]))

    def _changes_nothing(self, carry: Carry) -> bool:
        """Says whether a carry only empties one place into an empty one of the same kind."""
        source, target, count = carry
        alike = target != HOME and source.isdecimal() == target.isdecimal()
        whole = count == len(self.pile(source)) and not self.face_down(source)
        return alike and whole and not self.pile(target)

    def legal_moves(self) -> list[Move]:
        sources = self.sources if self.cards_left else ""
        return [carry.move for source in sources for carry in self.carries(source)]

    def after(self, move: Move) -> Self:
        if not self.cards_left:
            raise IllegalMove("Every card is home.")
        carry = Carry.read(move)
        if not (carry and carry.source in self.sources and carry.target in self.targets):
            raise IllegalMove(f"{move[:10]!r} is not a move in {type(self).__name__}.")
        if objection := self.objection(carry):
            raise IllegalMove(objection)
        return self.carried(carry)

    def homeward(self) -> list[tuple[str, Card]]:
        """Lists the places and the cards that could go home now."""
        tops = ((source, pile[-1]) for source in self.sources if (pile := self.pile(source)))
        return [(source, card) for source, card in tops if self.goes_home(card)]

    def automatic_move(self) -> Move | None:
        """A card goes home by itself once no other could need it."""
        spare = (source for source, card in self.homeward() if not self.is_needed(card))
        return next((source + HOME for source in spare), None)

    def finish(self) -> list[Move] | None:
        """Returns the moves that win, if sending cards home is all that is left to do."""
        position, moves = self, []
        while ready := position.homeward():
            moves.append(ready[0][0] + HOME)
            position = position.carried(Carry(ready[0][0], HOME))
        return None if position.cards_left else moves

    def tie_break(self, moves: Sequence[Move]) -> int:
        """Ranks a win in fewer moves higher. Moves that send a card home are not counted."""
        return 0 if self.cards_left else -sum(not move.endswith(HOME) for move in moves)


T = TypeVar("T", bound=Tableau)
