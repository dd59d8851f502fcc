"""How soon the others at a shared table see a move, with many tables in play."""

import asyncio
from random import Random
from statistics import median
from time import perf_counter

from carddoor.domain.accounts import accounts
from carddoor.features.tables import moving
from tests.bench.callers import ANYTHING, GCM, PATIENCE, WHOLE_SCREEN, Caller, in_turn
from tests.bench.plan import FULL
from tests.bench.report import Row, percentile
from tests.bench.servers import card_door, make_players
from tests.support.tables import Club, keys_to_choose
from tests.support.terminals import ENTER

# Seconds between moves. By then whatever the last one left on show has gone, so the next write to
# another seat can only be the move.
THOUGHT, BETWEEN_HANDS = (2.6, 3.4), 12


async def tables(plan, scratch):
    players = make_players(4 * plan.tables)
    async with card_door(plan, scratch, players) as server:
        board, seated = server.board, []
        for handle in players:
            board.write(accounts.set_preferences, board.player(handle).id, {"news": False})
        for first in range(0, len(players), 4):
            club = Club(board, *(handles := list(players)[first : first + 4]))
            for holder in club.holders.values():
                board.hang_up(holder)
            seated.append((club, [Caller(each, players[each], WHOLE_SCREEN) for each in handles]))
        waits, playing, until = [], [], [float("inf")]

        async def sit_down(table):
            for caller in table[1]:
                caller.command = "hearts"
                await caller.connect(server.port, GCM)
            playing.append(asyncio.create_task(_play(*table, waits, until)))

        await in_turn(sit_down, seated)
        await asyncio.sleep(4 * THOUGHT[1])
        waits.clear()
        cpu, until[0] = server.cpu_seconds(), perf_counter() + plan.seconds
        await asyncio.gather(*playing)
        cpu = server.cpu_seconds() - cpu
        await in_turn(Caller.hang_up, [caller for _, callers in seated for caller in callers])
    return [
        Row(
            f"Key to the other seats' screens, with {plan.tables} tables of four at Hearts",
            f"median {median(waits) * 1000:.1f} ms, p99 {percentile(waits, 99) * 1000:.1f}, of"
            f" {len(waits):,}; {3000 * cpu / len(waits):.1f} ms of CPU a move",
            "at most 50 ms at the median",
            median(waits) <= 0.05,
            plan.tables >= FULL.tables,
        )
    ]


async def _play(club, callers, waits, until):
    chance = Random(club.id)
    await asyncio.sleep(chance.uniform(1, THOUGHT[1]))
    while perf_counter() < until[0]:
        table = club.table
        seat, hand = table.awaited[0], table.hands[-1]
        move = moving.quick_move(table, seat)
        async with asyncio.timeout(PATIENCE):
            await callers[seat].send(keys_to_choose(hand.position, seat, move), ANYTHING)
            await asyncio.sleep(0.2)
            seen = [other.expect(ANYTHING) for other in callers if other is not callers[seat]]
            start = perf_counter()
            callers[seat].channel.write(ENTER.encode())
            waits += [at - start for at, _ in await asyncio.gather(*seen)]
        hands = club.table.hands
        assert len(hands[hand.number].moves) > len(hand.moves), "a write was not for a move"
        await asyncio.sleep(
            chance.uniform(*THOUGHT) if len(hands) == len(table.hands) else BETWEEN_HANDS
        )
