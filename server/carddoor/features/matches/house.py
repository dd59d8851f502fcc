"""The house's seats. It plays each deal while the caller does, in the solver pool."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, TypeVar, cast

from carddoor.app.flows.menus import browse, giving
from carddoor.app.port import UI
from carddoor.app.requests import Choice, Menu
from carddoor.app.solver_pool import Asker, Urgency
from carddoor.errors import Refusal
from carddoor.features.matches import turns
from carddoor.features.matches.following import FollowedMatch
from carddoor.games.rules import AnyPlay
from carddoor.sdk import AnySpec
from carddoor.sdk.spec import Level

T = TypeVar("T")

_LEVELS = {"novice": "still learning", "steady": "plays a sound game", "sharp": "thinks ahead"}


async def play(match: FollowedMatch[Any]) -> None:
    seats = (number for number, seat in enumerate(match.latest.seats) if seat.house)
    await asyncio.gather(*(_play_deals(match, seat) for seat in seats))


async def ask_level(ui: UI, game: AnySpec, title: str) -> str | None:
    if not game.house:
        raise Refusal(f"The house does not play {game.title}.")
    choices = [
        Choice(str(number), level.title(), giving(level), _LEVELS[level])
        for number, level in enumerate(game.house, 1)
    ]
    intro = "The house is a program. It sees only what you would, and its games are not rated."
    level: str | None = await browse(
        ui, Menu("House", title, choices, f"The house at {game.title}", [intro])
    )
    return level


async def let_finish(match: FollowedMatch[Any]) -> None:
    """Gives the house a moment to end its games, since it plays only while the caller is there."""
    if any(seat.house for seat in match.latest.seats) and _all_have_ended(match, -1):
        with suppress(TimeoutError):
            async with asyncio.timeout(match.session.services.limits.house_wait):
                await match.reached(lambda: not match.latest.is_open)


async def _play_deals(match: FollowedMatch[Any], seat: int) -> None:
    db, match_id = match.session.db, match.latest.id
    for deal in range(match.latest.deals):
        await match.reached(partial(_has_begun, match, deal))
        if match.latest.is_open and not match.turn(seat, deal).game_id:
            opening = await _patiently(match, partial(db.read, turns.opening, match_id, deal))
            end = (match_id, seat, deal, *await _play_out(match, seat, deal, opening))
            await _patiently(match, partial(db.write, turns.store_house, *end))


def _has_begun(match: FollowedMatch[Any], deal: int) -> bool:
    return not match.count if match.latest.house_has_clock else match.has_begun(match.near, deal)


def _all_have_ended(match: FollowedMatch[Any], deal: int) -> bool:
    return all(seat.house or seat.turns[deal].ended_at for seat in match.latest.seats)


async def _play_out(
    match: FollowedMatch[Any], seat: int, number: int, play: AnyPlay
) -> tuple[AnyPlay, int]:
    """Gives the game, and how many milliseconds into the deal it would have reached its score.

    It hurries once the people have finished, but its time is counted as if it had not.
    """
    services, game = match.session.services, play.game
    think = game.house[cast(Level, match.latest.seats[seat].house)]
    asker = Asker.calling_from(match.session.caller.origin, Urgency.UNASKED)
    opened = match.turn(match.near, number).opens_at or match.session.now
    behind = (match.session.now - opened).total_seconds()  # if the caller has been away
    has_clock, spent, reached = match.latest.house_has_clock, 0.0, 0.0
    while not play.ending:
        match.report(seat, number, play)
        # The same on every node, so that leaving and coming back gets no other game from it.
        chance = Random(f"{match.latest.id} {seat} {number} {len(play.moves)}")
        pause = services.limits.house_pace * chance.uniform(0.5, 1.5)
        move = game.automatic_move and game.automatic_move(play.position)
        if not move:
            if has_clock and spent + pause > 60 * match.latest.minutes:
                break
            if (spent := spent + pause) > behind and not _all_have_ended(match, number):
                await asyncio.sleep(pause)
            thought = partial(
                services.solvers.run, asker, think, play.position, game.chosen, chance
            )
            if not (move := await _patiently(match, thought)):
                break
        before, play = play.position.score, play.after(move)
        reached = reached if play.position.score == before else spent
    return play, 1 + int(1000 * reached) if has_clock else 0


async def _patiently(match: FollowedMatch[Any], work: Callable[[], Awaitable[T]]) -> T:
    """Tries until it works, since a solver may die or the database be away."""
    while True:
        try:
            return await work()
        except Refusal:
            await asyncio.sleep(match.session.services.limits.poll)
