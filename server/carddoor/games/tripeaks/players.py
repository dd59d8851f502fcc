"""The fair hint and the house play TriPeaks from what a player can see.

The order of the stock is never read, nor is a face-down card. Which cards are still to come is
known, as it is to anyone who counts.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random

from carddoor.games.tripeaks.rules import (
    DRAW,
    NEIGHBOURS,
    PLACES,
    TriPeaks,
    free_places,
    points,
)
from carddoor.sdk import Dilemma, Line, Move, Options, rank

Run = tuple[int, ...]  # places, in the order played

SAMPLES = 120
_RUNS_A_MOVE = 8  # of those that start with one card, only the most promising are tried


def _runs(ranks: Sequence[str], peaks: int, top: str, seen: int) -> dict[int, Run]:
    """Finds a run to each shape in reach without a draw, using only the places in `seen`."""
    found: dict[int, Run] = {}
    met = set()
    waiting: list[tuple[int, str, Run]] = [(peaks, top, ())]
    for shape, top, run in waiting:
        found.setdefault(shape, run)
        for place in free_places(shape):
            if ranks[place] in NEIGHBOURS[top] and seen >> place & 1:
                arrival = shape ^ 1 << place, ranks[place]
                if arrival not in met:
                    met.add(arrival)
                    waiting.append((*arrival, (*run, place)))
    return found


def _promise(shape: int) -> tuple[int, int]:
    return -shape.bit_count(), len(free_places(shape))


def _longest_run(ranks: Sequence[str], peaks: int, top: str, face_down: bool) -> Run:
    seen = sum(1 << place for place in free_places(peaks)) if face_down else peaks
    runs = _runs(ranks, peaks, top, seen)
    return runs[max(runs, key=_promise)]


def _worth(peaks: int, stock_left: int) -> int:
    """Returns the score, plus a little for the stock left, which breaks a tie between wins."""
    return points(peaks) + (0 if peaks else stock_left)


@lru_cache(maxsize=2)
def _after_longest_runs(ranks: tuple[str, ...]) -> Callable[[int, str], int]:
    """Caches what the longest run leaves, which face up is the same for every sample."""

    @lru_cache(maxsize=50_000)
    def after(peaks: int, top: str) -> int:
        return peaks - sum(1 << place for place in _longest_run(ranks, peaks, top, False))

    return after


def _face_up(position: TriPeaks) -> Dilemma:
    """Each line is a whole run, after which the player draws."""
    ranks = tuple(map(rank, position.deal[: len(PLACES)]))
    stock = sorted(map(rank, position.deal[position.next_stock :]))
    after_run = _after_longest_runs(ranks)
    shapes: dict[Line, int] = {}
    for first in position.playable:
        runs = _runs(ranks, position.peaks ^ 1 << first, ranks[first], position.peaks)
        for shape in sorted(runs, key=_promise, reverse=True)[:_RUNS_A_MOVE]:
            shapes[tuple(map(str, (first, *runs[shape])))] = shape
    if stock:
        shapes[(DRAW,)] = position.peaks

    def imagine(randomness: Random) -> Callable[[Line], float]:
        order = randomness.sample(stock, len(stock))

        def outcome(line: Line) -> float:
            peaks, left = shapes[line], len(order)
            while peaks and left:
                left -= 1
                peaks = after_run(peaks, order[left])
            return _worth(peaks, left)

        return outcome

    return Dilemma(list(shapes), imagine)


def _face_down(position: TriPeaks) -> Dilemma:
    """Each line is one move, since it may turn up a card."""
    hidden = [at for at in PLACES if position.holds(at) and at not in position.free]
    unseen = sorted(
        map(rank, (*(position.deal[at] for at in hidden), *position.deal[position.next_stock :]))
    )

    def imagine(randomness: Random) -> Callable[[Line], float]:
        ranks = list(map(rank, position.deal[: len(PLACES)]))
        order = randomness.sample(unseen, len(unseen))
        for at in hidden:
            ranks[at] = order.pop()

        def outcome(line: Line) -> float:
            peaks, left = position.peaks, len(order)
            place = None if line[0] == DRAW else int(line[0])
            while peaks and (left or place is not None):
                if place is None:
                    left -= 1
                    top = order[left]
                else:
                    peaks, top = peaks ^ 1 << place, ranks[place]
                plays = [at for at in free_places(peaks) if ranks[at] in NEIGHBOURS[top]]
                if len(plays) > 1:
                    plays = [*_longest_run(ranks, peaks, top, True)]
                place = plays[0] if plays else None
            return _worth(peaks, left)

        return outcome

    return Dilemma([(move,) for move in position.legal_moves()], imagine)


def dilemma(position: TriPeaks, options: Options) -> Dilemma:
    return (_face_down if options["face_down"] else _face_up)(position)


def novice(position: TriPeaks, options: Options, randomness: Random) -> Move:
    """Plays any card that will go."""
    return str(randomness.choice(position.playable)) if position.playable else DRAW


def steady(position: TriPeaks, options: Options, randomness: Random) -> Move:
    """Plays the longest run in sight."""
    ranks = [*map(rank, position.deal)]
    run = _longest_run(ranks, position.peaks, rank(position.top), bool(options["face_down"]))
    return str(run[0]) if run else DRAW


def sharp(position: TriPeaks, options: Options, randomness: Random) -> Move:
    """Plays whatever does best over many orders of the unseen cards."""
    return dilemma(position, options).best(SAMPLES, randomness)[0]


def fair_hint(position: TriPeaks, options: Options) -> Move:
    return sharp(position, options, Random(0))
