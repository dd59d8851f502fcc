"""A wakeup lets a task sleep until there is reason to look, or it is time to look anyway."""

import asyncio
from collections.abc import AsyncIterator, Callable


class Wakeup:
    def __init__(self) -> None:
        self._is_set = False
        self._awake = asyncio.Event()

    def set(self) -> None:
        """End the present wait, or else the next. Several calls in a row count as one."""
        self._is_set = True
        self._awake.set()

    async def wait(self, at_most: float) -> bool:
        """Return True on being woken, and False if the time runs out first."""
        timer = asyncio.get_running_loop().call_later(at_most, self._awake.set)
        try:
            await self._awake.wait()
        finally:
            timer.cancel()
        self._awake.clear()
        was_set, self._is_set = self._is_set, False
        return was_set

    async def each(self, poll: Callable[[], float]) -> AsyncIterator[bool]:
        """Yield True at once and on each waking, and False after `poll()` seconds without one."""
        yield True
        while True:
            yield await self.wait(poll())
