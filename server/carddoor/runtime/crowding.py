"""Holds callers at the door while the process's core is full, so that those inside stay quick.

A rush of arrivals fills a core too, but holding them back eases it, and they come in by turns.
If it does not ease, even when their own handshakes and deals have had time, then play is what
fills it, and they are told that the board is full.
"""

import asyncio
import math
import time
from collections.abc import Callable, Sized

from carddoor.errors import Refusal
from carddoor.terminal.bucket import Bucket

FULL = "Sorry, the board is full just now. Call again in a few minutes."
CROWD = 100  # calls. Fewer that keep a core busy are misbehaving, and must not shut others out
FULL_CORE = 0.85  # of a core, beyond which keys begin to queue
FULL_AFTER = 3.0  # seconds without easing
LONGEST_WAIT = 20.0  # seconds
_ARRIVAL = 0.01  # seconds for which a caller's arrival may keep a slow core busy
_MEMORY = 1.0  # seconds over which the use of the core is averaged
_TURN = 0.005  # seconds between callers, so that what one costs is felt before many more follow
_AT_ONCE = 16  # callers who need no turn, which also makes up for a turn that came late


class Crowding:
    def __init__(self, calls: Sized, cpu_time: Callable[[], float] = time.process_time) -> None:
        self._calls, self._cpu_time = calls, cpu_time
        self._queue = asyncio.Lock()
        self._turns = Bucket(1 / _TURN, _AT_ONCE)
        self._weighed_at = self._had_room_at = self._rush_ends = time.monotonic()
        self._used, self._share = cpu_time(), 0.0

    def weigh(self) -> bool:
        """Says whether there is room. Call it every second or so, even if nobody is arriving."""
        now, used = time.monotonic(), self._cpu_time()
        if span := now - self._weighed_at:
            lately = (used - self._used) / span
            self._share += (lately - self._share) * -math.expm1(-span / _MEMORY)
            self._weighed_at, self._used = now, used
        if has_room := len(self._calls) < CROWD or self._share < FULL_CORE:
            self._had_room_at = now
        return has_room

    async def wait_for_room(self) -> None:
        """Raises Refusal if the board is full."""
        now = time.monotonic()
        self._rush_ends = min(max(self._rush_ends, now) + _ARRIVAL, now + LONGEST_WAIT)
        try:
            async with asyncio.timeout(LONGEST_WAIT), self._queue:
                while not self.weigh():
                    if self._weighed_at > max(self._had_room_at + FULL_AFTER, self._rush_ends):
                        raise Refusal(FULL)
                    await asyncio.sleep(_TURN)
                if wait := self._turns.spend(1):
                    await asyncio.sleep(wait)
        except TimeoutError:
            raise Refusal(FULL) from None
