"""What players at the tables cost: busy, for a long time, and idle."""

import asyncio
import json
import re
import signal
import subprocess
import sys
from dataclasses import replace
from statistics import median
from time import perf_counter

from carddoor.config.limits import Limits
from carddoor.terminal.profile import Size
from tests.bench import runs
from tests.bench.bots import PLAYED, at_the_tables
from tests.bench.callers import GCM, Cipher
from tests.bench.load import drive
from tests.bench.plan import FULL
from tests.bench.report import Row, percentile, spread, stolen, waits
from tests.bench.servers import card_door, make_players
from tests.support.terminals import eventually

WIDE = Size(160, 48)
FEW = 50  # players; the stock table could not hold many more
QUIET = 0.01  # of a core stolen, below which waits are judged by the clock


def _against_the_floor(floors, loads):
    ratios = [load.cpu_a_key / floor.cpu_a_key for floor, load in zip(floors, loads, strict=True)]
    ours, theirs = ([each.cpu_a_key for each in side] for side in (loads, floors))
    words = f"{spread(ratios, 2, 'x')} the floor: {spread(ours, 0, ' µs')} against {spread(theirs)}"
    return median(ratios), words


def _bytes_a_move(bots):
    moves = [size for bot in bots for size in bot.move_bytes]
    by_game = ", ".join(
        f"{game.title} {median(sizes):,.0f}"
        for game in PLAYED
        if (sizes := [size for bot in bots if bot.game is game for size in bot.move_bytes])
    )
    effects = sum(bot.effect_bytes for bot in bots) / len(moves)
    return median(moves), f"{median(moves):,.0f} ({by_game}); effects add {effects:,.0f} a move"


def _is_quick(floor, load):
    return load.wait(99) <= (15 if load.stolen / load.elapsed < QUIET else 5 * floor.wait(99))


async def keys(plan, scratch):
    floors, played = zip(*await runs.plain(plan, scratch), strict=True)
    loads, bots = [each.load for each in played], [bot for each in played for bot in each.bots]
    (ratio, cost), (move, sizes) = _against_the_floor(floors, loads), _bytes_a_move(bots)
    memory, full_size = [each.played_kb for each in played], plan.players >= FULL.players
    return [
        Row(
            f"CPU a key at {plan.players:,} players", cost, "at most 2.5x", ratio <= 2.5, full_size
        ),
        Row(
            f"Key to screen at {plan.players:,} players",
            f"{waits(loads)}; the floor's p99 {spread([each.wait(99) for each in floors], 1)};"
            f" {stolen(loads)}",
            "p99 at most 15 ms; with 1% of a core stolen, at most 5x the floor's",
            sum(map(_is_quick, floors, loads)) > len(loads) / 2,
            full_size,
        ),
        Row(
            "Memory a player",
            f"{spread(memory, 0, ' KB')} after play,"
            f" {median(each.seated_kb for each in played):,.0f} on sitting down",
            "at most 90 KB",
            median(memory) <= 90,
            full_size,
        ),
        Row("Bytes for a median move at 80x24", sizes, "at most 700", move <= 700),
        Row(
            f"That load, {len(loads)} times {plan.seconds} s",
            f"{sum(len(each.waits) for each in loads):,} keys,"
            f" {sum(len(bot.move_bytes) for bot in bots):,} moves,"
            f" {sum(bot.deals for bot in bots):,} deals, all found saved;"
            f" {sum(bot.unprompted_writes for bot in bots):,} unprompted writes, of which"
            f" {sum(len(bot.false_answers) for bot in bots):,} could pass for answers;"
            f" the server {median(each.server_cpu / each.elapsed for each in loads):.0%} busy",
        ),
        Row(
            "The load generator",
            f"{median(each.own_cpu / each.elapsed for each in loads):.0%} busy; its keys left"
            f" {median(percentile(each.lateness, 99) for each in loads) * 1000:.1f} ms late at p99",
        ),
    ]


