"""Paints that no key asked for: a clock, an opponent's score, a line from the wall.

They are made one at a time, and further apart the busier the process is. So they are prompt on a
quiet server, and on a full one they give way, and most go with the next key's answer for nothing.
"""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable
from itertools import cycle
from weakref import WeakKeyDictionary

AT_EASE = 0.5  # of a core, up to which one is made in each turn of the event loop
LONGEST_GAP = 0.01  # seconds between them, when the core is full
_WEIGHED_OVER = 0.1  # seconds

_Queue = OrderedDict[object, Callable[[], None]]


class Load:
    """The share of a core that the process has used lately."""

    def __init__(self) -> None:
        self._at, self._used, self._share = time.monotonic(), time.process_time(), 0.0

    def __call__(self) -> float:
        if (now := time.monotonic()) - self._at > _WEIGHED_OVER:
            used = time.process_time()
            self._share = min(1, (used - self._used) / (now - self._at))
            self._at, self._used = now, used
        return self._share


class Repaints:
    def __init__(self, load: Callable[[], float]) -> None:
        self._load = load
        self._first: _Queue = OrderedDict()
        self._afterwards: _Queue = OrderedDict()
        self._turns = cycle([self._first] * 3 + [self._afterwards])
        self._is_running = False

    def ask(self, whose: object, paint: Callable[[], None], can_wait: bool = False) -> None:
        """Queues a paint, keeping any earlier place. Those that can wait get one turn in four."""
        (self._afterwards if can_wait else self._first)[whose] = paint
        if not self._is_running:
            self._is_running = True
            asyncio.get_running_loop().call_soon(self._paint_next)

    def withdraw(self, whose: object) -> None:
        self._first.pop(whose, None)
        self._afterwards.pop(whose, None)

    def _paint_next(self) -> None:
        queue = next(self._turns) or self._first or self._afterwards
        self._is_running = bool(queue)
        if not queue:
            return
        loop, strain = asyncio.get_running_loop(), (self._load() - AT_EASE) / (1 - AT_EASE)
        if strain > 0:
            loop.call_later(strain * LONGEST_GAP, self._paint_next)
        else:
            loop.call_soon(self._paint_next)
        whose, paint = queue.popitem(last=False)
        self.withdraw(whose)
        paint()


_OF_LOOP: WeakKeyDictionary[asyncio.AbstractEventLoop, Repaints] = WeakKeyDictionary()


def repaints_of(loop: asyncio.AbstractEventLoop) -> Repaints:
    return _OF_LOOP.setdefault(loop, Repaints(Load()))
