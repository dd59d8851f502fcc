"""Commits that are shared: moves wait a moment for one, and a deal or an ending starts one at once.

Whatever arrives while a commit is under way goes into the next. So a slow disk makes the batches
larger, and not the queue longer.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from carddoor.bus import Wakeup
from carddoor.config.limits import Limits
from carddoor.domain.site import Site
from carddoor.domain.transaction import Transaction
from carddoor.store import moves
from carddoor.store.database import Unavailable
from carddoor.store.moves import MoveWriter, Save

log = logging.getLogger(__name__)

Work = Callable[[Transaction], Any]


class _Job(NamedTuple):
    work: Work
    answer: asyncio.Future[Any]


class _Outcome(NamedTuple):
    result: Any = None
    error: Exception | None = None


class Batches:
    def __init__(
        self, site: Site, limits: Limits, on_thread: Callable[[Callable[[], Any]], Awaitable[Any]]
    ) -> None:
        self._site, self._limits, self._on_thread = site, limits, on_thread
        self.moves = MoveWriter(site.database)
        self.cannot_save = False
        self.on_saving_change: Callable[[], None] = lambda: None
        self._jobs: list[_Job] = []
        self._hurry = Wakeup()
        self._committing: asyncio.Task[None] | None = None

    def save(self, save: Save) -> None:
        self.moves.submit(save)
        self._committing = self._committing or asyncio.create_task(self._commit_until_done())

    async def join(self, work: Work) -> Any:
        """It runs after the moves that are waiting, and is committed with them."""
        self._jobs.append(job := _Job(work, asyncio.get_running_loop().create_future()))
        self._hurry.set()
        self._committing = self._committing or asyncio.create_task(self._commit_until_done())
        return await job.answer

    def stop(self) -> None:
        if self._committing:
            self._committing.cancel()

    async def _commit_until_done(self) -> None:
        limits = self._limits
        try:
            while self._jobs or len(self.moves):
                await self._hurry.wait(limits.save_retry if self.cannot_save else limits.gather)
                jobs, self._jobs = [job for job in self._jobs if not job.answer.done()], []
                await self._commit(jobs)
        finally:
            self._committing = None

    async def _commit(self, jobs: list[_Job]) -> None:
        had_moves, trouble = bool(len(self.moves)), None
        try:
            outcomes = await self._on_thread(lambda: self._write([job.work for job in jobs]))
        except Exception as error:
            outcomes, trouble = [_Outcome(error=error)] * len(jobs), error
        for job, (result, failure) in zip(jobs, outcomes, strict=True):
            if job.answer.done():  # its caller has gone
                continue
            if failure:
                job.answer.set_exception(failure)
            else:
                job.answer.set_result(result)
        if had_moves or not trouble:
            self._note_saving(trouble)

    def _write(self, works: list[Work]) -> list[_Outcome]:
        """One that fails undoes the whole transaction, which is then made again without it."""
        failed: dict[int, _Outcome] = {}
        while len(failed) < len(works):
            done, under_way = {}, None
            try:
                with self.moves.batch() as saves, self._site.writing() as tx:
                    if saves:
                        moves.write(tx, saves)
                    for under_way in sorted(range(len(works)) - failed.keys()):
                        done[under_way] = _Outcome(works[under_way](tx))
                    under_way = None
            except Exception as error:
                if under_way is None or isinstance(error, Unavailable):
                    raise
                failed[under_way] = _Outcome(error=error)
            else:
                return [(failed | done)[index] for index in range(len(works))]
        self.moves.flush()
        return [failed[index] for index in range(len(works))]

    def _note_saving(self, error: Exception | None) -> None:
        if self.cannot_save != (error is not None):
            self.cannot_save = error is not None
            if error:
                fault = None if isinstance(error, Unavailable) else error
                log.error("Moves are being kept in memory. %s", error, exc_info=fault)
            else:
                log.info("Moves are being saved again")
            self.on_saving_change()
