"""In Back-house the hand is a row that grows from the deck, and only its last four cards play."""

from typing import NamedTuple, TypeAlias

from carddoor.sdk import PACK, Card, Deal, Ending, IllegalMove, Move, rank, suit

Row: TypeAlias = tuple[Card, ...]

FOUR, TWO, SPLIT, DRAW, TRANSFER = MOVES = ("4", "2", "s", "d", "t")
SHOWN = 4  # cards on show at the end of a row, and needed for any play

CARD_POINTS = 100
BONUSES = {12: 1_000, 24: 3_000, 36: 5_000, 48: 7_000, 52: 10_000}
FREE_HANDS_AT = (48, 52)

_POINTS = [
    played * CARD_POINTS + sum(bonus for count, bonus in BONUSES.items() if played >= count)
    for played in range(len(PACK) + 1)
]


def next_bonus_at(played: int) -> int | None:
    return next((count for count in BONUSES if count > played), None)


def allows(row: Row, move: Move) -> bool:
    """Says whether the end cards of the four on show match as a `4` or a `2` needs."""
    shared = rank if move == FOUR else suit
    return len(row) >= SHOWN and shared(row[-SHOWN]) == shared(row[-1])


def _some_turn_plays(row: Row) -> bool:
    pairs = ((row[end - SHOWN + 1], row[end]) for end in range(len(row)))
    return any(rank(first) == rank(last) or suit(first) == suit(last) for first, last in pairs)


class Backhouse(NamedTuple):
    deck: Row
    rows: tuple[Row, ...]  # the hand: one row, or upper then lower
    played: int = 0
    drawn_to: int | None = None  # the row whose last card `t` may move

    @classmethod
    def start(cls, deal: Deal) -> "Backhouse":
        return cls(deal[SHOWN:], (deal[:SHOWN],))

    @property
    def is_split(self) -> bool:
        return len(self.rows) > 1

    @property
    def in_hand(self) -> int:
        return len(PACK) - len(self.deck) - self.played

    @property
    def score(self) -> int:
        return _POINTS[self.played]

    @property
    def free_games(self) -> int:
        return sum(self.played >= count for count in FREE_HANDS_AT)

    @property
    def next_bonus_at(self) -> int | None:
        return next_bonus_at(self.played)

    @property
    def ending(self) -> Ending | None:
        if self.deck:
            return None
        if not self.in_hand:
            return Ending.WON
        if self.in_hand >= SHOWN and (self.is_split or _some_turn_plays(self.rows[0])):
            return None
        return Ending.STUCK

    def row_for(self, move: Move) -> int | None:
        """Returns the row that a `4` or a `2` would act on, which is the lower if both allow it."""
        for index in reversed(range(len(self.rows))):
            if allows(self.rows[index], move):
                return index
        return None

    def legal_moves(self) -> list[Move]:
        return [] if self.ending else [move for move in MOVES if not self._objection(move)]

    def after(self, move: Move) -> "Backhouse":
        if objection := "This hand is over." if self.ending else self._objection(move):
            raise IllegalMove(objection)
        if move == DRAW:
            return self._after_draw()
        if move == TRANSFER:
            return self._after_transfer()
        if move == SPLIT:
            [hand] = self.rows
            return Backhouse(self.deck, (hand[:-2], hand[-2:]), self.played)
        return self._after_removing(move)

    def _objection(self, move: Move) -> str | None:
        if move in (FOUR, TWO):
            if self.row_for(move) is not None:
                return None
            if all(len(row) < SHOWN for row in self.rows):
                return "A row needs four cards to play."
            return f"The end cards must share a {'rank' if move == FOUR else 'suit'}."
        if move == DRAW:
            # Otherwise one could draw all 52, read them by turning, and solve the hand.
            if self.deck or (self.row_for(FOUR) is None and self.row_for(TWO) is None):
                return None
            return "The deck is empty: make the play that you have."
        if move == SPLIT:
            return self._objection_to_split()
        if move == TRANSFER:
            if not self.is_split:
                return "The hand is not split."
            return "Only a card just drawn can change rows." if self.drawn_to is None else None
        return f"{move!r} is not a move in Back-house."

    def _objection_to_split(self) -> str | None:
        if self.is_split:
            return "The hand is already split."
        if not self.deck:
            return "No splitting once the deck is empty."
        [hand] = self.rows
        return None if rank(hand[-3]) == rank(hand[-2]) else "The middle cards must share a rank."

    def _after_draw(self) -> "Backhouse":
        if self.deck:
            rows = (*self.rows[:-1], self.rows[-1] + self.deck[:1])
            return Backhouse(self.deck[1:], rows, self.played, 1 if self.is_split else None)
        if self.is_split:
            upper, lower = self.rows
            return Backhouse((), (upper + lower,), self.played)
        [hand] = self.rows
        return Backhouse((), (hand[1:] + hand[:1],), self.played)

    def _after_transfer(self) -> "Backhouse":
        upper, lower = self.rows
        if self.drawn_to == 1:
            return Backhouse(self.deck, (upper + lower[-1:], lower[:-1]), self.played, 0)
        return Backhouse(self.deck, (upper[:-1], lower + upper[-1:]), self.played, 1)

    def _after_removing(self, move: Move) -> "Backhouse":
        target = self.row_for(move)
        rows = []
        for index, row in enumerate(self.rows):
            if index == target:
                row = row[:-4] if move == FOUR else row[:-3] + row[-1:]
            if row:
                rows.append(row)
        played = self.played + int(move)
        if len(rows) > 1:
            return Backhouse(self.deck, tuple(rows), played)
        hand = rows[0] if rows else ()
        short = max(0, SHOWN - len(hand))
        return Backhouse(self.deck[short:], (hand + self.deck[:short],), played)


def hint(position: Backhouse) -> Move:
    """Suggests a sound move from the cards on show, without looking at the deck."""
    legal = position.legal_moves()
    for move in (FOUR, TWO, SPLIT):
        if move in legal:
            return move
    if TRANSFER in legal and {FOUR, TWO} & {*position.after(TRANSFER).legal_moves()}:
        return TRANSFER
    return DRAW
