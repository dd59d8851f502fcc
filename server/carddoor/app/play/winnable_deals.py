"""Finds deals that a solver has won, and keeps a few ready for each game that asks for that."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

from carddoor.app.solver_pool import BACKGROUND, Asker, SolverPool
from carddoor.errors import Refusal
from carddoor.sdk import AnySpec, Deal


class WinnableDeals:
    """Deals are kept apart for each set of options, which can decide whether one can be won."""

    def __init__(self, shuffle: Callable[[], Deal], solvers: SolverPool) -> None:
        self._shuffle, self._solvers = shuffle, solvers
        self._ready: dict[int, list[Deal]] = defaultdict(list)  # by id: a spec lasts the process
        self._seeking: dict[int, asyncio.Task[None]] = {}

    async def take(self, asker: Asker, game: AnySpec) -> Deal:
        """Gives a deal that can be won, or any deal if the game has no solver."""
        ready = self._ready[id(game)]
        deal = ready.pop(0) if ready else await self._find(asker, game)
        self.prepare(game)
        return deal

    def prepare(self, game: AnySpec) -> None:
        seeking = self._seeking.get(id(game))
        if len(self._ready[id(game)]) < game.deals_ready and (not seeking or seeking.done()):
            self._seeking[id(game)] = asyncio.create_task(self._fill(game))

    def close(self) -> None:
        for task in self._seeking.values():
            task.cancel()

    async def _fill(self, game: AnySpec) -> None:
        with suppress(Refusal):  # a solver died, and the next to sit down asks again
            while len(ready := self._ready[id(game)]) < game.deals_ready:
                ready.append(await self._find(BACKGROUND, game))

    async def _find(self, asker: Asker, game: AnySpec) -> Deal:
        while True:
            deal = self._shuffle()
            if not game.winnable or await self._solvers.run(asker, game.winnable, game.start(deal)):
                return deal