async def pauses(plan, scratch):
    players, timed = make_players(plan.players), (sys.executable, "-m", "tests.bench.pauses")
    async with card_door(plan, scratch, players, under=timed) as server:
        empty = server.resident_bytes()
        async with at_the_tables(server, players, GCM) as bots:
            server.running.process.send_signal(signal.SIGUSR1)
            load = await drive(server, bots, plan.long_seconds)
            server.running.process.send_signal(signal.SIGUSR1)
            kb = (server.resident_bytes() - empty) / len(bots) / 1000
            told = await eventually(lambda: re.findall("Longest: (.*)\n", server.running.log())[1:])
    longest = {kind: took * 1000 for kind, took in json.loads(told[0]).items()}
    full_size = plan.players >= FULL.players and plan.long_seconds >= FULL.long_seconds
    return [
        Row(
            f"The longest pause of the event loop, in {plan.long_seconds} s"
            f" at {plan.players:,} players",
            f"{max(longest.values()):.1f} ms; the longest collection {longest['collection']:.1f}",
            "at most 25 ms",
            max(longest.values()) <= 25,
            full_size,
        ),
        Row(
            "That run",
            f"{len(load.waits):,} keys at {load.cpu_a_key:,.0f} µs; {waits([load])};"
            f" {stolen([load])}",
        ),
        Row("Memory a player by its end", f"{kb:,.0f} KB", "at most 90 KB", kb <= 90, full_size),
    ]


async def wide(plan, scratch):
    plan = replace(plan, players=max(2, plan.players // 2))
    played = await runs.of_card_door(plan, scratch, size=WIDE)
    return [
        Row(
            f"At {plan.players:,} players in windows of {WIDE.columns}x{WIDE.rows}",
            f"{played.load.cpu_a_key:,.0f} µs a key; {waits([played.load])};"
            f" {played.played_kb:,.0f} KB a player; {stolen([played.load])}",
        ),
        Row(
            f"Bytes for a median move at {WIDE.columns}x{WIDE.rows}", _bytes_a_move(played.bots)[1]
        ),
    ]


async def fewer(plan, scratch):
    """A busy server handles more keys for each wake-up, which flatters its cost."""
    plan = replace(plan, players=max(2, plan.players // 2))
    load = (await runs.of_card_door(plan, scratch)).load
    return [Row(f"At {plan.players:,} players", _in_brief(load))]


def _in_brief(load):
    return (
        f"{load.cpu_a_key:,.0f} µs a key, {load.server_cpu / load.elapsed:.0%} busy;"
        f" {waits([load])}; {stolen([load])}"
    )


async def openssh(plan, scratch):
    async with card_door(plan, scratch, {}) as server:
        command = server.running.ssh_command("guest", "who", options=["BatchMode=yes"])
        verbose = [command[0], "-v", *command[1:]]
        told = subprocess.run(verbose, input="", capture_output=True, text=True, check=True).stderr
    client = re.search(r"OpenSSH_[\w.]+", told)[0].replace("_", " ")
    name, mac = re.search(r"client->server cipher: (\S+) MAC: (\S+)", told).groups()
    cipher = Cipher(name, mac.removeprefix("<implicit>"))
    load = (await runs.of_card_door(plan, scratch, cipher)).load
    return [Row(f"At {plan.players:,} players in {cipher}, which {client} picks", _in_brief(load))]


async def stock(plan, scratch):
    plan, ratios = replace(plan, players=min(FEW, plan.players)), []
    for _ in range(plan.runs):
        theirs = await runs.of_baseline(plan, "stock")
        ratios.append((await runs.of_card_door(plan, scratch)).load.cpu_a_key / theirs.cpu_a_key)
    return [
        Row(
            f"CPU a key at {plan.players} players, as a share of the stock table's",
            spread(ratios, 3),
            "at most an eighth (0.125)",
            median(ratios) <= 1 / 8,
            plan.players == FEW,
        )
    ]


async def idle(plan, scratch):
    players = make_players(plan.players)
    async with (
        card_door(plan, scratch, players) as server,
        at_the_tables(server, players, GCM) as bots,
    ):
        # Each is probed on a fixed beat, so any whole number of beats is a fair sample.
        await drive(server, bots, 1)
        await asyncio.sleep(min(5, plan.idle_seconds))
        before, start = server.cpu_seconds(), perf_counter()
        await asyncio.sleep(plan.idle_seconds)
        busy = (server.cpu_seconds() - before) / (perf_counter() - start)
        assert not any(bot.channel.is_closing() for bot in bots), "Idle players were cut off."
    return [
        Row(
            f"CPU with {plan.players:,} idle players",
            f"{busy:.2%} over {plan.idle_seconds} s, with a keepalive every {Limits().keepalive} s",
            "under 1%",
            busy < 0.01,
            plan.players >= FULL.players and plan.idle_seconds >= Limits().keepalive,
        )
    ]
