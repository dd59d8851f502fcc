"""In TriPeaks, places 0-27 of the deal are the peaks, 28 starts the pile, and the rest is stock.

           0           1           2
         3   4       5   6       7   8
       9  10  11  12  13  14  15  16  17
    18  19  20  21  22  23  24  25  26  27

A move is the place of the card to play, or `d` to draw.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from carddoor.sdk import PACK, RANK_NAMES, RANKS, Card, Deal, Ending, IllegalMove, Move, rank

DRAW = "d"
PLACES = range(28)
TIPS = range(3)
FIRST_STOCK = 29
FULL_PEAKS = (1 << len(PLACES)) - 1

CARD_POINTS = 10
PEAK_POINTS = 500
WIN_POINTS = 220

# For each place above the bottom row, the left one of the two cards that lie on it.
_LEFT_COVER = (3, 5, 7, 9, 10, 12, 13, 15, 16, *range(18, 27))
COVERS = (*(0b11 << left for left in _LEFT_COVER), *[0] * 10)

# Each place's column, in half cards.
COLUMNS = (3, 9, 15, 2, 4, 8, 10, 14, 16, *range(1, 18, 2), *range(0, 19, 2))

# The ranks one below and one above. Ace lies between King and Two.
NEIGHBOURS = {each: RANKS[i - 1] + RANKS[(i + 1) % len(RANKS)] for i, each in enumerate(RANKS)}

_PLACE_OF_MOVE = {str(place): place for place in PLACES}


@cache  # the solver asks of every shape the peaks can take, and there are only some 23,000
def free_places(peaks: int) -> tuple[int, ...]:
    return tuple(place for place in PLACES if peaks >> place & 1 and not peaks & COVERS[place])


_free_in_play = lru_cache(maxsize=2048)(free_places.__wrapped__)  # a server need not keep them all


def peaks_cleared(peaks: int) -> int:
    return len(TIPS) - (peaks & 0b111).bit_count()


def points(peaks: int) -> int:
    cards = len(PLACES) - peaks.bit_count()
    return cards * CARD_POINTS + peaks_cleared(peaks) * PEAK_POINTS + (0 if peaks else WIN_POINTS)


class TriPeaks(NamedTuple):
    deal: Deal
    peaks: int  # bit n is set while place n holds its card
    top: Card
    next_stock: int  # index in the deal

    @classmethod
    def start(cls, deal: Deal) -> "TriPeaks":
        return cls(deal, FULL_PEAKS, deal[FIRST_STOCK - 1], FIRST_STOCK)

    @property
    def stock_left(self) -> int:
        return len(PACK) - self.next_stock

    @property
    def cards_left(self) -> int:
        return self.peaks.bit_count()

    @property
    def peaks_cleared(self) -> int:
        return peaks_cleared(self.peaks)

    @property
    def free(self) -> tuple[int, ...]:
        return _free_in_play(self.peaks)

    @property
    def playable(self) -> list[int]:
        wanted = NEIGHBOURS[rank(self.top)]
        return [place for place in self.free if rank(self.deal[place]) in wanted]

    @property
    def score(self) -> int:
        return points(self.peaks)

    @property
    def free_games(self) -> int:
        return 0 if self.peaks else 1

    @property
    def ending(self) -> Ending | None:
        if not self.peaks:
            return Ending.WON
        return None if self.stock_left or self.playable else Ending.STUCK

    def holds(self, place: int) -> bool:
        return bool(self.peaks >> place & 1)

    def free_from_left(self, of_rank: str | None = None) -> list[int]:
        places = [place for place in self.free if of_rank in (None, rank(self.deal[place]))]
        return sorted(places, key=COLUMNS.__getitem__)

    def legal_moves(self) -> list[Move]:
        draws = [DRAW] if self.stock_left and self.peaks else []
        return [*map(str, self.playable), *draws]

    def after(self, move: Move) -> "TriPeaks":
        if not self.peaks:
            raise IllegalMove("The peaks are cleared.")
        if move == DRAW:
            return self._after_draw()
        if move not in _PLACE_OF_MOVE:
            raise IllegalMove(f"{move!r} is not a move in TriPeaks.")
        return self._after_playing(_PLACE_OF_MOVE[move])

    def _after_draw(self) -> "TriPeaks":
        if not self.stock_left:
            raise IllegalMove("The stock is empty.")
        return TriPeaks(self.deal, self.peaks, self.deal[self.next_stock], self.next_stock + 1)

    def _after_playing(self, place: int) -> "TriPeaks":
        # Covering is checked before rank, so a refusal says nothing of a face-down card.
        if not self.holds(place):
            raise IllegalMove("That card is gone.")
        if self.peaks & COVERS[place]:
            raise IllegalMove("That card is still covered.")
        card = self.deal[place]
        wanted = NEIGHBOURS[rank(self.top)]
        if rank(card) not in wanted:
            either = " or ".join(RANK_NAMES[each] for each in wanted)
            raise IllegalMove(f"The {RANK_NAMES[rank(self.top)]} takes only {either}.")
        return TriPeaks(self.deal, self.peaks ^ 1 << place, card, self.next_stock)
