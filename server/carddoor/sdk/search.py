from collections.abc import Callable, Hashable, Iterable
from heapq import heappop, heappush
from time import thread_time
from typing import TypeVar

S = TypeVar("S", bound=Hashable)


def best_first(
    start: S, onward: Callable[[S], Iterable[tuple[int, S]]], most: int, seconds: float = 10
) -> tuple[bool | None, list[S]]:
    """Returns whether a win is in reach, and the states from `start` to it or to the nearest.

    `onward` gives each state that is one step on, after an estimate of the steps left from there,
    which is 0 only for a win. The answer is False only once every state has been tried, and None
    after `most` states or that much CPU time.
    """
    deadline = thread_time() + seconds
    parents: dict[S, S | None] = {start: None}
    waiting = [(0, 0, 0, start)]  # cost, age, depth, state. Of equals the newest goes first
    least, nearest = None, start
    while waiting and least != 0 and len(parents) < most and thread_time() < deadline:
        _, _, depth, state = heappop(waiting)
        for estimate, following in onward(state):
            if following not in parents:
                parents[following] = state
                heappush(waiting, (estimate + depth, -len(parents), depth + 1, following))
                if least is None or estimate < least:
                    least, nearest = estimate, following
    path = [nearest]
    while (parent := parents[path[-1]]) is not None:
        path.append(parent)
    return least == 0 or (None if waiting else False), path[::-1]
