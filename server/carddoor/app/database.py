"""This is the one way from the event loop to the database. The loop itself never waits for it."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Concatenate, ParamSpec, TypeVar, cast

from carddoor.app.batches import Batches
from carddoor.config.limits import Limits
from carddoor.domain.site import Site
from carddoor.domain.transaction import Transaction
from carddoor.store.database import Unavailable
from carddoor.store.moves import Save
from carddoor.store.unread import Unread

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")


class AsyncDatabase:
    """Reads, writes and moves have threads of their own, so a held lock stops only writes."""

    def __init__(self, site: Site, limits: Limits) -> None:
        self.site, self._limits = site, limits
        self._readers = ThreadPoolExecutor(2, "read")
        self._poller = ThreadPoolExecutor(1, "poll")
        self._writer = ThreadPoolExecutor(1, "write")
        self._saver = ThreadPoolExecutor(1, "save")
        self._dealers = ThreadPoolExecutor(2, "deal")  # only where commits can overlap
        self.batches = Batches(site, limits, self._saver)
        self._is_closed = False

    async def read(
        self, function: Callable[Concatenate[Transaction, P], T], *args: P.args, **options: P.kwargs
    ) -> T:
        return await self._on(self._readers, lambda: self._read(function, *args, **options))

    async def poll(self, function: Callable[[Transaction, Unread], T], unread: Unread) -> T:
        """Reads the notices on their own thread, so that they wait behind no long list."""
        return await self._on(self._poller, lambda: self._read(function, unread))

    def _read(
        self, function: Callable[Concatenate[Transaction, P], T], *args: P.args, **options: P.kwargs
    ) -> T:
        with self.site.reading() as tx:
            return function(tx, *args, **options)

    async def write(
        self, function: Callable[Concatenate[Transaction, P], T], *args: P.args, **options: P.kwargs
    ) -> T:
        """Runs the function and commits, or raises Unavailable having changed nothing."""
        return await self._on(self._writer, lambda: self.site.write(function, *args, **options))

    async def fetch(self, function: Callable[[], T]) -> T:
        """Runs a function that reads files, away from the event loop."""
        return await self._on(self._readers, function)

    def _check_open(self) -> None:
        if self._is_closed:
            raise Unavailable("The board is shutting down.")

    async def _on(self, threads: ThreadPoolExecutor, work: Callable[[], T]) -> T:
        self._check_open()
        deadline = time.monotonic() + self.site.database.lock_wait

        def unless_late() -> T:
            # Behind a held lock, each job in the queue would otherwise wait its whole time.
            if time.monotonic() > deadline:
                raise Unavailable("The database is too busy just now. Please try again.")
            return work()

        return await asyncio.get_running_loop().run_in_executor(threads, unless_late)

    async def write_with_moves(
        self, function: Callable[Concatenate[Transaction, P], T], *args: P.args, **options: P.kwargs
    ) -> T:
        """Writes what many callers ask for at once, such as a deal, in the waiting moves' commit.

        The function may be run more than once.
        """
        if not self.site.database.has_one_writer:
            # Commits overlap there anyway, and one that held many players' locks would deadlock.
            return await self._on(
                self._dealers, lambda: self.site.write(function, *args, **options)
            )
        self._check_open()
        return cast(T, await self.batches.join(lambda tx: function(tx, *args, **options)))

    def save(self, save: Save) -> None:
        """Queues a save and returns at once. It is committed with the next batch."""
        self.batches.save(save)

    async def flush(self) -> None:
        """Commit every save made so far. Raises Unavailable."""
        if len(self.batches.moves):
            await self._on(self._saver, self.batches.moves.flush)

    async def flush_for(self, account_id: int | None) -> None:
        """Flushes only if this player has moves waiting, so that they wait for nobody else's."""
        if self.batches.moves.holds_moves_of(account_id):
            await self.flush()

    async def flush_briefly(self) -> None:
        """Tries to flush, but if the database is away it leaves the saves to follow."""
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(self._limits.save_wait):
                await self.flush()

    async def close(self) -> None:
        self.batches.stop()
        try:
            await self.flush()
        except Unavailable as error:
            log.error("The latest moves of %d games are lost. %s", len(self.batches.moves), error)
        self._is_closed = True
        for threads in (self._readers, self._poller, self._writer, self._dealers):
            threads.shutdown(cancel_futures=True)
        self._saver.shutdown()  # whoever has joined a batch is owed an answer
