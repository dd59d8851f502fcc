"""More players than one core can serve, arriving one after another and playing at once."""

import asyncio
import math
import re
from contextlib import closing
from itertools import cycle
from time import perf_counter

from carddoor.runtime import crowding
from carddoor.store.sqlite.connecting import connect
from tests.bench.bots import PLAYED, Bot
from tests.bench.callers import GCM, WHOLE_SCREEN
from tests.bench.load import KEY_GAP, Load, keep_pressing
from tests.bench.plan import FULL
from tests.bench.report import Row
from tests.bench.servers import card_door, make_players

ARRIVALS = 25  # a second
GAP = KEY_GAP / 2  # so that a full run asks for 4,000 keys a second
TOLD_FULL = re.escape(crowding.FULL[:24].encode())


class Hopeful(Bot):
    is_turned_away = False

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._first_screen = re.compile(WHOLE_SCREEN.pattern + b"|" + TOLD_FULL)

    def data_received(self, data, datatype):
        self.is_turned_away |= bool(re.search(TOLD_FULL, data))
        super().data_received(data, datatype)


async def overload(plan, scratch):
    players, load, playing = make_players(plan.players), Load(), []

    async def call(bot, delay):
        await asyncio.sleep(delay)
        await bot.arrive(server, GCM)
        if not bot.is_turned_away:
            await bot.pick_up_the_deal()
            await asyncio.sleep(GAP)  # its first screen may have been only "One moment"
            pressing = keep_pressing(bot, perf_counter(), math.inf, GAP, load)
            playing.append(asyncio.create_task(pressing))

    async with card_door(plan, scratch, players) as server:
        with closing(connect(server.board.places.database, read_only=True)) as database:
            seats = zip(players.items(), cycle(PLAYED))
            bots = [Hopeful(handle, key, game, database) for (handle, key), game in seats]
            try:
                await asyncio.gather(*(call(bot, at / ARRIVALS) for at, bot in enumerate(bots)))
                before = len(load.waits)
                await asyncio.sleep(plan.seconds)
                assert not (stopped := [task for task in playing if task.done()]), stopped
            finally:
                for task in playing:
                    task.cancel()
                await asyncio.gather(*playing, return_exceptions=True)
    rate, turned_away = (len(load.waits) - before) / plan.seconds, len(bots) - len(playing)
    return [
        Row(
            f"Asked for {len(bots) / GAP:,.0f} keys a second",
            f"{len(playing):,} were let in and made {rate:,.0f} keys a second; median"
            f" {load.wait(50):.1f} ms, p99 {load.wait(99):.0f}, from the first arrival on;"
            f" {turned_away:,} were told that the board is full",
            "p99 under 250 ms, and newcomers are told",
            load.wait(99) < 250 and turned_away > 0,
            plan.players >= FULL.players,
        )
    ]
