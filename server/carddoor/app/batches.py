"""Moves wait a moment to share one commit, and a deal or an ending starts a commit at once.

Whatever arrives while a commit is under way goes into the next. So a slow disk makes the batches
larger, and not the queue longer.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import Any, NamedTuple

from carddoor.config.limits import Limits
from carddoor.domain.site import Site
from carddoor.domain.transaction import Transaction
from carddoor.store import moves
from carddoor.store.database import Unavailable
from carddoor.store.moves import MoveWriter, Save

log = logging.getLogger(__name__)

MOST_JOBS = 32  # in one commit, so that in a rush other writers get their turns

Work = Callable[[Transaction], Any]


class _Job(NamedTuple):
    work: Work
    answer: Future[Any]


class Batches:
    def __init__(self, site: Site, limits: Limits, thread: Executor) -> None:
        self._site, self._limits, self._thread = site, limits, thread
        self.moves = MoveWriter(site.database)
        self.cannot_save = False
        self.on_saving_change: Callable[[], None] = lambda: None
        self._jobs: deque[_Job] = deque()  # the loop adds to it, and the thread takes from it
        self._gathering: asyncio.TimerHandle | None = None
        self._commits = 0  # that the thread has been asked for, and has not reported on
        self._is_stopped = False

    def save(self, save: Save) -> None:
        self.moves.submit(save)
        self._gather()

    async def join(self, work: Work) -> Any:
        """Runs the work after the moves that are waiting, and commits it with them."""
        self._jobs.append(job := _Job(work, Future()))
        answer = asyncio.wrap_future(job.answer)
        self._start_commit()
        return await answer

    def stop(self) -> None:
        self._is_stopped = True
        self._stop_gathering()

    def _gather(self) -> None:
        if not (self._gathering or self._commits or self._is_stopped):
            wait = self._limits.save_retry if self.cannot_save else self._limits.gather
            self._gathering = asyncio.get_running_loop().call_later(wait, self._start_commit)

    def _stop_gathering(self) -> None:
        if self._gathering:
            self._gathering.cancel()
            self._gathering = None

    def _start_commit(self) -> None:
        """Hands over with no task between, since a full server feels each turn of the loop."""
        self._stop_gathering()
        self._commits += 1
        self._thread.submit(self._commit, asyncio.get_running_loop(), bool(self._jobs))

    def _commit(self, loop: asyncio.AbstractEventLoop, for_a_job: bool) -> None:
        jobs = self._take(MOST_JOBS)
        if for_a_job and not jobs:  # an earlier commit took it
            loop.call_soon_threadsafe(self._note_saving, False, None)
            return
        had_moves = bool(len(self.moves))
        try:
            answers = self._write(jobs)
        except Exception as error:
            loop.call_soon_threadsafe(self._note_saving, had_moves, error)
            # Behind a held lock, each batch in the queue would otherwise wait its whole time.
            jobs += self._take(len(self._jobs)) if isinstance(error, Unavailable) else []
            answers = [partial(job.answer.set_exception, error) for job in jobs]
        else:
            loop.call_soon_threadsafe(self._note_saving, True, None)
        for answer in answers:
            answer()

    def _take(self, most: int) -> list[_Job]:
        jobs = [self._jobs.popleft() for _ in range(min(most, len(self._jobs)))]
        return [job for job in jobs if job.answer.set_running_or_notify_cancel()]

    def _write(self, jobs: list[_Job]) -> list[Callable[[], None]]:
        """Commits the jobs. If one fails, the whole transaction is made again without it."""
        refusals: list[Callable[[], None]] = []
        while jobs:
            results: list[Callable[[], None]] = []
            under_way = None
            try:
                with self.moves.batch() as saves, self._site.writing() as tx:
                    if saves:
                        moves.write(tx, saves)
                    for under_way in jobs:
                        results.append(partial(under_way.answer.set_result, under_way.work(tx)))
                    under_way = None
            except Exception as error:
                if under_way is None or isinstance(error, Unavailable):
                    raise
                refusals.append(partial(under_way.answer.set_exception, error))
                jobs = [job for job in jobs if job is not under_way]
            else:
                return results + refusals
        self.moves.flush()
        return refusals

    def _note_saving(self, was_tried: bool, error: Exception | None) -> None:
        self._commits -= 1
        if was_tried and self.cannot_save != (error is not None):
            self.cannot_save = error is not None
            if error:
                fault = None if isinstance(error, Unavailable) else error
                log.error("Moves are being kept in memory. %s", error, exc_info=fault)
            else:
                log.info("Moves are being saved again")
            self.on_saving_change()
        if len(self.moves):
            self._gather()
