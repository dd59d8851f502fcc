"""The one way from the event loop to the database. The loop itself never waits for it."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Concatenate, ParamSpec, TypeVar

from carddoor.config.limits import Limits
from carddoor.domain.site import Site
from carddoor.domain.transaction import Transaction
from carddoor.store.database import Unavailable
from carddoor.store.moves import MoveWriter, Save
from carddoor.store.unread import Unread

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

RETRY = 0.5  # seconds between tries while moves cannot be saved


class AsyncDatabase:
    """Reads, writes and moves have threads of their own, so a held lock stops only writes."""

    def __init__(self, site: Site, limits: Limits) -> None:
        self.site, self._limits = site, limits
        self.cannot_save = False
        self.on_saving_change: Callable[[], None] = lambda: None
        self._readers = ThreadPoolExecutor(2, "read")
        self._poller = ThreadPoolExecutor(1, "poll")
        self._writer = ThreadPoolExecutor(1, "write")
        self._saver = ThreadPoolExecutor(1, "save")
        self._moves = MoveWriter(site.database)
        self._saving: asyncio.Task[None] | None = None
        self._is_closed = False

    async def read(
        self, function: Callable[Concatenate[Transaction, P], T], *args: P.args, **options: P.kwargs
    ) -> T:
        return await self._on(self._readers, lambda: self._read(function, *args, **options))

    async def poll(self, function: Callable[[Transaction, Unread], T], unread: Unread) -> T:
        """The read for notices, which must not queue behind anybody's long list."""
        return await self._on(self._poller, lambda: self._read(function, unread))

    def _read(
        self, function: Callable[Concatenate[Transaction, P], T], *args: P.args, **options: P.kwargs
    ) -> T:
        with self.site.reading() as tx:
            return function(tx, *args, **options)

    async def write(
        self, function: Callable[Concatenate[Transaction, P], T], *args: P.args, **options: P.kwargs
    ) -> T:
        """Committed by the time this returns. Raises Unavailable, having changed nothing."""
        return await self._on(self._writer, lambda: self.site.write(function, *args, **options))

    async def fetch(self, function: Callable[[], T]) -> T:
        """For reading files."""
        return await self._on(self._readers, function)

    async def _on(self, threads: ThreadPoolExecutor, work: Callable[[], T]) -> T:
        if self._is_closed:
            raise Unavailable("The board is shutting down.")
        deadline = time.monotonic() + self.site.database.lock_wait

        def unless_late() -> T:
            # Behind a held lock, each job in the queue would otherwise wait its whole time.
            if time.monotonic() > deadline:
                raise Unavailable("The database is too busy just now. Please try again.")
            return work()

        return await asyncio.get_running_loop().run_in_executor(threads, unless_late)

    @property
    def unsaved(self) -> int:
        """How many games have moves waiting."""
        return len(self._moves)

    def save(self, save: Save) -> None:
        """Returns at once. The save is committed with the next batch, however long that takes."""
        self._moves.submit(save)
        if self._saving is None:
            self._saving = asyncio.create_task(self._save_in_batches())

    async def flush(self) -> None:
        """Commit every save made so far. Raises Unavailable."""
        if len(self._moves):
            await self._on(self._saver, self._moves.flush)

    async def flush_for(self, account_id: int | None) -> None:
        """Like `flush`, but a player need not wait for other people's moves."""
        if self._moves.holds_moves_of(account_id):
            await self.flush()

    async def flush_briefly(self) -> None:
        """Like `flush`, but if the database is away the saves are left to follow."""
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(self._limits.save_wait):
                await self.flush()

    async def _save_in_batches(self) -> None:
        try:
            while len(self._moves):
                await asyncio.sleep(RETRY if self.cannot_save else self._limits.gather)
                try:
                    await self.flush()
                except Unavailable as error:
                    self._note_saving(error)
                else:
                    self._note_saving(None)
        finally:
            self._saving = None

    def _note_saving(self, error: Unavailable | None) -> None:
        if self.cannot_save != (error is not None):
            self.cannot_save = error is not None
            if error:
                log.error("Moves are being kept in memory. %s", error)
            else:
                log.info("Moves are being saved again")
            self.on_saving_change()

    async def close(self) -> None:
        if self._saving:
            self._saving.cancel()
        try:
            await self.flush()
        except Unavailable as error:
            log.error("The latest moves of %d games are lost. %s", len(self._moves), error)
        self._is_closed = True
        for threads in (self._readers, self._poller, self._writer, self._saver):
            threads.shutdown(cancel_futures=True)
