"""Paints that no key asked for: a clock, an opponent's score, a line from the wall.

One is made in each turn of the event loop, which first reads every key that has come. So they are
prompt on a quiet server, and on a full one they give way, and often go with the next key's answer.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from weakref import WeakKeyDictionary


class Repaints:
    def __init__(self) -> None:
        self._waiting: OrderedDict[object, Callable[[], None]] = OrderedDict()
        self._is_running = False

    def ask(self, whose: object, paint: Callable[[], None]) -> None:
        """Asking again keeps the place in the queue."""
        self._waiting[whose] = paint
        if not self._is_running:
            self._go_on()

    def withdraw(self, whose: object) -> None:
        self._waiting.pop(whose, None)

    def _go_on(self) -> None:
        self._is_running = bool(self._waiting)
        if self._is_running:
            asyncio.get_running_loop().call_soon(self._paint_next)

    def _paint_next(self) -> None:
        try:
            if self._waiting:
                _, paint = self._waiting.popitem(last=False)
                paint()
        finally:
            self._go_on()


_OF_LOOP: WeakKeyDictionary[asyncio.AbstractEventLoop, Repaints] = WeakKeyDictionary()


def repaints_of(loop: asyncio.AbstractEventLoop) -> Repaints:
    return _OF_LOOP.setdefault(loop, Repaints())
