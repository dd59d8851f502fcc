"""The benchmark: `make bench`, or `make bench ARGS="--only keys --seconds 20"`. Linux only."""

import asyncio
import os
import resource
import tempfile
from pathlib import Path

import click

from tests.bench import (
    browsing,
    comparing,
    contests,
    dead_lines,
    delays,
    duelling,
    house_tables,
    logins,
    newcomers,
    offline,
    overload,
    playing,
    racing,
    release,
    report,
    shared_tables,
    thinking,
)
from tests.bench.plan import FULL, Plan

PARTS = {
    "release": release.against_release,
    "keys": playing.keys,
    "overload": overload.overload,
    "workers": comparing.workers,
    "postgres": comparing.postgres,
    "wall": comparing.wall,
    "duels": comparing.duels,
    "races": racing.races,
    "contests": contests.standings,
    "pauses": playing.pauses,
    "watcher": delays.delays,
    "watcher-postgres": delays.on_postgres,
    "opponent": duelling.opponent,
    "tables": shared_tables.tables,
    "wide": playing.wide,
    "fewer": playing.fewer,
    "openssh": playing.openssh,
    "web": browsing.keys,
    "first-visit": browsing.first_visit,
    "stock": playing.stock,
    "idle": playing.idle,
    "dead-line": dead_lines.dead_lines,
    "logins": logins.logins,
    "newcomers": newcomers.newcomers,
    "history": offline.queries,
    "startup": offline.startup,
    "solver": offline.solver,
    "freecell": thinking.freecell,
    "klondike": thinking.klondike,
    "house": thinking.house,
    "hearts": house_tables.hearts,
    "cribbage": house_tables.cribbage,
    "review": thinking.reviews,
}


def size_option(name, least, text):
    default = getattr(FULL, name.replace("-", "_"))
    return click.option(f"--{name}", default=default, type=click.IntRange(least), help=text)


@click.command(context_settings={"show_default": True})
@click.option("--only", multiple=True, type=click.Choice(list(PARTS)), help="May be repeated.")
@size_option("players", 2, "Bots at the tables.")
@size_option("seconds", 1, "Measured play, in each run.")
@size_option("runs", 1, "Of each load that gives a ratio.")
@size_option("pairs", 1, "Of runs, against the last release.")
@size_option("long-seconds", 1, "Play in which to find the longest pause.")
@size_option("house-seconds", 1, "Of CPU, at most, for each house player.")
@size_option("idle-seconds", 1, "Measured idleness.")
@size_option("logins", 1, "Logins, for each server.")
@size_option("games", 10_000, "Stored games, with one player to a hundred.")
@size_option("starts", 1, "Timed starts of each program.")
@size_option("deals", 1, "Deals to solve.")
@size_option("tables", 1, "Shared tables of four.")
@size_option("hands", 2, "Hands of Hearts, and games of Cribbage, for each level of the house.")
def main(only, **sizes):
    """Measure Card Door against its targets, and print a Markdown table.

    Servers run on one core and the load on another, over loopback. Their data goes in a scratch
    directory under TMPDIR, which should be on a real disk.
    """
    for name in [name for name in os.environ if name.startswith("CARDDOOR_")]:
        del os.environ[name]
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    cores = sorted(os.sched_getaffinity(0))
    plan = Plan(**sizes, load_core=cores[0], server_core=cores[-1])
    heading = report.circumstances(plan)
    os.sched_setaffinity(0, {plan.load_core})
    rows = []
    for name in only or PARTS:
        click.echo(f"{name}...", err=True)
        with tempfile.TemporaryDirectory(prefix="carddoor-bench-") as scratch:
            measured = asyncio.run(PARTS[name](plan, Path(scratch)))
        for row in measured:
            click.echo(f"  {row.measure}: {row.figure}", err=True)
        rows += measured
    click.echo(f"{report.table(rows)}\n\n{heading}")


if __name__ == "__main__":
    main()
