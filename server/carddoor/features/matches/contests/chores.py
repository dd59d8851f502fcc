"""This chore closes contests, finds their cards and plays the house's games, a little at a time."""

from functools import partial

from carddoor.app.crowd import Crowd, surviving
from carddoor.app.services import Services
from carddoor.app.solver_pool import BACKGROUND
from carddoor.domain.transaction import Transaction
from carddoor.features.matches.contests import contest, entering, fixtures, house
from carddoor.features.matches.contests.fixtures import Fixture
from carddoor.features.matches.events import ContestsChanged
from carddoor.store.schema import StoredMatch

_SLICE = 0.1  # seconds for which the house keeps a solver from others


async def play_for_ever(crowd: Crowd) -> None:
    services = crowd.services

    async def catch_up() -> None:
        for fixture in await services.db.read(_overdue):  # A door may have only just started.
            await services.db.write(contest.settle, fixture)
        owing = await services.db.read(house.owing)
        while owing:  # One game of each in turn, so that a long contest holds up no other.
            for fixture in owing:
                await surviving(partial(_take_turn, services, fixture))
            before, owing = owing, await services.db.read(house.owing)
            if owing == before:  # None can be played just now, perhaps for want of a plug-in.
                return

    await crowd.follow(ContestsChanged, lambda: services.limits.contest_poll, catch_up)


def _overdue(tx: Transaction) -> list[Fixture]:
    return fixtures.read(tx, fixtures.ALL.where(StoredMatch.due_at <= tx.now))


async def _take_turn(services: Services, fixture: Fixture) -> None:
    db = services.db
    if not await db.read(entering.cards_of, fixture.id):
        rules = await db.read(entering.rules_for, fixture.id)
        deals = [
            await services.winnable_deals.take(BACKGROUND, rules) for _ in range(fixture.deals)
        ]
        await db.write(entering.keep_cards, fixture.id, deals)
    if job := await db.read(house.next_game, fixture.id):
        while not job.is_over:
            job = await services.solvers.run(BACKGROUND, house.play_on, job, _SLICE)
        await db.write(house.store, job)
