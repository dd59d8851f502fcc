"""Races of eight: what they cost beside plain play, and how soon a rival's bar moves."""

import asyncio
import re
from contextlib import closing
from statistics import median
from time import perf_counter

from carddoor.games.tripeaks.spec import TRIPEAKS
from tests.bench.bots import Bot, _connect
from tests.bench.callers import GCM, in_turn
from tests.bench.load import drive
from tests.bench.report import Row, percentile, spread, stolen
from tests.bench.servers import card_door, make_players

SEATS, RACES, FEW = 8, 100, 20
SECONDS = 10  # with the warm-up, too few for any bot to reach the end of its game
BARS = re.compile(rb"\x1b\[23;\d+H")  # at 80x24 they have the row above the keys


class RaceBot(Bot):
    """It notes when it scores, and when the bars next move on its rivals' screens."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._table_changed = re.compile(rb"\x1b\[([2-9]|1\d|20);\d+H")  # not the clock or bars
        self._first_screen = re.compile(b"Waiting room")
        self.rivals, self.unseen, self.delays = [], [], []

    async def press(self):
        before, sent_at = self.play.position.score, perf_counter()
        pressing = asyncio.create_task(super().press())
        await asyncio.sleep(0)  # the key is on its way, and the bot knows what it will do
        if self.play.position.score != before:
            for rival in self.rivals:
                rival.unseen.append(sent_at)
        return await pressing

    def data_received(self, data, datatype):
        if self.unseen and BARS.search(data):
            now = perf_counter()
            self.delays += [now - sent_at for sent_at in self.unseen]
            self.unseen.clear()
        super().data_received(data, datatype)


async def _gather(server, database, bots):
    host, *others = bots
    host.command = "race tripeaks"
    await host.arrive(server, GCM)
    [(code,)] = database.execute(
        "SELECT code FROM match JOIN seat ON match_id = match.id"
        f" JOIN account ON account.id = account_id WHERE handle_key = '{host.handle}'"
    )
    for bot in others:
        bot.command = f"join {code}"
        await bot.arrive(server, GCM)
    for bot in bots:
        bot.rivals = [each for each in bots if each is not bot]


async def _run(plan, scratch, is_race, races=RACES):
    players = make_players(SEATS * max(1, min(races, plan.players // SEATS)))
    async with card_door(plan, scratch, players) as server:
        with closing(_connect(server.board)) as database:
            kind = RaceBot if is_race else Bot
            bots = [kind(handle, key, TRIPEAKS, database) for handle, key in players.items()]
            if is_race:
                fields = [bots[at : at + SEATS] for at in range(0, len(bots), SEATS)]
                await in_turn(lambda field: _gather(server, database, field), fields)
                for bot in bots[::SEATS]:
                    bot.channel.write(b"\r")
            else:
                await in_turn(lambda bot: bot.arrive(server, GCM), bots)
            await in_turn(kind.pick_up_the_deal, bots)
            await asyncio.sleep(1)  # a deal is stored just before it is shown
            await drive(server, bots, 2)
            for bot in bots if is_race else ():
                bot.delays.clear()
            load = await drive(server, bots, min(plan.seconds, SECONDS))
            await in_turn(kind.hang_up, bots)
    return load, bots


async def races(plan, scratch):
    """A bar is taken to move at the next write to its row, which may be for another's move."""
    ratios, loads, delays = [], [], []
    for _ in range(plan.runs):
        (plain, _), (load, bots) = await _run(plan, scratch, False), await _run(plan, scratch, True)
        ratios.append(load.cpu_a_key / plain.cpu_a_key)
        loads.append(load)
        delays += [delay for bot in bots for delay in bot.delays]
    _, few = await _run(plan, scratch, True, FEW)
    is_full, costs = len(bots) == SEATS * RACES, [load.cpu_a_key for load in loads]
    return [
        Row(
            f"{len(bots) // SEATS} races of eight",
            f"{spread(costs, 0, ' µs')} a key, {spread(ratios, 2, 'x')} plain play's;"
            f" {stolen(loads)}",
            "at most 1.25x",
            median(ratios) <= 1.25,
            is_full,
        ),
        _delay_row(len(bots) // SEATS, delays, is_full),
        _delay_row(len(few) // SEATS, [delay for bot in few for delay in bot.delays], is_full),
    ]


def _delay_row(races, delays, is_full):
    return Row(
        f"Key to the bars on a rival's screen, in {races} races",
        f"median {median(delays) * 1000:.0f} ms, p99 {percentile(delays, 99) * 1000:.0f}",
        "at most 100 ms at the median",
        median(delays) <= 0.1,
        is_full,
    )
