"""Sleeping until there is reason to look, or until it is time to look anyway."""

import asyncio


class Wakeup:
    def __init__(self) -> None:
        self._is_due = asyncio.Event()

    def set(self) -> None:
        """Ends the present wait, or else the next. Several in a row count as one."""
        self._is_due.set()

    async def wait(self, at_most: float) -> None:
        timer = asyncio.get_running_loop().call_later(at_most, self.set)
        try:
            await self._is_due.wait()
        finally:
            timer.cancel()
        self._is_due.clear()
