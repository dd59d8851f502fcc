"""What needs no server: queries over a long history, starting the programs, and the solver."""

import csv
import os
import subprocess
import sys
from functools import partial
from random import Random
from statistics import mean, median
from subprocess import DEVNULL, PIPE
from time import perf_counter, process_time

from carddoor.games.cards import parse_deal, shuffled
from carddoor.games.tripeaks.rules import TriPeaks
from carddoor.games.tripeaks.solver import solve
from carddoor.runtime import collector
from carddoor.terminal.dialect import CLEAR
from tests.bench import history
from tests.bench.plan import FULL
from tests.bench.report import Row
from tests.support.data import DATA
from tests.support.dropfiles import write_dropfile
from tests.support.server import CARDDOOR, CARDSYSOP

GAMES_A_PLAYER = 100
ROUNDS = 3


async def queries(plan, scratch):
    players, full_size = plan.games // GAMES_A_PLAYER, plan.games >= FULL.games
    history.build(scratch / "tenth", plan.games // 10, players)
    history.build(scratch / "whole", plan.games, players)
    tenth, whole = {}, {}
    collector.take_charge()  # as a server does
    # Turn about, keeping each query's best round: a slow spell must not pass for growth.
    for writes in (False,) * ROUNDS + (True,) * ROUNDS:
        for size, best in (("tenth", tenth), ("whole", whole)):
            for name, took in history.measure(scratch / size, writes=writes).items():
                best[name] = min(took, best.get(name, took))
    growth = {name: whole[name] / tenth[name] for name in whole}
    growth = {name: ratio for name, ratio in growth.items() if whole[name] >= 1} or growth
    stats = whole.pop("console Stats")  # It is given apart, so that it hides no other.
    slowest, steepest = max(whole, key=whole.get), max(growth, key=growth.get)
    each = ", ".join(f"`{name}` {whole[name]:.1f}" for name in sorted(whole, key=whole.get)[::-1])
    looks, batches = history.after_a_void(scratch / "whole")
    return [
        Row(
            f"The slowest of {len(whole)} queries, with {players:,} players"
            f" and {plan.games:,} games",
            f"{whole[slowest]:.1f} ms (`{slowest}`)",
            "under 50 ms",
            whole[slowest] < 50,
            full_size,
        ),
        Row(
            "The console's Stats page, which counts the games of 30 days",
            f"{stats:.0f} ms",
            "under 50 ms",
            stats < 50,
            full_size,
        ),
        Row(
            "Of those over 1 ms, the one that slows most from a tenth of that history",
            f"{growth[steepest]:.2f}x (`{steepest}`,"
            f" {tenth[steepest]:.2f} to {tenth[steepest] * growth[steepest]:.2f} ms)",
            "at most 2x",
            growth[steepest] <= 2,
            full_size,
        ),
        Row(
            "The ladder after the oldest duel is voided, while the ratings are worked out again",
            f"median {median(looks):.1f} ms, worst {max(looks):.1f}",
            "under 50 ms",
            max(looks) < 50,
            full_size,
        ),
        Row(
            f"That work, in {len(batches)} transactions",
            f"{sum(batches):,.0f} ms, and {max(batches):.0f} for the longest",
        ),
        Row("Each query, in ms", each),
    ]


def _to_exit(*command):
    start = perf_counter()
    subprocess.run(command, stdout=DEVNULL, check=True)
    return perf_counter() - start


def _to_first_screen(*command):
    start, output = perf_counter(), b""
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE) as door:
        while CLEAR not in output:
            more = door.stdout.read1()
            assert more, f"The door showed no screen: {output!r}"
            output += more
        took = perf_counter() - start
        door.communicate()
    return took


def _race(plan, measure, ours, imports, most):
    """Turn about, so that both meet the same noise. The first turn only warms the bytecode."""
    code = f"import {imports}"
    turns = [(ours(), _to_exit(sys.executable, "-c", code)) for _ in range(1 + plan.starts)]
    took, baseline = (median(times) * 1000 for times in zip(*turns[1:], strict=True))
    return Row(
        measure,
        f"{took:.0f} ms, {took / baseline:.2f}x {baseline:.0f}",
        f'at most {most}x `python -c "{code}"`',
        took <= most * baseline,
    )


async def startup(plan, scratch):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    usage = partial(_to_exit, CARDSYSOP, "--help")
    arguments = ("door", write_dropfile(scratch), "--data-dir", scratch / "board")
    door = partial(_to_first_screen, CARDDOOR, *arguments)
    return [
        _race(plan, "`cardsysop --help`", usage, "click", 3),
        _race(plan, "`carddoor door` to its first screen", door, "sqlmodel, prompt_toolkit", 1.5),
    ]


def _deals(count):
    listed = DATA / "tripeaks" / "deals.tsv"
    if not listed.exists():
        return "seeded", [shuffled(Random(seed)) for seed in range(count)]
    with listed.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return "published", [parse_deal(row["cards"]) for row in rows[:count]]


async def solver(plan, scratch):
    source, deals = _deals(plan.deals)
    times = []
    for deal in deals:
        start = process_time()
        solve(TriPeaks.start(deal))
        times.append((process_time() - start) * 1000)
    return [
        Row(
            f"Solving TriPeaks, {len(deals):,} {source} deals",
            f"median {median(times):.1f} ms, mean {mean(times):.1f}, worst {max(times):,.0f}",
        )
    ]
