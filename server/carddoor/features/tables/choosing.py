"""Choosing a move on the full screen. Nothing here plays one, so a slip costs nothing."""

from collections.abc import Sequence

from carddoor.errors import Refusal
from carddoor.sdk import RANK_NAMES, Card, Move, cards_of, rank


class Chooser:
    def __init__(self) -> None:
        self.hand: Sequence[Card] = ()
        self.moves: Sequence[Move] = ()  # none while it is not the player's turn
        self.playable: frozenset[Card] = frozenset()
        self.words: list[Move] = []  # the moves that are not cards, such as a bid
        self.wanted = 1  # the most cards in a move
        self.pointer: Card | Move | None = None
        self.picked: list[Card] = []

    def offer(self, hand: Sequence[Card], moves: Sequence[Move]) -> None:
        """Takes in the position on show. A choice made ahead is kept while the hand is the same."""
        if hand != self.hand:
            self.hand, self.pointer, self.picked = hand, None, []
        if moves != self.moves:
            cards = [cards_of(move) for move in moves]
            self.moves, self.playable = moves, frozenset().union(*cards)
            self.words = [move for move, each in zip(moves, cards, strict=True) if not each]
            self.wanted = max(map(len, cards), default=1)

    def clear(self) -> None:
        self.pointer, self.picked = None, []

    @property
    def move(self) -> Move | None:
        """Gives the move that has been chosen, if a whole one has."""
        if self.wanted > 1 and self.pointer not in self.words:
            return "".join(card for card in self.hand if card in self.picked) or None
        return self.pointer

    def suggest(self, move: Move) -> None:
        cards = cards_of(move)
        self.pointer, self.picked = (None, list(cards)) if self.wanted > 1 and cards else (move, [])

    def step(self, by: int) -> None:
        """Points at the next card that can be played, or at any card while it is not the turn."""
        stops = [card for card in self.hand if card in self.playable or card == self.pointer]
        self._turn_to([*stops, *self.words][::by] if self.moves else self.hand[::by])

    def point_at_rank(self, wanted: str) -> None:
        if not (cards := [card for card in self.hand if rank(card) == wanted]):
            raise Refusal(f"You hold no {RANK_NAMES[wanted]}.")
        self._turn_to(sorted(cards, key=lambda card: card not in self.playable))

    def _turn_to(self, stops: Sequence[str]) -> None:
        if stops:
            at = stops.index(self.pointer) + 1 if self.pointer and self.pointer in stops else 0
            self.pointer = stops[at % len(stops)]

    def pick(self) -> None:
        """Adds the card that is pointed at to a move of several, or puts it back."""
        if not self.pointer or self.pointer not in self.hand:
            raise Refusal("Point at a card first, with ← → or its rank.")
        if self.pointer in self.picked:
            self.picked.remove(self.pointer)
        elif len(self.picked) == self.wanted:
            raise Refusal(f"You have picked {self.wanted}. Enter sends them, or put one back.")
        else:
            self.picked.append(self.pointer)
