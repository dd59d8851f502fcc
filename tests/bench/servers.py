"""The servers under test, each a process of its own on the server's core."""

import asyncio
import sys
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path
from subprocess import PIPE
from tempfile import mkdtemp

import psutil

from carddoor.domain.accounts import accounts, keys
from carddoor.domain.clock import Clock
from tests.support.board import Board
from tests.support.server import as_process, new_key

# Bots play faster than any day's allowance. All else is as shipped.
SETTINGS = """
[ssh]
max_nodes = 100000
[tripeaks]
games_per_day = 65534
[backhouse]
games_per_day = 65534
"""


class Measured:
    """Its figures take in every thread and child process."""

    def __init__(self, pid, port):
        self._process, self.port = psutil.Process(pid), port

    def _family(self):
        return [self._process, *self._process.children(recursive=True)]

    def cpu_seconds(self):
        # Linux's id for another process's CPU clock, which is finer than the ticks in /proc.
        return sum(time.clock_gettime(~process.pid << 3 | 2) for process in self._family())

    def resident_bytes(self):
        return sum(process.memory_info().rss for process in self._family())


def pinned(plan):
    return ("taskset", "--cpu-list", str(plan.server_core))


def make_players(count):
    """Handles, each with its key."""
    return {f"bot{number}": new_key() for number in range(count)}


@asynccontextmanager
async def card_door(plan, scratch, players):
    """`carddoor serve` on a new board where these players are registered. Has `running` too."""
    board = Board(Path(mkdtemp(dir=scratch), "board"), SETTINGS, Clock())
    with closing(board.site), board.site.writing() as tx:
        for handle, key in players.items():
            keys.add(tx, accounts.create(tx, handle).id, keys.Key.of(key))
    async with as_process(board, prefix=pinned(plan)) as running:
        server = Measured(running.process.pid, running.port)
        server.running = running
        yield server
    assert " ERROR " not in running.log(), running.log()


@asynccontextmanager
async def baseline(plan, kind):
    command = (*pinned(plan), sys.executable, "-m", "tests.bench.baselines", kind)
    process = await asyncio.create_subprocess_exec(*command, stdout=PIPE)
    try:
        yield Measured(process.pid, int(await process.stdout.readline()))
    finally:
        process.kill()
        await process.communicate()
