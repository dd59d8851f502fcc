"""Sleeping until there is reason to look, or until it is time to look anyway."""

import asyncio


class Wakeup:
    def __init__(self) -> None:
        self._is_set = False
        self._awake = asyncio.Event()

    def set(self) -> None:
        """Ends the present wait, or else the next. Several in a row count as one."""
        self._is_set = True
        self._awake.set()

    async def wait(self, at_most: float) -> bool:
        """False if it was only the time that ran out."""
        timer = asyncio.get_running_loop().call_later(at_most, self._awake.set)
        try:
            await self._awake.wait()
        finally:
            timer.cancel()
        self._awake.clear()
        was_set, self._is_set = self._is_set, False
        return was_set
