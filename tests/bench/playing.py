"""What players at the tables cost: busy, and idle."""

import asyncio
import re
import subprocess
from statistics import median
from time import perf_counter
from typing import NamedTuple

from carddoor.config.limits import Limits
from carddoor.games.catalog import GAMES
from carddoor.terminal.profile import Size
from tests.bench.bots import Bot, at_the_tables
from tests.bench.callers import GCM, Caller, Cipher, in_turn
from tests.bench.load import Load, drive
from tests.bench.plan import FULL
from tests.bench.report import Row, percentile
from tests.bench.servers import baseline, card_door, make_players

WIDE = Size(160, 48)
FEW = 50  # players; the stock table could not hold many more
SHARES = (0.1, 0.5, 0.75, 0.9)  # of the players, for the lighter loads
WARM_UP = 1 / 4  # of the measured time, played before it


class Played(NamedTuple):
    load: Load
    bots: list[Bot]
    seated_kb: float  # a player, over the empty server's memory
    played_kb: float  # the same after play, when the shared caches have filled


async def _play_card_door(plan, scratch, players, cipher, size=Caller.size):
    async with card_door(plan, scratch, players) as server:
        empty = server.resident_bytes()
        async with at_the_tables(server, players, cipher, size) as bots:
            seated = server.resident_bytes()
            await drive(server, bots, plan.seconds * WARM_UP)
            for bot in bots:
                bot.start_counting()
            load = await drive(server, bots, plan.seconds)
            played = server.resident_bytes()
    suspect = [data[:300] for bot in bots for data in bot.false_answers]
    assert not suspect, f"{len(suspect)} unprompted writes looked like answers: {suspect[:3]}"
    return Played(load, bots, *((each - empty) / len(bots) / 1000 for each in (seated, played)))


async def _play_baseline(plan, kind, players, cipher):
    callers = [Caller(*player) for player in players.items()]
    async with baseline(plan, kind) as server:
        await in_turn(lambda caller: caller.connect(server.port, cipher), callers)
        await drive(server, callers, plan.seconds * WARM_UP)
        load = await drive(server, callers, plan.seconds)
    await in_turn(Caller.hang_up, callers)
    return load


def _against_the_floor(load, floor):
    return (
        f"{load.cpu_a_key:,.0f} µs, {load.cpu_a_key / floor.cpu_a_key:.2f}x"
        f" the floor's {floor.cpu_a_key:,.0f}"
    )


def _bytes_a_move(bots):
    moves = [size for bot in bots for size in bot.move_bytes]
    by_game = ", ".join(
        f"{game.title} {median(sizes):,.0f}"
        for game in GAMES.values()
        if (sizes := [size for bot in bots if bot.game is game for size in bot.move_bytes])
    )
    effects = sum(bot.effect_bytes for bot in bots) / len(moves)
    return median(moves), f"{median(moves):,.0f} ({by_game}); effects add {effects:,.0f} a move"


async def keys(plan, scratch):
    players, full_size = make_players(plan.players), plan.players >= FULL.players
    floor = await _play_baseline(plan, "floor", players, GCM)
    load, bots, seated_kb, played_kb = await _play_card_door(plan, scratch, players, GCM)
    move, described = _bytes_a_move(bots)
    return [
        Row(
            f"Server CPU a key at {plan.players:,} players, {GCM}",
            _against_the_floor(load, floor),
            "at most 2.5x the floor",
            load.cpu_a_key <= 2.5 * floor.cpu_a_key,
            full_size,
        ),
        Row(
            f"Key to screen at {plan.players:,} players",
            f"p99 {load.wait(99):.1f} ms (median {load.wait(50):.1f},"
            f" worst {max(load.waits) * 1000:.0f}; the floor's p99 {floor.wait(99):.1f});"
            f" {load.disturbance}",
            "p99 under 15 ms, with 1,000 on one core",
            load.wait(99) < 15,
            full_size,
        ),
        Row(
            "Memory a player",
            f"{played_kb:,.0f} KB after play, {seated_kb:,.0f} on sitting down",
            "at most 120 KB",
            played_kb <= 120,
            full_size,
        ),
        Row(
            "Bytes for a median move, in 256 colours",
            described,
            "at most 700",
            move <= 700,
        ),
        Row(
            f"That load, for {load.elapsed:.0f} s",
            f"{len(load.waits):,} keys, {sum(len(bot.move_bytes) for bot in bots):,} moves,"
            f" {sum(bot.deals for bot in bots):,} deals, all found saved;"
            f" {sum(bot.unprompted_writes for bot in bots):,} unprompted writes;"
            f" the server {load.server_cpu / load.elapsed:.0%} busy",
        ),
        Row(
            "The load generator",
            f"{load.own_cpu / load.elapsed:.0%} busy;"
            f" its keys left {percentile(load.lateness, 99) * 1000:.1f} ms late at p99",
        ),
    ]


