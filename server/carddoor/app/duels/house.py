"""The house's side of a duel. It plays each deal while its challenger does, in the solver pool."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from random import Random
from typing import TypeVar, cast

from carddoor.app.solver_pool import Asker, Urgency
from carddoor.errors import Refusal
from carddoor.features.matches import turns
from carddoor.features.matches.duels.duel import CHALLENGER, DEALS, OPPONENT
from carddoor.features.matches.following import FollowedMatch
from carddoor.games.rules import AnyPlay
from carddoor.sdk.spec import Level

T = TypeVar("T")


async def play(match: FollowedMatch) -> None:
    db, duel_id = match.session.db, match.duel.id
    for number in range(DEALS if match.duel.house else 0):
        await match.reached(partial(match.has_begun, CHALLENGER, number))
        if match.duel.is_open and not match.turn(OPPONENT, number).game_id:
            opening = await _patiently(match, partial(db.read, turns.opening, duel_id, number))
            played = await _play_out(match, number, opening)
            await _patiently(
                match, partial(db.write, turns.store_house, duel_id, OPPONENT, number, played)
            )


async def _play_out(match: FollowedMatch, number: int, play: AnyPlay) -> AnyPlay:
    services, game = match.session.services, play.game
    think = game.house[cast(Level, match.duel.house)]
    asker = Asker.calling_from(match.session.caller.origin, Urgency.UNASKED)
    opened = match.turn(CHALLENGER, number).opens_at or match.session.now
    behind = (match.session.now - opened).total_seconds()  # if its challenger has been away
    while not play.ending:
        match.report(OPPONENT, number, play)
        # The same on every node, so that leaving and coming back gets no other game from it.
        chance = Random(f"{match.duel.id} {number} {len(play.moves)}")
        pause = services.limits.house_pace * chance.uniform(0.5, 1.5)
        move = game.automatic_move and game.automatic_move(play.position)
        if not move:
            if (behind := behind - pause) < 0 and not match.turn(CHALLENGER, number).ended_at:
                await asyncio.sleep(pause)
            thought = partial(
                services.solvers.run, asker, think, play.position, game.chosen, chance
            )
            if not (move := await _patiently(match, thought)):
                break
        play = play.after(move)
    return play


async def _patiently(match: FollowedMatch, work: Callable[[], Awaitable[T]]) -> T:
    """A solver may die, or the database be away."""
    while True:
        try:
            return await work()
        except Refusal:
            await asyncio.sleep(match.session.services.limits.poll)
