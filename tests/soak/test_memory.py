"""A real server's memory levels off, whatever its callers do and however many come."""

import asyncio
import re
import signal
import sys
from itertools import count, cycle
from random import Random

import psutil
import pytest

from carddoor.domain.clock import Clock
from carddoor.terminal import weights
from tests.soak.ways import LISTENING, Line, member_board, serving, within
from tests.support import contests, players
from tests.support.players import who
from tests.support.terminals import CTRL_C, DOWN, ENTER, LEFT, RIGHT, UP, eventually

pytestmark = pytest.mark.soak

MB = 10**6

# The bounded caches are emptied first, or their filling would pass for a leak. The solvers' jobs
# are left out, since the daily deals are being graded in the background.
COUNTING = """
import asyncio, gc, runpy, signal, sys
from carddoor.terminal import weights
def count(*_):
    weights.empty_the_caches()
    gc.collect()
    tasks = [task for task in asyncio.all_tasks() if "SolverPool" not in repr(task.get_coro())]
    print("Census:", len(tasks), sys.getallocatedblocks(), flush=True)
signal.signal(signal.SIGUSR1, count)
sys.argv.pop(0)
runpy.run_path(sys.argv[0], run_name="__main__")
"""
# From the menu to solitaire, a duel with the house, a race, a contest, a table and the wall.
ROUTES = ["t", "tn", "bn", "uh1", "r", "r" + ENTER, "i1n", "5", "6", "c", ""]
BATCHES, CALLS = 4, 500


async def visit(server, line, route, how):
    await line.dial(server)
    terminal = line.terminal
    await line.reach_the_menu()
    for key in route:
        before = len(terminal.output)
        line.press(key)
        await within(0.5, lambda before=before: len(terminal.output) > before)
    if how == "says goodbye":
        terminal.send(CTRL_C)
        await within(5, lambda: b"Goodbye" in terminal.output)
    await line.hang_up()


async def test_thousands_of_calls_leave_nothing_behind(make_board):
    """Half come by SSH and leave at once. The rest use each way in, and go into each room."""
    board = make_board(LISTENING + players.MANY_GAMES + "[cup]\nenabled = false", Clock())
    contests.house_scores(board, contests.add(board), 10)  # so that it has no games left to play
    async with serving(board, prefix=[sys.executable, "-c", COUNTING]) as server:
        process, member = psutil.Process(server.process.pid), member_board(board)
        ways = ["ssh", "text", "text", "web", "web", "rlogin", "rlogin", "telnet"]
        lines = [Line(server, way, number, member) for number, way in enumerate(ways, 1)]
        door = Line(server, "door", 99, member)
        plans = zip(cycle(ROUTES), cycle(["says goodbye", "drops the line"]))

        async def census():
            await server.close()
            server._connections.clear()
            await eventually(
                lambda: not who(server) and len(process.net_connections()) == len(server.ports) + 1
            )
            await asyncio.sleep(1)  # for the last batch of moves, whose task ends by itself
            seen = server.log().count("Census:")
            process.send_signal(signal.SIGUSR1)
            [counts] = await eventually(
                lambda: re.findall(r"Census: (\d+) (\d+)\n", server.log())[seen:]
            )
            files = len(list(board.places.data_dir.iterdir()))
            return *map(int, counts), process.num_fds(), files, process.memory_info().rss // MB

        async def call_by(line, turns):
            for number in turns:
                await visit(server, line, *next(plans))
                await players.come_and_go(server, number)

        await players.ask_for_a_hint(server)  # Or the solvers' pipes would open at some later time.
        censuses = []
        for batch in range(BATCHES):
            turns = iter(range(batch * CALLS // 2, (batch + 1) * CALLS // 2))
            await asyncio.gather(
                visit(server, door, *next(plans)), *(call_by(line, turns) for line in lines)
            )
            censuses.append(await census())
    tasks, blocks, descriptors, files, megabytes = zip(*censuses, strict=True)
    print(f"\nAfter each {CALLS} calls: {tasks=} {blocks=} {descriptors=} {files=} {megabytes=}")
    assert (len(set(tasks)), len(set(files))) == (1, 1)
    assert descriptors[-1] <= descriptors[1] + 2  # the pool may open one more database connection
    # A call that leaked would keep a thousand of Python's blocks, and some 80 KB.
    calls = CALLS * (BATCHES - 2)
    assert (blocks[-1] - blocks[1]) / calls < 10
    assert (megabytes[-1] - megabytes[1]) * 1000 / calls < 4
    players.assert_sound(board)


KEYS = [*"0123456789abcdefghjklmnoprstuvxy+? \t", *[ENTER] * 6, *[UP, DOWN, LEFT, RIGHT] * 2]
COMMANDS = [
    "",
    "tripeaks",
    "backhouse",
    "freecell",
    "klondike",
    "hearts",
    "cribbage",
    "race tripeaks",
]
RESIZES, STAGES = 3000, 6


async def test_random_keys_and_resizes_reach_a_ceiling(make_board):
    async with serving(make_board(clock=Clock())) as server:
        process, chance, done = psutil.Process(server.process.pid), Random(1), count(1)
        empty, peaks = process.memory_info().rss / MB, [0.0] * STAGES

        async def fidget(command):
            """Each resize is answered before the next, so that none is skipped."""
            while True:
                client = await server.call("guest", command)
                for _ in range(50):
                    client.output = b""
                    size = chance.randint(46, 240), chance.randint(19, 72)
                    if client.process.is_closing():
                        break
                    client.process.change_terminal_size(*size)
                    if not await within(5, lambda client=client: b"\x1b[2J" in client.output):
                        break
                    if (stage := next(done) * STAGES // RESIZES) >= STAGES:
                        return
                    peaks[stage] = max(peaks[stage], process.memory_info().rss / MB)
                    if not client.process.is_closing():
                        client.send("".join(chance.choices(KEYS, k=3)))
                client.hang_up()

        await asyncio.gather(*map(fidget, COMMANDS))
    print(
        f"\nMB when empty: {empty:.0f}. At most, in each {RESIZES // STAGES} resizes:",
        *map(round, peaks),
    )
    half = STAGES // 2
    assert max(peaks[half:]) < max(peaks[:half]) + 10
    assert max(peaks) < empty + 2 * weights.BUDGET / MB
