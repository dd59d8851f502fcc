"""The fair hint and the house play Back-house from the last four cards of each row.

The deck and the cards behind those four are imagined together, so nothing here rests on a memory of
the hand that a person would hardly have.
"""

from collections.abc import Callable, Sequence
from random import Random

from carddoor.games.backhouse.rules import (
    DRAW,
    FOUR,
    SHOWN,
    SPLIT,
    TRANSFER,
    TWO,
    Backhouse,
)
from carddoor.sdk import Card, Dilemma, Line, Move, Options, rank, suit

SAMPLES = 60
_ENDGAME = 8  # unseen cards
_NOVICE_NOTICES = 0.7


def _takes(row: Sequence[Card]) -> int:
    """Returns how many cards a play on this row would remove."""
    if len(row) < SHOWN:
        return 0
    first, last = row[-SHOWN], row[-1]
    return 4 if first[0] == last[0] else 2 if first[1] == last[1] else 0


def _outlook(upper: Sequence[Card], lower: Sequence[Card]) -> tuple[int, int, int]:
    """Rates two rows by the play on show, and then by their chances of one at the next draw."""
    waiting = [row[1 - SHOWN] for row in (upper, lower) if len(row) >= SHOWN - 1]
    wanted = 3 * len({*map(suit, waiting)}) + len({*map(rank, waiting)})
    return max(_takes(upper), _takes(lower)), wanted, min(len(upper), len(lower), SHOWN)


def by_rule(position: Backhouse) -> Move:
    """Splits at any chance, and puts each card drawn where it leaves the rows most chances."""
    rows = position.rows
    if position.drawn_to == 1:
        upper, lower = rows
        if _outlook(upper[-3:] + lower[-1:], lower[-4:-1]) > _outlook(upper[-4:], lower[-4:]):
            return TRANSFER
    elif len(rows) == 1 and position.deck and rank(rows[0][-3]) == rank(rows[0][-2]):
        return SPLIT
    return {4: FOUR, 2: TWO, 0: DRAW}[max(map(_takes, rows))]


def dilemma(position: Backhouse) -> Dilemma:
    """Offers one move, by rule, until so few cards are unseen that sampling can beat luck."""
    usual = by_rule(position)
    unseen = sorted([*position.deck, *(card for row in position.rows for card in row[:-SHOWN])])
    # A card is moved to the other row once at most, or two close choices could swap it for ever.
    moves = [move for move in position.legal_moves() if move != TRANSFER or position.drawn_to]
    if len(unseen) > _ENDGAME:
        moves = [usual]

    def imagine(randomness: Random) -> Callable[[Line], float]:
        cards = randomness.sample(unseen, len(unseen))
        rows = tuple((*(cards.pop() for _ in row[:-SHOWN]), *row[-SHOWN:]) for row in position.rows)
        imagined = position._replace(deck=tuple(cards), rows=rows)

        def outcome(line: Line) -> float:
            now = imagined.after(line[0])
            while not now.ending:
                now = now.after(by_rule(now))
            return now.score

        return outcome

    return Dilemma([(move,) for move in sorted(moves, key=lambda move: move != usual)], imagine)


def novice(position: Backhouse, options: Options, randomness: Random) -> Move:
    """Plays without ever splitting, and overlooks some plays."""
    moves = [move for move in position.legal_moves() if move in (FOUR, TWO, DRAW)]
    return moves[0 if randomness.random() < _NOVICE_NOTICES else -1]


def steady(position: Backhouse, options: Options, randomness: Random) -> Move:
    """Takes every play and every split, and moves a card to the other row only to play it."""
    legal = position.legal_moves()
    moved = (*position.rows[0], position.rows[-1][-1]) if position.drawn_to == 1 else ()
    wanted = (FOUR, TWO, SPLIT, TRANSFER if _takes(moved) else DRAW)
    return next(move for move in wanted if move in legal)


def sharp(position: Backhouse, options: Options, randomness: Random) -> Move:
    return dilemma(position).best(SAMPLES, randomness)[0]


def fair_hint(position: Backhouse, options: Options) -> Move:
    return sharp(position, options, Random(0))
