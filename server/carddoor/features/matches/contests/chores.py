"""This chore finds contests their cards and plays the house's games, a little at a time."""

from functools import partial

from carddoor.app.crowd import Crowd, surviving
from carddoor.app.services import Services
from carddoor.app.solver_pool import BACKGROUND
from carddoor.features.matches.contests import entering, house
from carddoor.features.matches.contests.fixtures import Fixture
from carddoor.features.matches.events import ContestsChanged

_SLICE = 0.1  # seconds for which the house keeps a solver from others


async def play_for_ever(crowd: Crowd) -> None:
    services = crowd.services

    async def catch_up() -> None:
        owing = await services.db.read(house.owing)
        while owing:  # One game of each in turn, so that a long contest holds up no other.
            for fixture in owing:
                await surviving(partial(_take_turn, services, fixture))
            before, owing = owing, await services.db.read(house.owing)
            if owing == before:  # None can be played just now, perhaps for want of a plug-in.
                return

    await crowd.follow(ContestsChanged, lambda: services.limits.contest_poll, catch_up)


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
