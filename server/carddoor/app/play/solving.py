"""Asks the solver for a caller, and tells them if they are kept waiting in its queue."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar, TypeVarTuple

from carddoor.app.session import Session
from carddoor.app.solver_pool import Asker, Urgency
from carddoor.sdk import AnySpec, Deal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

WAITING = "The solver is working for several players. You are in the queue, and need do nothing."


async def ask(session: Session, function: Callable[[*Arguments], T], *args: *Arguments) -> T:
    with _waiting(session) as asker:
        return await session.services.solvers.run(asker, function, *args)


async def winnable_deals(session: Session, game: AnySpec, count: int) -> list[Deal]:
    with _waiting(session) as asker:
        return [await session.services.winnable_deals.take(asker, game) for _ in range(count)]


async def fresh_deals(session: Session, game: AnySpec, count: int) -> list[Deal]:
    """Gives deals for several people to play, winnable ones if the game keeps such in hand."""
    if not game.deals_ready:
        return [session.services.site.shuffle() for _ in range(count)]
    rules = game.under(game.version, session.settings.for_game(game.key).options)
    return await winnable_deals(session, rules, count)


@contextmanager
def _waiting(session: Session) -> Iterator[Asker]:
    async def tell_of_queue() -> None:
        while True:
            await asyncio.sleep(session.services.limits.poll)
            if session.services.solvers.people_waiting:
                return session.announce(WAITING)

    telling = asyncio.create_task(tell_of_queue())
    try:
        yield Asker.calling_from(session.caller.origin, Urgency.AWAITED)
    finally:
        telling.cancel()
        session.banners = [banner for banner in session.banners if banner.text != WAITING]
