"""How far behind a duellist's score is on their opponent's screen, across two processes."""

import asyncio
import re
from random import Random
from statistics import median
from time import perf_counter

from carddoor.domain.accounts import accounts
from carddoor.features.matches import advancing, turns
from carddoor.features.matches.duels import lists
from tests.bench.bots import at_the_tables
from tests.bench.callers import GCM, PATIENCE, Caller
from tests.bench.delays import GAP
from tests.bench.load import drive
from tests.bench.plan import FULL
from tests.bench.report import Row, percentile, stolen
from tests.bench.runs import WARM_UP
from tests.bench.servers import card_door, make_players, pinned
from tests.support.keyboard import keys_for_move
from tests.support.server import as_process, new_key

# At 80x24 the opponent has the row above the keys. The clock is in the first, and news is off.
OPPONENTS_ROW = re.compile(rb"\x1b\[23;\d+H")
AT_THE_TABLE = re.compile(rb"Best run")


async def opponent(plan, scratch):
    """One duellist is on the busy server, and the other alone on a second."""
    players, pair = make_players(plan.players), {"near": new_key(), "far": new_key()}
    async with card_door(plan, scratch, players | pair) as server:
        board = server.board
        for handle in pair:
            board.write(accounts.set_preferences, board.player(handle).id, {"news": False})
        async with (
            as_process(board, prefix=pinned(plan)) as second,
            at_the_tables(server, players, GCM) as crowd,
        ):
            await drive(server, crowd, plan.seconds * WARM_UP)
            load, waits = asyncio.create_task(drive(server, crowd, plan.seconds)), []
            while not load.done():
                waits += await _one_deal(board, pair, (server.port, second.port), load)
    return [
        Row(
            f"Key to a duel opponent's screen in another server, with {plan.players:,} players on",
            f"median {median(waits) * 1000:.1f} ms, p99 {percentile(waits, 99) * 1000:.1f},"
            f" of {len(waits)}; {stolen([load.result()])}",
            "at most 50 ms at the median",
            median(waits) <= 0.05,
            plan.players >= FULL.players,
        )
    ]


async def _one_deal(board, pair, ports, load):
    """Both make the same moves in turn, short of the last. Each card cleared is a sample."""
    sides = [Caller(handle, key, AT_THE_TABLE) for handle, key in pair.items()]
    for side in sides:
        side.command = "duel tripeaks"
    await asyncio.gather(
        *(side.connect(port, GCM) for side, port in zip(sides, ports, strict=True))
    )
    [duel] = board.read(lists.to_watch)
    play, chance, waits = board.read(turns.opening, duel.id, 0), Random(duel.id), []
    while not (after := play.after(move := str(next(iter(play.position.playable), "d")))).ending:
        for mover, other in (sides, sides[::-1]):
            await asyncio.sleep(chance.uniform(*GAP))
            seen, start = other.expect(OPPONENTS_ROW), perf_counter()
            mover.channel.write(keys_for_move(play, move).encode())
            if after.position.score - play.position.score == 10:  # a peak's cheer moves the row
                waits.append((await asyncio.wait_for(seen, PATIENCE))[0] - start)
            seen.cancel()
        if after.position.peaks_cleared or load.done():
            break
        play = after
    for side in sides:
        await side.hang_up()
    board.write(advancing.set_voided, duel.id, True)
    return waits