async def wide(plan, scratch):
    players = make_players(max(2, plan.players // 2))
    floor = await _play_baseline(plan, "floor", players, GCM)
    load, bots, _, played_kb = await _play_card_door(plan, scratch, players, GCM, WIDE)
    return [
        Row(
            f"At {len(players):,} players in windows of {WIDE.columns}x{WIDE.rows}",
            f"{_against_the_floor(load, floor)}; median {load.wait(50):.1f} ms,"
            f" p99 {load.wait(99):.1f}; {played_kb:,.0f} KB a player; {load.disturbance}",
        ),
        Row(f"Bytes for a median move at {WIDE.columns}x{WIDE.rows}", _bytes_a_move(bots)[1]),
    ]


async def fewer(plan, scratch):
    """A saturated server batches its work, which flatters its cost, and its waits say nothing."""
    rows = []
    for share in SHARES:
        players, room = make_players(max(2, int(plan.players * share))), scratch / str(share)
        room.mkdir()
        floor = await _play_baseline(plan, "floor", players, GCM)
        load = (await _play_card_door(plan, room, players, GCM)).load
        rows.append(
            Row(
                f"At {len(players):,} players",
                f"{_against_the_floor(load, floor)}; {load.server_cpu / load.elapsed:.0%} busy;"
                f" median {load.wait(50):.1f} ms, p99 {load.wait(99):.1f}"
                f" (the floor's {floor.wait(99):.1f}); {load.disturbance}",
            )
        )
    return rows


async def openssh(plan, scratch):
    async with card_door(plan, scratch, {}) as server:
        command = server.running.ssh_command("guest", "who", options=["BatchMode=yes"])
        verbose = [command[0], "-v", *command[1:]]
        told = subprocess.run(verbose, input="", capture_output=True, text=True, check=True).stderr
    client = re.search(r"OpenSSH_[\w.]+", told)[0].replace("_", " ")
    name, mac = re.search(r"client->server cipher: (\S+) MAC: (\S+)", told).groups()
    cipher, players = Cipher(name, mac.removeprefix("<implicit>")), make_players(plan.players)
    floor = await _play_baseline(plan, "floor", players, cipher)
    load = (await _play_card_door(plan, scratch, players, cipher)).load
    return [
        Row(
            f"Server CPU a key at {plan.players:,} players, {cipher}, which {client} picks",
            f"{_against_the_floor(load, floor)}; p99 {load.wait(99):.1f} ms; {load.disturbance}",
        )
    ]


async def stock(plan, scratch):
    players = make_players(min(FEW, plan.players))
    theirs = await _play_baseline(plan, "stock", players, GCM)
    ours = (await _play_card_door(plan, scratch, players, GCM)).load
    return [
        Row(
            f"Server CPU a key at {len(players)} players",
            f"{ours.cpu_a_key:,.0f} µs, {ours.cpu_a_key / theirs.cpu_a_key:.3f}"
            f" of the stock table's {theirs.cpu_a_key:,.0f}",
            "at most an eighth (0.125) of the stock table's",
            ours.cpu_a_key <= theirs.cpu_a_key / 8,
            len(players) == FEW,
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
