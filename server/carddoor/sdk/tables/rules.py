"""The rules of a shared game. A game is a series of hands, and a hand is a deal and its moves."""

from collections.abc import Iterable, Sequence
from typing import Protocol, Self, TypeAlias, TypeVar

from carddoor.games.cards import PACK, Card, name
from carddoor.games.rules import IllegalMove, Move
from carddoor.plaintext import plural

HIDDEN: Card = "??"  # stands for a card that a seat may not see

ScoreSheet: TypeAlias = tuple[tuple[int, ...], ...]  # for each finished hand, every seat's points


class TablePosition(Protocol):
    """A moment in one hand. It never changes: a move makes a new one."""

    @property
    def hands(self) -> Sequence[Sequence[Card]]:
        """Gives the cards that each seat holds, in the order in which to fan them."""

    @property
    def to_act(self) -> Sequence[int]:
        """Gives the seats that may move now. There are none once the hand is over."""

    @property
    def points(self) -> Sequence[int]:
        """Gives each seat's points in this hand so far."""

    @property
    def places(self) -> Sequence[int] | None:
        """Gives each seat's place, from 1, if this hand has ended the game."""

    def legal_moves(self, seat: int) -> Sequence[Move]:
        """Lists a seat's moves. Each is cards run together, as `QSAH`, or a word in lower case."""

    def after(self, seat: int, move: Move) -> Self:
        """Gives the next position, or raises IllegalMove with a sentence for the player."""

    def seen_by(self, seat: int | None) -> Self:
        """Gives this position with HIDDEN for each card that a seat, or a watcher, may not see."""


T = TypeVar("T", bound=TablePosition)


def cards_of(move: Move) -> tuple[Card, ...]:
    """Splits a move into its cards. A word has none."""
    cards = tuple(move[at : at + 2] for at in range(0, len(move), 2))
    return cards if all(card in PACK for card in cards) else ()


def take(hand: Sequence[Card], move: Move, count: int) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """Gives a move's `count` cards and the rest of the hand, or raises IllegalMove."""
    cards = cards_of(move)
    if not len(cards) == len(set(cards)) == count:
        raise IllegalMove(f"Choose {plural(count, 'card')}.")
    for card in cards:
        if card not in hand:
            raise IllegalMove(f"You do not hold the {name(card)}.")
    return cards, tuple(card for card in hand if card not in cards)


def conceal(
    groups: Iterable[Sequence[Card]], *open_seats: int | None
) -> tuple[tuple[Card, ...], ...]:
    """Takes a group of cards for each seat, and hides all but those of the seats named."""
    return tuple(
        tuple(cards) if seat in open_seats else (HIDDEN,) * len(cards)
        for seat, cards in enumerate(groups)
    )


def totals(sheet: ScoreSheet, points: Sequence[int]) -> tuple[int, ...]:
    """Adds up each seat's points, from the finished hands and the one in play."""
    return tuple(map(sum, zip(*sheet, points, strict=True)))


def places_by(merits: Sequence[int]) -> tuple[int, ...]:
    """Places the seats, with the highest figure first. Equal figures share a place."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)
