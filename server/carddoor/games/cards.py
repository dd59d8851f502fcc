"""A card is written as its rank and then its suit, so `TD` is the ten of diamonds."""

from collections import Counter
from random import Random
from typing import TypeAlias

from carddoor.errors import Refusal

Card: TypeAlias = str
Deal: TypeAlias = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
PACK: Deal = tuple(rank + suit for suit in SUITS for rank in RANKS)

_RANK_WORDS = "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King"
RANK_NAMES = dict(zip(RANKS, _RANK_WORDS.split(), strict=True))
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}

# Every deal shares these 52 strings, however many tables are open.
_CARDS = {card: card for card in PACK}


def rank(card: Card) -> str:
    return card[0]


def suit(card: Card) -> str:
    return card[1]


def name(card: Card) -> str:
    return f"{RANK_NAMES[rank(card)]} of {SUIT_NAMES[suit(card)]}"


def shuffled(randomness: Random) -> Deal:
    return tuple(randomness.sample(PACK, len(PACK)))


def parse_deal(text: str) -> Deal:
    """Reads 52 cards separated by spaces or commas, in either case, with `10` or `T` for ten."""
    words = text.replace(",", " ").split()
    cards = [word.upper().replace("10", "T") for word in words]
    for word, card in zip(words, cards, strict=True):
        if card not in _CARDS:
            raise Refusal(f"{word[:10]!r} is not a card: write rank then suit, such as AS or TD.")
    if len(cards) != len(PACK):
        raise Refusal(f"A deal is {len(PACK)} cards, not {len(cards)}.")
    [(commonest, times)] = Counter(cards).most_common(1)
    if times > 1:
        raise Refusal(f"{commonest} is in the deal {times} times.")
    return tuple(_CARDS[card] for card in cards)
