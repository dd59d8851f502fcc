"""The working tree against the last release, run by turns so that both meet the same machine.

Both run on this environment's Python and libraries, and the same bots play at both.
"""

import subprocess
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from statistics import mean, median
from tempfile import mkdtemp
from types import SimpleNamespace
from typing import NamedTuple

import click

from carddoor.config.places import Places
from tests.bench.plan import FULL
from tests.bench.report import Row, spread
from tests.bench.servers import card_door, make_players, serving
from tests.bench.turns import by_turns
from tests.support.installing import CHECKOUT, installed

RELEASE = "190522f"  # 1.1.0
QUICK = 25  # ms, that the p99 stays under at any rate within capacity
TRIALS = 8  # of different rates, which share a run's measured time
FIRST_STEP = 1.4  # between one trial's rate and the next's

# The release makes its own board, since the working tree's code would migrate it.
_MAKE_BOARD = """
import sys, pathlib, asyncssh
from tests.bench.servers import SETTINGS, Board, Clock, _as_if_graded, accounts, keys
board = Board(pathlib.Path(sys.argv[1]), SETTINGS, Clock())
with board.site.writing() as tx:
    for handle, key in (line.split(maxsplit=1) for line in sys.stdin):
        keys.add(tx, accounts.create(tx, handle).id, keys.Key.of(asyncssh.import_public_key(key)))
    _as_if_graded(tx, board.site)
board.site.close()
"""


class Figures(NamedTuple):
    capacity: float  # keys a second, or 0 if no trial was quick
    generator_busy: float  # as a percentage, at that rate
    cpu_a_key: float
    bytes_a_move: float
    memory: float  # KB a player


def install(scratch):
    """Returns the release's counterpart of `card_door`."""
    source = Path(mkdtemp(dir=scratch))
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=CHECKOUT)
    subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
    python = installed(source, scratch / "site")

    @asynccontextmanager
    async def released(plan, scratch, players, under=()):
        places = Places(Path(mkdtemp(dir=scratch), "board"))
        lines = (b"%s %s" % (who.encode(), key.export_public_key()) for who, key in players.items())
        command = [*python, "-c", _MAKE_BOARD, places.data_dir]
        subprocess.run(command, input=b"".join(lines), cwd=source, check=True)
        board = SimpleNamespace(places=places, url="")
        async with serving(plan, board, under=(*python, *under)) as server:
            yield server

    return released


async def capacity(try_rate, rate):
    """Returns the highest rate that was served quickly, with its load.

    The rate goes up after a quick trial and down after a slow one, by a step that shrinks at each
    turn. Unlike bisection, that recovers from a trial which the machine happened to spoil.
    """
    best, step, was_quick = (0, None), FIRST_STEP, None
    for _ in range(TRIALS):
        load = await try_rate(rate)
        is_quick = load.wait(99) < QUICK
        if is_quick and rate > best[0]:
            best = rate, load
        if was_quick not in (None, is_quick):
            step **= 0.5
        rate, was_quick = rate * step if is_quick else rate / step, is_quick
    return best


async def _measure(plan, side):
    cpu_a_key = mean(load.cpu_a_key for load in await side.steadily(plan.seconds / 4))
    memory = side.kb_a_player
    rate, load = await capacity(partial(side.play, plan.seconds / TRIALS), len(side.bots))
    busy = 100 * load.own_cpu / load.elapsed if load else 0
    move = median(size for bot in side.bots for size in bot.move_bytes)
    return Figures(rate, busy, cpu_a_key, move, memory)


async def against_release(plan, scratch):
    players, ours, theirs = make_players(plan.players), [], []
    sides = [(RELEASE, install(scratch), theirs), ("working tree", card_door, ours)]
    for _ in range(plan.pairs):
        starts = [partial(start, plan, scratch) for _, start, _ in sides]
        measured = await by_turns(players, starts, partial(_measure, plan))
        for (name, _, runs), figures in zip(sides, measured, strict=True):
            runs.append(figures)
            told = ", ".join(f"{what} {figure:,.0f}" for what, figure in runs[-1]._asdict().items())
            click.echo(f"  {name}: {told}", err=True)
        sides.reverse()  # or a machine that is slowing down would always favour the first
    full_size = all(
        getattr(plan, size) >= getattr(FULL, size) for size in ("players", "seconds", "pairs")
    )

    def row(measure, field, unit="", target="", is_met=bool):
        new, old = ([getattr(run, field) for run in runs] for runs in (ours, theirs))
        words = f"{spread(new, 0, unit)} against {RELEASE}'s {spread(old)}"
        if not (ratios := [a / b for a, b in zip(new, old, strict=True) if b]):
            return Row(measure, words, target, full_size=False)
        words = f"{spread(ratios, 2, 'x')} in {len(ratios)} pairs: {words}"
        return Row(measure, words, target, is_met(median(ratios)), full_size)

    headline = f"Capacity: the most keys a second with a p99 under {QUICK} ms"
    cost = f"CPU a key, at {plan.players:,} keys a second"
    return [
        row(headline, "capacity", "", "at least 1.25x", lambda ratio: ratio >= 1.25),
        row(cost, "cpu_a_key", " µs", "at most 0.8x", lambda ratio: ratio <= 0.8),
        row("Bytes for a median move", "bytes_a_move"),
        row("Memory a player", "memory", " KB", "at most 1x", lambda ratio: ratio <= 1),
        row("The load generator's core, at capacity", "generator_busy", "%"),
    ]
