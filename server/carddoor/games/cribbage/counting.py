"""What cards are worth at Cribbage, in the play and in the show."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from carddoor.sdk import RANKS, Card, rank, suit

Cards = tuple[Card, ...]

_ALIKE = {2: "a pair", 3: "three of a kind", 4: "four of a kind"}


class Combination(NamedTuple):
    what: str
    points: int
    cards: Cards


def height(card: Card) -> int:
    """Gives a card's place in a run, from 1 for the Ace to 13 for the King."""
    return RANKS.index(rank(card)) + 1


def pips(cards: Sequence[Card]) -> int:
    return sum(min(10, height(card)) for card in cards)


def _is_run(cards: Sequence[Card]) -> bool:
    heights = set(map(height, cards))
    return len(heights) == len(cards) == max(heights) - min(heights) + 1


def in_play(pile: Cards) -> Iterator[Combination]:
    """Yields what the last card of a pile pegs."""
    if (count := pips(pile)) in (15, 31):
        yield Combination("fifteen" if count == 15 else "thirty-one", 2, pile)
    for size in range(len(pile), 1, -1):
        last = pile[-size:]
        if len(set(map(rank, last))) == 1:
            yield Combination(_ALIKE[size], size * (size - 1), last)
            return
        if size > 2 and _is_run(last):
            yield Combination(f"a run of {size}", size, last)
            return


def of_ranks(cards: Cards) -> Iterator[Combination]:
    """Yields the fifteens, pairs and runs, in the order in which they are called."""
    groups = [group for size in range(2, 6) for group in combinations(cards, size)]
    yield from (Combination("fifteen", 2, group) for group in groups if pips(group) == 15)
    for each in dict.fromkeys(map(rank, cards)):
        if (size := len(alike := tuple(card for card in cards if rank(card) == each))) > 1:
            yield Combination(_ALIKE[size], size * (size - 1), alike)
    runs = [group for group in groups if len(group) > 2 and _is_run(group)]
    longest = (run for run in runs if len(run) == len(runs[-1]))
    yield from (Combination(f"a run of {len(run)}", len(run), run) for run in longest)


def of_suits(hand: Cards, starter: Card, is_crib: bool) -> Iterator[Combination]:
    if len(set(map(suit, hand))) == 1:
        if suit(starter) == suit(hand[0]):
            yield Combination("a flush", 5, (*hand, starter))
        elif not is_crib:
            yield Combination("a flush", 4, hand)
    if (jack := "J" + suit(starter)) in hand:
        yield Combination("his nob", 1, (jack, starter))


def in_show(hand: Cards, starter: Card, is_crib: bool = False) -> tuple[Combination, ...]:
    return *of_ranks((*hand, starter)), *of_suits(hand, starter, is_crib)
