"""Whose turn it is in the solver's pool."""

import asyncio
import threading

import pytest

from carddoor.app.play import solving
from carddoor.app.solver_pool import BACKGROUND, Asker, SolverPool, Urgency, start_threads
from carddoor.domain.presence.nodes import Origin
from carddoor.runtime import solver_processes
from tests.support.terminals import eventually

CROWD, BYSTANDER = (Asker(Urgency.AWAITED, source) for source in ("crowd", "bystander"))
HOUSE = Asker(Urgency.UNASKED, "crowd")


class Jobs:
    """Jobs that note when they start, and end only when the gate is opened."""

    def __init__(self, pool):
        self.pool, self.gate, self.started, self.tasks = pool, threading.Event(), [], []

    def _work(self, asker):
        self.started.append(asker)
        self.gate.wait(30)

    async def add(self, *askers):
        self.tasks += [asyncio.create_task(self.pool.run(it, self._work, it)) for it in askers]
        await asyncio.sleep(0)

    async def finish(self):
        self.gate.set()
        await asyncio.wait(self.tasks)
        await eventually(lambda: not self.pool.jobs)


@pytest.fixture
def jobs(request):
    jobs = Jobs(SolverPool(start_threads, request.param))
    yield jobs
    jobs.gate.set()
    jobs.pool.close()


@pytest.mark.parametrize("jobs", [1], indirect=True)
async def test_people_take_turns_and_then_come_the_house_and_the_background(jobs):
    await jobs.add(CROWD, BACKGROUND, HOUSE, CROWD, CROWD, BYSTANDER, BYSTANDER)
    await jobs.finish()
    assert jobs.started == [CROWD, BYSTANDER, CROWD, BYSTANDER, CROWD, HOUSE, BACKGROUND]


@pytest.mark.parametrize("jobs", [2], indirect=True)
@pytest.mark.parametrize(
    "crowd",
    [
        [Asker(Urgency.UNASKED, str(number)) for number in range(18)] + [BACKGROUND],
        [Asker.calling_from(Origin("ssh", f"2001:db8::{it}"), Urgency.AWAITED) for it in range(40)],
    ],
    ids=["the house", "one subscriber"],
)
async def test_a_crowd_leaves_a_place_for_a_bystander(jobs, crowd):
    await jobs.add(*crowd)
    async with asyncio.timeout(20):
        assert await jobs.pool.run(BYSTANDER, str.upper, "hint") == "HINT"
    await jobs.finish()
    assert len(jobs.started) == len(crowd)


@pytest.mark.parametrize("jobs", [2], indirect=True)
async def test_hanging_up_drops_a_waiting_job_but_frees_no_place_that_is_in_use(jobs):
    await jobs.add(CROWD, CROWD)
    await eventually(lambda: jobs.started)
    for task in jobs.tasks:
        task.cancel()
    await asyncio.wait(jobs.tasks)
    await jobs.add(CROWD)
    assert (jobs.pool.jobs, jobs.pool.people_waiting) == (2, 1)
    await jobs.finish()
    assert jobs.started == [CROWD, CROWD]


@pytest.mark.slow
async def test_a_duel_waits_its_turn_for_deals_and_its_player_sees_that(start, call, monkeypatch):
    monkeypatch.setattr(solver_processes, "start_pool", start_threads)  # which can share a gate
    server = await start(count_in=0, poll=0.05)
    jobs = Jobs(server.dispatcher.services.solvers)
    await jobs.add(*[Asker(Urgency.AWAITED, str(number)) for number in range(30)])
    try:
        ann = await call(server, command="duel klondike --house novice")
        await ann.see(solving.WAITING[:40])
    finally:
        await jobs.finish()
    await ann.see(screen="Deal 1 of 3", text="deal 1 of 3")
