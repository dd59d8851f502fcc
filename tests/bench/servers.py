"""The servers under test, each a process of its own on the server's core."""

import asyncio
import sys
import time
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from subprocess import PIPE
from tempfile import mkdtemp

import psutil

from carddoor.domain.accounts import accounts, keys
from carddoor.domain.clock import Clock
from carddoor.domain.play import seating
from carddoor.features.daily import grading
from tests.support.board import Board
from tests.support.server import as_process, new_key

# Bots play faster than any day's allowance. The games that they do not play are off, since those
# would start the solver's processes part of the way through a run. All else is as shipped.
SETTINGS = """
[ssh]
max_nodes = 100000
[web]
port = 0
[tripeaks]
games_per_day = 65534
[backhouse]
games_per_day = 65534
[freecell]
enabled = false
[klondike]
enabled = false
"""


class Measured:
    """Its figures take in every thread and child process."""

    def __init__(self, pid, port, cluster=None):
        self._process, self.port = psutil.Process(pid), port
        self._database = cluster and psutil.Process(cluster.pid)

    def database_seconds(self):
        """Its processes come and go, and the time of those that have gone is their parent's."""
        times = []
        for process in (self._database, *self._database.children()) if self._database else ():
            with suppress(psutil.NoSuchProcess):
                times += process.cpu_times()[:4]
        return sum(times)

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
async def card_door(plan, scratch, players, workers=1, cluster=None, under=(), web=False):
    """`carddoor serve` on a new board with these players. Has `board` and `running` too."""
    kind = type("Board", (Board,), {"cluster": cluster})
    board = kind(Path(mkdtemp(dir=scratch), "board"), SETTINGS, Clock())
    with closing(board.site):
        with board.site.writing() as tx:
            for handle, key in players.items():
                keys.add(tx, accounts.create(tx, handle).id, keys.Key.of(key))
            _as_if_graded(tx, board.site)
        flags = (f"--workers={workers}", *["--web"] * web)
        async with serving(plan, board, *flags, under=under, cluster=cluster) as server:
            yield server


@asynccontextmanager
async def serving(plan, board, *flags, under=(), cluster=None):
    async with as_process(board, *flags, prefix=(*pinned(plan), *under)) as running:
        server = Measured(running.process.pid, running.port, cluster)
        server.board, server.running = board, running
        yield server
    troubles = [line for line in running.log().splitlines() if " INFO " not in line]
    assert " ERROR " not in running.log(), "\n".join(troubles)


def _as_if_graded(tx, site):
    """A board grades its daily deals once a week, and a new one does so at once."""
    for game in site.settings.games:
        rules = seating.rules_in_force(tx, game)
        while monday := grading.week_wanted(tx, rules):
            grading.keep(tx, rules, monday, [site.shuffle()] * 7)


@asynccontextmanager
async def baseline(plan, kind):
    command = (*pinned(plan), sys.executable, "-m", "tests.bench.baselines", kind)
    process = await asyncio.create_subprocess_exec(*command, stdout=PIPE)
    try:
        yield Measured(process.pid, int(await process.stdout.readline()))
    finally:
        process.kill()
        await process.communicate()
