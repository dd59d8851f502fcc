"""The rules of Cribbage."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal, NamedTuple, Self

from carddoor.games.cribbage.counting import Cards, Combination, height, in_play, in_show, pips
from carddoor.sdk import (
    HIDDEN,
    Card,
    Deal,
    IllegalMove,
    Move,
    Options,
    ScoreSheet,
    conceal,
    places_by,
    rank,
    take,
    totals,
)

GAME, LIMIT = 121, 31

Part = Literal["starter", "play", "hand", "crib"]


def fanned(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=lambda card: (height(card), card)))


class Count(NamedTuple):
    """All that one seat scores at one go, which in the show may be nothing."""

    seat: int
    part: Part
    cards: Cards  # that were counted, without the starter
    found: tuple[Combination, ...]

    @property
    def points(self) -> int:
        return sum(each.points for each in self.found)


@dataclass(frozen=True, slots=True)
class Cribbage:
    sheet: ScoreSheet
    hands: tuple[Cards, ...]
    starter: Card
    to_act: tuple[int, ...] = (0, 1)
    laid: tuple[Cards, ...] = ((), ())  # away by each seat
    played: tuple[tuple[int, Card], ...] = ()
    pile: Cards = ()  # those played since the count was last at nothing
    counts: tuple[Count, ...] = ()
    points: tuple[int, ...] = (0, 0)

    @classmethod
    def start(cls, deal: Deal, sheet: ScoreSheet, options: Options) -> Self:
        hands = fanned(deal[1:12:2]), fanned(deal[0:12:2])  # the dealer's, and the other's
        return cls(sheet, hands[::-1] if len(sheet) % 2 else hands, deal[12])

    @property
    def dealer(self) -> int:
        return len(self.sheet) % 2

    @property
    def is_cut(self) -> bool:
        return all(self.laid)

    @property
    def scores(self) -> tuple[int, ...]:
        return totals(self.sheet, self.points)

    @property
    def places(self) -> tuple[int, ...] | None:
        return places_by(self.scores) if GAME in self.scores else None

    def legal_moves(self, seat: int) -> list[Move]:
        if seat not in self.to_act:
            return []
        if not self.is_cut:
            return ["".join(cards) for cards in combinations(self.hands[seat], 2)]
        return self._fitting(seat)

    def _fitting(self, seat: int) -> list[Card]:
        return [card for card in self.hands[seat] if pips((*self.pile, card)) <= LIMIT]

    def after(self, seat: int, move: Move) -> Self:
        if seat not in self.to_act:
            raise IllegalMove("It is not your turn.")
        cards, rest = take(self.hands[seat], move, 1 if self.is_cut else 2)
        moved = replace(self, hands=_with(self.hands, seat, rest))
        if not self.is_cut:
            return replace(moved, laid=_with(self.laid, seat, fanned(cards)))._laid_away(seat)
        if (count := pips(self.pile + cards)) > LIMIT:
            raise IllegalMove(f"That would make {count}, and the count may not pass {LIMIT}.")
        played = (*self.played, (seat, move))
        return replace(moved, played=played, pile=self.pile + cards)._pegged(seat)

    def _laid_away(self, seat: int) -> Self:
        if not self.is_cut:
            return replace(self, to_act=(1 - seat,))
        cut = replace(self, to_act=(1 - self.dealer,))
        heels = Combination("his heels", 2, (self.starter,))
        is_jack = rank(self.starter) == "J"
        return cut._scored(Count(self.dealer, "starter", (), (heels,))) if is_jack else cut

    def _pegged(self, seat: int) -> Self:
        """Scores the card that a seat has just played, and passes the turn."""
        pile, found, onward = self.pile, tuple(in_play(self.pile)), self
        if not (self._fitting(0) or self._fitting(1)):
            last = Combination("the go" if any(self.hands) else "the last card", 1, pile[-1:])
            found, onward = found + (last,) * (pips(pile) < LIMIT), replace(self, pile=())
        able = tuple(each for each in (1 - seat, seat) if onward._fitting(each))
        onward = replace(onward, to_act=able[:1])
        onward = onward._scored(Count(seat, "play", pile, found)) if found else onward
        return onward if able else onward._shown()

    def _shown(self) -> Self:
        shown, dealer = self, self.dealer
        for seat in (1 - dealer, dealer):
            hand = fanned(card for player, card in self.played if player == seat)
            shown = shown._scored(Count(seat, "hand", hand, in_show(hand, self.starter)))
        crib = fanned(self.laid[0] + self.laid[1])
        return shown._scored(Count(dealer, "crib", crib, in_show(crib, self.starter, True)))

    def _scored(self, count: Count) -> Self:
        """Pegs a count, unless the game is over. No peg goes past the last hole."""
        if self.places:
            return self
        points = list(self.points)
        points[count.seat] += min(count.points, GAME - self.scores[count.seat])
        scored = replace(self, counts=(*self.counts, count), points=tuple(points))
        return replace(scored, to_act=()) if scored.places else scored

    def seen_by(self, seat: int | None) -> Self:
        starter = self.starter if self.is_cut else HIDDEN
        hands, laid = conceal(self.hands, seat), conceal(self.laid, seat)
        return replace(self, hands=hands, laid=laid, starter=starter)


def _with(groups: tuple[Cards, ...], seat: int, cards: Cards) -> tuple[Cards, ...]:
    return (groups[0], cards) if seat else (cards, groups[1])
