"""This chore grades the daily deals of this week and the next, one small job at a time."""

import asyncio
import random
from functools import partial

from carddoor.app.crowd import Crowd, surviving
from carddoor.app.services import Services
from carddoor.app.solver_pool import BACKGROUND
from carddoor.domain.play import seating
from carddoor.features.daily import grading
from carddoor.sdk import AnySpec


async def grade_for_ever(crowd: Crowd) -> None:
    services = crowd.services
    limits, pause = services.limits, services.limits.first_grading
    while True:
        await asyncio.sleep(pause * random.uniform(1, 2))  # Workers must not start as one.
        for game in filter(grading.can_be_graded, services.site.settings.games):
            await surviving(partial(_grade, services, game))
        pause = limits.grading


async def _grade(services: Services, game: AnySpec) -> None:
    db, limits = services.db, services.limits
    effort = limits.grading_trials, limits.grading_time
    rules = await db.read(seating.rules_in_force, game)
    services.winnable_deals.prepare(rules)
    ease = partial(grading.ease, rules.key, rules.version, dict(rules.chosen))
    candidates: list[grading.Ease] = []
    while monday := await db.read(grading.week_wanted, rules):
        if len(candidates) == limits.grading_candidates:
            await db.write(grading.keep, rules, monday, grading.week_of(candidates))
            candidates = []
        elif found := await services.solvers.run(
            BACKGROUND, ease, services.site.shuffle(), *effort
        ):
            candidates.append(found)
