"""The house's seats. It plays each deal while the caller does, in the solver pool."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, TypeVar, cast

from carddoor.app.solver_pool import Asker, Urgency
from carddoor.errors import Refusal
from carddoor.features.matches import turns
from carddoor.features.matches.following import FollowedMatch
from carddoor.games.rules import AnyPlay
from carddoor.sdk.spec import Level

T = TypeVar("T")


async def play(match: FollowedMatch[Any]) -> None:
    seats = (number for number, seat in enumerate(match.latest.seats) if seat.house)
    await asyncio.gather(*(_play_deals(match, seat) for seat in seats))


async def let_finish(match: FollowedMatch[Any]) -> None:
    """Gives the house a moment to end its games, since it plays only while the caller is there."""
    if any(seat.house for seat in match.latest.seats) and not match.awaits_us:
        with suppress(TimeoutError):
            async with asyncio.timeout(match.session.services.limits.house_wait):
                await match.reached(lambda: not match.latest.is_open)


async def _play_deals(match: FollowedMatch[Any], seat: int) -> None:
    db, match_id = match.session.db, match.latest.id
    for deal in range(match.latest.deals):
        await match.reached(partial(match.has_begun, match.near, deal))
        if match.latest.is_open and not match.turn(seat, deal).game_id:
            opening = await _patiently(match, partial(db.read, turns.opening, match_id, deal))
            end = (match_id, seat, deal, await _play_out(match, seat, deal, opening))
            await _patiently(match, partial(db.write, turns.store_house, *end))


async def _play_out(match: FollowedMatch[Any], seat: int, number: int, play: AnyPlay) -> AnyPlay:
    services, game = match.session.services, play.game
    think = game.house[cast(Level, match.latest.seats[seat].house)]
    asker = Asker.calling_from(match.session.caller.origin, Urgency.UNASKED)
    opened = match.turn(match.near, number).opens_at or match.session.now
    behind = (match.session.now - opened).total_seconds()  # if the caller has been away
    while not play.ending:
        match.report(seat, number, play)
        # The same on every node, so that leaving and coming back gets no other game from it.
        chance = Random(f"{match.latest.id} {number} {len(play.moves)}")
        pause = services.limits.house_pace * chance.uniform(0.5, 1.5)
        move = game.automatic_move and game.automatic_move(play.position)
        if not move:
            if (behind := behind - pause) < 0 and not match.turn(match.near, number).ended_at:
                await asyncio.sleep(pause)
            thought = partial(
                services.solvers.run, asker, think, play.position, game.chosen, chance
            )
            if not (move := await _patiently(match, thought)):
                break
        play = play.after(move)
    return play


async def _patiently(match: FollowedMatch[Any], work: Callable[[], Awaitable[T]]) -> T:
    """Tries until it works, since a solver may die or the database be away."""
    while True:
        try:
            return await work()
        except Refusal:
            await asyncio.sleep(match.session.services.limits.poll)
