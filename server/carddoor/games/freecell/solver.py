"""Solves FreeCell by trying every legal move, best first, so running out of moves proves a loss.

For speed and size a state is one string of bytes: the columns in sorted order, the cells in sorted
order, and the card that each suit wants next. Which column or cell is which never matters, so
that merges positions which differ only so. Cards go home as they would at the table.

A card is its rank times four, plus its suit, so that the lowest bit is its colour.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import pairwise, repeat

from carddoor.games.freecell.rules import CELLS, COLUMNS, FreeCell
from carddoor.sdk import HOME, PACK, RANKS, SUITS, Move, Pile, Solution, best_first

MOST_STATES = 300_000  # some 60 MB

_ORDER = "CDSH"
_CODES = {card: 4 * (RANKS.index(card[0]) + 1) + _ORDER.index(card[1]) for card in PACK}
_CARDS = {code: card for card, code in _CODES.items()}
_APART = b"\0"
_THREES = 12  # cards below this are never needed in play

# A step: the card that moves, with any on it, and where to. That is onto a card, or one of these.
_TO_HOME, _TO_CELL, _TO_EMPTY = range(3)
_Step = tuple[int, int]


@dataclass(frozen=True, eq=False)
class _Weights:
    """Sets what each flaw adds to the estimate. That decides only how soon a win turns up."""

    card: int
    blocking: int  # a card above a lower one
    loose: int  # a card on one that it does not build on
    cell: int
    column: int


# A deal that is hard one way is seldom hard the other, so a short search comes before the long one.
_FIRST, _SECOND = _Weights(1, 2, 3, 5, 4), _Weights(0, 3, 1, 3, 3)
_FIRST_TRY = 6_000  # states


def _builds(card: int, below: int) -> bool:
    return card >> 2 == (below >> 2) - 1 and (card ^ below) & 1 == 1


@lru_cache(maxsize=50_000)
def _run_length(column: bytes) -> int:
    length = 1
    while length < len(column) and _builds(column[-length], column[-length - 1]):
        length += 1
    return length


@lru_cache(maxsize=50_000)
def _disorder(column: bytes, weights: _Weights) -> int:
    blocking = sum(card >> 2 > min(column[:at]) >> 2 for at, card in enumerate(column) if at)
    loose = sum(not _builds(card, below) for below, card in pairwise(column))
    taken = weights.card * len(column) + weights.column * bool(column)
    return taken + weights.blocking * blocking + weights.loose * loose


def _settled(
    columns: list[bytes], cells: bytes, wanted: bytes, weights: _Weights = _FIRST
) -> tuple[int, bytes]:
    """Sends home the cards that nothing needs, and returns the estimate and the state then."""
    buried = 0
    for card in wanted:
        depth = 0
        for column in columns:
            if card in column:
                depth = len(column) - 1 - column.index(card)
                break
        buried += depth
        if depth or card not in _CARDS:
            continue
        other = ~card & 1
        if card < _THREES or card >> 2 <= min(wanted[other], wanted[other + 2]) >> 2:
            gone = bytes([card])
            columns = [column.removesuffix(gone) for column in columns]
            wanted = wanted.replace(gone, bytes([card + 4]))
            return _settled(columns, cells.replace(gone, b""), wanted, weights)
    columns.sort()
    estimate = sum(map(_disorder, columns, repeat(weights))) + weights.cell * len(cells) + buried
    return estimate, _APART.join((*columns, cells, wanted))


def _steps(state: bytes, weights: _Weights = _FIRST) -> Iterator[tuple[_Step, tuple[int, bytes]]]:
    *columns, cells, wanted = state.split(_APART)
    empties = columns.count(b"")  # sorted, so the first column is empty if any is
    room = (len(CELLS) - len(cells) + 1) << empties
    takers: dict[int, list[int]] = {}  # by the rank and colour that they take
    for at, column in enumerate(columns):
        if column:
            takers.setdefault((column[-1] - 4 ^ 1) & ~2, []).append(at)

    def placings(
        run: bytes, rest: list[bytes], held: bytes, may_start: bool
    ) -> Iterator[tuple[_Step, tuple[int, bytes]]]:
        card = run[0]
        if len(run) == 1 and card in wanted:
            home = wanted.replace(run, bytes([card + 4]))
            yield (card, _TO_HOME), _settled(rest.copy(), held, home, weights)
        for at in takers.get(card & ~2, ()):
            built = rest.copy()
            built[at] += run
            yield (card, columns[at][-1]), _settled(built, held, wanted, weights)
        if may_start and empties and len(run) <= room // 2:
            yield (card, _TO_EMPTY), _settled([run, *rest[1:]], held, wanted, weights)

    for at in range(len(cells)):
        yield from placings(cells[at : at + 1], columns, cells[:at] + cells[at + 1 :], True)
    for at in range(empties, len(columns)):
        column = columns[at]
        for count in range(1, min(room, _run_length(column)) + 1):
            rest = columns.copy()
            rest[at] = column[:-count]
            yield from placings(column[-count:], rest, cells, count < len(column))
            if count == 1 and len(cells) < len(CELLS):
                held = bytes(sorted(cells + column[-1:]))
                yield (column[-1], _TO_CELL), _settled(rest, held, wanted, weights)


def _state(position: FreeCell, columns: tuple[Pile, ...]) -> tuple[int, bytes]:
    """Encodes the position as if it had these columns, with its other cards in the cells."""
    in_play = {card for pile in position.columns + position.cells for card in pile}
    cells = bytes(sorted(_CODES[card] for card in in_play.difference(*columns)))
    wanted = (4 * (position.home[SUITS.index(suit)] + 1) + at for at, suit in enumerate(_ORDER))
    return _settled(
        [bytes(map(_CODES.__getitem__, each)) for each in columns], cells, bytes(wanted)
    )


def _move(position: FreeCell, step: _Step) -> Move:
    card, onto = _CARDS[step[0]], step[1]
    source = next(place for place in position.sources if card in position.pile(place))
    if onto == _TO_HOME:
        return source + HOME
    wanted = (_CARDS[onto],) if onto in _CARDS else ()
    places = CELLS if onto == _TO_CELL else COLUMNS
    target = next(place for place in places if position.pile(place)[-1:] == wanted)
    count = position.pile(source)[::-1].index(card) + 1
    return source + target + (f"x{count}" if count > 1 else "")


def solve(position: FreeCell, most: int = MOST_STATES, afresh: bool = False) -> Solution:
    """Finds a win, or else the line that came nearest, and checks it against the real rules.

    With `afresh` it avoids the positions that were just played through.
    """
    left, start = _state(position, position.columns)
    shunned = {_state(position, columns)[1] for columns in position.recent if afresh}

    def onward(weights: _Weights, state: bytes) -> Iterator[tuple[int, bytes]]:
        return (reached for _, reached in _steps(state, weights) if reached[1] not in shunned)

    winnable: bool | None = True
    path = [start]
    if left:
        winnable, path = best_first(start, partial(onward, _FIRST), min(most, _FIRST_TRY))
    if winnable is None and most > _FIRST_TRY:
        winnable, path = best_first(start, partial(onward, _SECOND), most, seconds=9)
    moves = []
    for state, following in pairwise([*path, None]):
        while move := position.automatic_move():
            moves.append(move)
            position = position.after(move)
        if state and following:
            step = next(step for step, reached in _steps(state) if reached[1] == following)
            moves.append(_move(position, step))
            position = position.after(moves[-1])
    return Solution(winnable, position.score, tuple(moves))
