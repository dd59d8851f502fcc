"""The faults of tests/transports/ssh/test_faults.py at their full length."""

import asyncio
import re
import signal
import sys

import psutil
import pytest

from carddoor.domain.clock import Clock
from tests.support import players
from tests.support.players import who
from tests.support.server import as_process
from tests.support.terminals import eventually

pytestmark = pytest.mark.soak

COUNTING_TASKS = """
import asyncio, runpy, signal, sys
signal.signal(signal.SIGUSR1, lambda *_: print("Tasks:", len(asyncio.all_tasks()), flush=True))
sys.argv.pop(0)
runpy.run_path(sys.argv[0], run_name="__main__")
"""


async def test_kill_9_fifty_times(make_board):
    oldest_lost, crowd = await players.kill_under_load(make_board, players=8, times=50)
    results = sum(len(player.results) for player in crowd)
    print(f"\n50 kills: {results} results kept; oldest lost move {oldest_lost * 1000:.0f} ms")
    assert results
    assert oldest_lost <= 0.25


async def test_the_write_lock_held_for_ten_seconds(make_board):
    async with as_process(make_board(clock=Clock())) as server:
        await players.play_through_a_held_lock(server, seconds=10)
    assert players.assert_sound(server.board) == 1  # the guest's practice is not kept


async def test_5000_calls_leave_nothing_behind(make_board):
    board = make_board(clock=Clock())
    async with as_process(board, prefix=[sys.executable, "-c", COUNTING_TASKS]) as server:
        process = psutil.Process(server.process.pid)

        async def census():
            await eventually(lambda: not who(server) and len(process.net_connections()) == 1)
            await asyncio.sleep(1)  # for the last batch of moves, whose task ends by itself
            seen = server.log().count("Tasks:")
            process.send_signal(signal.SIGUSR1)
            counts = await eventually(lambda: re.findall(r"Tasks: (\d+)", server.log())[seen:])
            return int(counts[0]), process.num_fds(), round(process.memory_info().rss / 2**20, 1)

        async def line(numbers):
            for number in numbers:
                await players.come_and_go(server, number)

        censuses = [await census()]
        for thousand in range(5):
            numbers = iter(range(thousand * 1000, thousand * 1000 + 1000))
            await asyncio.gather(*(line(numbers) for _ in range(10)))
            censuses.append(await census())
    tasks, descriptors, megabytes = zip(*censuses, strict=True)
    print(f"\nAt each thousand calls: {tasks=} {descriptors=} {megabytes=}")
    assert len(set(tasks)) == 1
    assert descriptors[-1] <= descriptors[1] + 2  # the pool may open one more database connection
    # The screens' bounded caches are still filling. A call that leaked would be ten times this.
    assert (megabytes[-1] - megabytes[2]) * 1024 / 3000 < 4  # KB a call
    assert "Traceback" not in server.log()
