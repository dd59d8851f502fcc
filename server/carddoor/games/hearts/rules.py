"""The rules of Hearts."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple, Self

from carddoor.sdk import (
    SUIT_NAMES,
    Card,
    Deal,
    IllegalMove,
    Move,
    Options,
    ScoreSheet,
    conceal,
    places_by,
    rank,
    suit,
    take,
    totals,
)

SEATS = range(4)
RANKS, SUITS = "23456789TJQKA", "CDSH"  # as a hand is fanned, so that colours alternate
ORDER = {r + s: 13 * SUITS.index(s) + RANKS.index(r) for s in SUITS for r in RANKS}
QUEEN, JACK, FIRST_LEAD = "QS", "JD", "2C"
MOON, JACK_POINTS, LOSING_TOTAL = 26, -10, 100
PASSES = (1, 3, 2, 0)  # hand by hand, how many seats to the left the cards go

Cards = tuple[Card, ...]


def fanned(cards: Cards) -> Cards:
    return tuple(sorted(cards, key=ORDER.__getitem__))


def penalty(cards: Cards) -> int:
    return sum(suit(card) == "H" for card in cards) + 13 * (QUEEN in cards)


class Trick(NamedTuple):
    leader: int
    cards: Cards = ()

    @property
    def plays(self) -> list[tuple[int, Card]]:
        return [((self.leader + at) % 4, card) for at, card in enumerate(self.cards)]

    @property
    def winner(self) -> int:
        """Gives the seat that has played the highest card of the suit led."""
        following = (play for play in self.plays if suit(play[1]) == suit(self.cards[0]))
        return max(following, key=lambda play: RANKS.index(rank(play[1])))[0]


@dataclass(frozen=True, slots=True)
class Hearts:
    sheet: ScoreSheet
    four_hands: bool
    jack: bool  # the Jack of diamonds counts
    hands: tuple[Cards, ...]
    passed: tuple[Cards, ...] = ((),) * 4  # by each seat
    tricks: tuple[Trick, ...] = ()  # those that are complete
    trick: Trick | None = None  # None while cards are being passed
    won: tuple[Cards, ...] = ((),) * 4  # the cards that count, among those each seat has taken
    broken: bool = False  # a heart has been played

    @classmethod
    def start(cls, deal: Deal, sheet: ScoreSheet, options: Options) -> Self:
        hands = tuple(fanned(deal[seat::4]) for seat in SEATS)
        dealt = cls(sheet, bool(options["four_hands"]), bool(options["jack"]), hands)
        return dealt if dealt.direction else dealt._ready()

    @property
    def direction(self) -> int:
        return PASSES[len(self.sheet) % 4]

    def giver(self, seat: int) -> int:
        return (seat - self.direction) % 4

    @property
    def is_over(self) -> bool:
        return len(self.tricks) == 13

    @property
    def to_act(self) -> tuple[int, ...]:
        if not self.trick:
            return tuple(seat for seat in SEATS if not self.passed[seat])
        return () if self.is_over else ((self.trick.leader + len(self.trick.cards)) % 4,)

    @property
    def shooter(self) -> int | None:
        """Gives the seat that has shot the moon, if one has."""
        return next((seat for seat in SEATS if penalty(self.won[seat]) == MOON), None)

    @property
    def points(self) -> tuple[int, ...]:
        is_moon = self.shooter is not None
        return tuple(
            (MOON - penalty(cards) if is_moon else penalty(cards)) + JACK_POINTS * (JACK in cards)
            for cards in self.won
        )

    @property
    def places(self) -> tuple[int, ...] | None:
        if not self.is_over:
            return None
        scores = totals(self.sheet, self.points)
        is_last = len(self.sheet) == 3 if self.four_hands else max(scores) >= LOSING_TOTAL
        return places_by([-score for score in scores]) if is_last else None

    def counting(self, cards: Cards) -> Cards:
        """Picks out the cards that are worth points."""
        return tuple(card for card in cards if penalty((card,)) or (self.jack and card == JACK))

    def legal_moves(self, seat: int) -> list[Move]:
        if seat not in self.to_act:
            return []
        if not self.trick:
            return ["".join(cards) for cards in combinations(self.hands[seat], 3)]
        return list(self._allowed(self.hands[seat], self.trick)[0])

    def _allowed(self, hand: Cards, trick: Trick) -> tuple[Cards, str]:
        """Gives the cards that may be played, and why the others may not."""
        if not (self.tricks or trick.cards):
            return (FIRST_LEAD,), "The Two of clubs leads the first trick."
        if not trick.cards:
            others = tuple(card for card in hand if self.broken or suit(card) != "H")
            return others or hand, "A heart cannot be led until one has been played."
        led = suit(trick.cards[0])
        if following := tuple(card for card in hand if suit(card) == led):
            return following, f"You must follow suit: {SUIT_NAMES[led]} were led."
        harmless = tuple(card for card in hand if self.tricks or not penalty((card,)))
        return harmless or hand, "No heart or Queen of spades goes on the first trick."

    def after(self, seat: int, move: Move) -> Self:
        if seat not in self.to_act:
            raise IllegalMove("It is not your turn.")
        cards, rest = take(self.hands[seat], move, 1 if self.trick else 3)
        hands = _with(self.hands, seat, rest)
        if not self.trick:
            passing = replace(self, hands=hands, passed=_with(self.passed, seat, fanned(cards)))
            return passing if passing.to_act else passing._ready()
        allowed, why_not = self._allowed(self.hands[seat], self.trick)
        if move not in allowed:
            raise IllegalMove(why_not)
        trick = Trick(self.trick.leader, self.trick.cards + cards)
        played = replace(self, hands=hands, trick=trick, broken=self.broken or suit(move) == "H")
        if len(trick.cards) < 4:
            return played
        winner = trick.winner
        won = _with(self.won, winner, self.won[winner] + self.counting(trick.cards))
        return replace(played, tricks=(*self.tricks, trick), trick=Trick(winner), won=won)

    def _ready(self) -> Self:
        """Hands over the passed cards, and gives the lead to the Two of clubs."""
        hands = tuple(fanned(self.hands[seat] + self.passed[self.giver(seat)]) for seat in SEATS)
        leader = next(seat for seat in SEATS if FIRST_LEAD in hands[seat])
        return replace(self, hands=hands, trick=Trick(leader))

    def seen_by(self, seat: int | None) -> Self:
        giver = self.giver(seat) if self.trick and seat is not None else None
        return replace(
            self, hands=conceal(self.hands, seat), passed=conceal(self.passed, seat, giver)
        )

    @property
    def is_decided(self) -> bool:
        """Says whether every card that counts has been taken."""
        return sum(map(len, self.won)) == 14 + self.jack


def play_out(position: Hearts) -> Move | None:
    return position.legal_moves(position.to_act[0])[0] if position.is_decided else None


def _with(groups: tuple[Cards, ...], seat: int, cards: Cards) -> tuple[Cards, ...]:
    return (*groups[:seat], cards, *groups[seat + 1 :])
