"""A lease makes a process sure, with no commit for each key, that its games are still its own.

Whoever takes a game first posts a claim and waits for longer than a lease (see
domain/presence/claims.py). So having read its notices, a process is sure for that long.
"""

import asyncio
import math

from carddoor.bus import Wakeup
from carddoor.domain.clock import Clock
from carddoor.errors import Refusal


class Lease:
    def __init__(self, clock: Clock, length: float) -> None:
        self._clock, self._length = clock, length
        self._until = -math.inf
        self._waiting: list[asyncio.Future[Refusal | None]] = []
        self.is_in_use = False  # since it was renewed. If not, it may as well lapse
        self.is_failing = False
        self.wanted = Wakeup()  # for whoever reads the notices

    @property
    def is_valid(self) -> bool:
        self.is_in_use = True
        return self._clock.elapsed() < self._until

    async def renewed(self) -> None:
        """Waits until the lease is valid, or refuses if the notices cannot be read."""
        while not self.is_valid:
            self._waiting.append(outcome := asyncio.get_running_loop().create_future())
            self.wanted.set()
            if trouble := await outcome:
                raise Refusal(str(trouble))

    def renew(self, read_from: float) -> None:
        """Extends the lease, once the notices from a read begun at this time have been acted on."""
        self._until, self.is_in_use = read_from + self._length, False
        self._wake(None)

    def fail(self, trouble: Refusal) -> None:
        self._wake(trouble)

    def _wake(self, trouble: Refusal | None) -> None:
        self.is_failing = trouble is not None
        while self._waiting:
            if not (outcome := self._waiting.pop(0)).cancelled():
                outcome.set_result(trouble)
