"""Two full boards, which are played by turns.

A machine's speed can swing within a minute, so runs made one after the other compare badly.
"""

import asyncio
from contextlib import AsyncExitStack

from tests.bench.bots import at_the_tables
from tests.bench.callers import GCM
from tests.bench.load import drive


class Side:
    def __init__(self, server, turn):
        self.server, self.bots, self._turn = server, [], turn
        self._empty = server.resident_bytes()

    @property
    def kb_a_player(self):
        return (self.server.resident_bytes() - self._empty) / len(self.bots) / 1000

    async def play(self, seconds, rate):
        gap = len(self.bots) / rate
        async with self._turn:
            return await drive(self.server, self.bots, max(seconds, gap), gap)

    async def steadily(self, seconds):
        """Returns a load for each second at one key for each bot, after a warm-up.

        A key costs less on a busier server, so costs are compared at a rate that both can serve.
        """
        await self.play(seconds / 2, len(self.bots))
        return [await self.play(1, len(self.bots)) for _ in range(max(1, round(seconds)))]


async def by_turns(players, starts, measure):
    """Starts each server, seats the players at it, and returns what `measure` makes of its Side."""
    turn, all_done = asyncio.Lock(), asyncio.Barrier(len(starts))

    async def run(start):
        async with AsyncExitStack() as stack:
            async with turn:
                side = Side(await stack.enter_async_context(start(players)), turn)
                side.bots = await stack.enter_async_context(
                    at_the_tables(side.server, players, GCM)
                )
            figures = await measure(side)
            await all_done.wait()  # or hanging up would spoil the other's last turn
        return figures

    async with asyncio.TaskGroup() as group:
        runs = [group.create_task(run(start)) for start in starts]
    return [each.result() for each in runs]
