"""One run of the load against one server, which every part that has players is made of."""

import asyncio
from contextlib import AsyncExitStack
from string import ascii_lowercase
from time import perf_counter
from typing import NamedTuple

from carddoor.features.talk import wall
from tests.bench.bots import Bot, at_the_tables
from tests.bench.callers import GCM, Caller, in_turn
from tests.bench.load import Load, drive
from tests.bench.servers import baseline, card_door, make_players

WARM_UP = 1 / 4  # of the measured time, played before it


class Played(NamedTuple):
    load: Load
    bots: list[Bot]
    seated_kb: float  # a player, over the empty server's memory
    played_kb: float  # the same after play, when the shared caches have filled
    said_at: list[float]  # of each line on the wall


async def of_card_door(plan, scratch, cipher=GCM, size=Caller.size, kind=Bot, talk=False, **how):
    players, said_at = make_players(plan.players), []
    async with card_door(plan, scratch, players, **how) as server, AsyncExitStack() as stack:
        empty = server.resident_bytes()
        bots = await stack.enter_async_context(at_the_tables(server, players, cipher, size, kind))
        seated = server.resident_bytes()
        await drive(server, bots, plan.seconds * WARM_UP)
        for bot in bots:
            bot.start_counting(hears_wall=talk)
        if talk:
            stack.callback(asyncio.create_task(_talk(server.board, bots, said_at)).cancel)
        load = await drive(server, bots, plan.seconds)
        played = server.resident_bytes()
    # A line from the wall can make a page lay itself out afresh, which looks like any answer.
    suspect = [] if talk else [data[:300] for bot in bots for data in bot.false_answers]
    assert len(suspect) <= len(load.waits) / 200, f"Unprompted, but like answers: {suspect[:3]}"
    sizes = ((each - empty) / len(bots) / 1000 for each in (seated, played))
    return Played(load, bots, *sizes, said_at)


async def _talk(board, bots, said_at):
    """A line a second, from another process. Only changed cells are sent, so no two are alike."""
    while True:
        said_at.append(start := perf_counter())
        speaker = board.player(bots[len(said_at) % len(bots)].handle)
        letter = ascii_lowercase[(len(said_at) - 1) % len(ascii_lowercase)]
        await asyncio.to_thread(board.write, wall.say, speaker.id, letter * 24)
        await asyncio.sleep(start + 1 - perf_counter())


async def of_baseline(plan, kind="floor", cipher=GCM):
    callers = [Caller(*player) for player in make_players(plan.players).items()]
    async with baseline(plan, kind) as server:
        await in_turn(lambda caller: caller.connect(server.port, cipher), callers)
        await drive(server, callers, min(2, plan.seconds * WARM_UP))  # it has no caches to fill
        load = await drive(server, callers, plan.seconds)
    await in_turn(Caller.hang_up, callers)
    return load


_plain = []


async def plain(plan, scratch):
    """The floor and then plain play, `plan.runs` times. Made once, for all who compare with it."""
    while len(_plain) < plan.runs:
        _plain.append((await of_baseline(plan), await of_card_door(plan, scratch)))
    return _plain
