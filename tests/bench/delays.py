"""How far behind a watcher and a notice are, in the player's own process and in another."""

import asyncio
import re
from random import Random
from statistics import median
from time import perf_counter

from carddoor.domain.presence import interrupting, roster
from tests.bench.bots import at_the_tables, table_changed
from tests.bench.callers import GCM, PATIENCE, WHOLE_SCREEN, Caller
from tests.bench.load import drive
from tests.bench.plan import FULL
from tests.bench.report import Row, percentile, stolen
from tests.bench.runs import WARM_UP
from tests.bench.servers import card_door, make_players, pinned
from tests.support.server import as_process, new_key
from tests.support.terminals import ENTER, eventually

GAP = (0.1, 0.3)  # seconds between samples; uneven, so as not to keep step with a poll


async def on_postgres(plan, scratch):
    """The second server shares only the database, as another host would."""
    from tests.support.postgres import running  # its driver is an extra

    with running(options="") as cluster:
        rows = await delays(plan, scratch, cluster)
    return [row._replace(measure=f"{row.measure}, on PostgreSQL") for row in rows]


async def delays(plan, scratch, cluster=None):
    """One bot is watched while the rest play. The second server has only its watcher."""
    players, onlookers = make_players(plan.players), {"near": new_key(), "far": new_key()}
    async with card_door(plan, scratch, players | onlookers, cluster=cluster) as server:
        board = server.board
        async with (
            as_process(board, prefix=pinned(plan)) as second,
            at_the_tables(server, players, GCM) as (star, *crowd),
        ):
            watchers = [Caller(*each, WHOLE_SCREEN) for each in onlookers.items()]
            for watcher, port in zip(watchers, (server.port, second.port), strict=True):
                await watcher.connect(port, GCM)
                await _watch(board, watcher, star)
            await drive(server, crowd, plan.seconds * WARM_UP)
            load = asyncio.create_task(drive(server, crowd, plan.seconds))
            moves, notices = await _sample(board, star, watchers, load)
            for watcher in watchers:
                await watcher.hang_up()
    return [
        Row(
            f"{what}, {where}, with {plan.players:,} players on",
            f"median {median(waits) * 1000:.1f} ms, p99 {percentile(waits, 99) * 1000:.1f},"
            f" of {len(waits)}; {stolen([load.result()])}",
            "at most 50 ms at the median",
            median(waits) <= 0.05,
            plan.players >= FULL.players,
        )
        for what, samples in (("Key to a watcher's screen", moves), ("A notice", notices))
        for where, waits in zip(("in the busy server", "in a second server"), samples, strict=True)
    ]


def _node_of(board, caller):
    return next(each for each in board.read(roster.who) if each.user == caller.handle)


async def _watch(board, watcher, star):
    watcher.channel.write(f" w{_node_of(board, star).node}{ENTER}".encode())
    await eventually(lambda: _node_of(board, watcher).doing.startswith("Watching"))


async def _sample(board, star, watchers, load):
    """A move's wait starts at the player's key, and a notice's before its transaction."""
    moves, notices, chance = ([], []), ([], []), Random(1)
    numbers = [_node_of(board, watcher).node for watcher in watchers]
    while not load.done():
        await asyncio.sleep(chance.uniform(*GAP))
        async with asyncio.timeout(PATIENCE):
            before, start = star.play, perf_counter()
            seen = [watcher.expect(table_changed(watcher.size)) for watcher in watchers]
            await star.press()
            if star.play is not before and not before.ending:  # a move: not a mark, or a deal
                for waits, arrival in zip(moves, seen, strict=True):
                    waits.append((await arrival)[0] - start)
            for waits, watcher, node in zip(notices, watchers, numbers, strict=True):
                word = "abcd"[len(waits) % 4] * 12  # only changed cells are sent
                arrival, start = watcher.expect(re.compile(word.encode())), perf_counter()
                await asyncio.to_thread(board.write, interrupting.message, word, node)
                waits.append((await arrival)[0] - start)
    return moves, notices
