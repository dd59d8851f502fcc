"""A crowd of newcomers who all sign up and are dealt at once, here and at the last release."""

import asyncio
import re
from contextlib import closing
from functools import partial
from random import Random
from statistics import median
from string import ascii_lowercase
from time import perf_counter
from typing import NamedTuple

import click

from carddoor.config.limits import Limits
from carddoor.store.sqlite.connecting import connect
from tests.bench.callers import GCM, PATIENCE, Caller, in_turn
from tests.bench.overload import TOLD_FULL
from tests.bench.plan import FULL
from tests.bench.release import RELEASE, install
from tests.bench.report import Row, spread
from tests.bench.servers import baseline, card_door
from tests.support.server import new_key

# One more than the server's limit would push out a caller who is still signing in.
DIALLING = Limits().signing_in
ASKED = re.compile(b"Handle|" + TOLD_FULL)
DEALT = re.compile(rb"23 left")

_STORED = """
SELECT handle, fingerprint, game.game, mode FROM account
LEFT JOIN public_key ON public_key.account_id = account.id
LEFT JOIN game ON game.account_id = account.id
"""


class Rush(NamedTuple):
    seconds: float
    cpu_each: float  # ms, for each caller who was let in
    let_in: list[str]  # handles


class Visitor(Caller):
    """It wants only the first write, which is all that the floor has to give."""

    is_turned_away = False

    async def arrive(self, port, dialling):
        self._dialling = dialling
        await dialling.acquire()
        await self.connect(port, GCM)

    def connection_made(self, chan):
        self._dialling.release()  # it has signed in, so waits for its screen with all the rest


class Newcomer(Visitor):
    """It calls as `ssh -t NAME@HOST tripeaks` with a new key, and accepts the handle on offer."""

    command = "tripeaks"

    def __init__(self, handle, key):
        super().__init__(handle, key, ASKED)

    async def arrive(self, port, dialling):
        await super().arrive(port, dialling)
        if not self.is_turned_away:
            async with asyncio.timeout(PATIENCE):
                await self.send("\r", DEALT)

    def data_received(self, data, datatype):
        self.is_turned_away |= bool(re.search(TOLD_FULL, data))
        super().data_received(data, datatype)


def make_newcomers(count):
    """Handles that vary as people's do, since the look-alike check is slower if many are close."""
    letters = Random(0)
    return {"".join(letters.choices(ascii_lowercase, k=8)): new_key() for _ in range(count)}


async def rush(server, kind, players):
    callers, dialling = [kind(*player) for player in players.items()], asyncio.Semaphore(DIALLING)
    cpu, start = server.cpu_seconds(), perf_counter()
    await asyncio.gather(*(caller.arrive(server.port, dialling) for caller in callers))
    seconds, cpu = perf_counter() - start, server.cpu_seconds() - cpu
    await in_turn(kind.hang_up, callers)
    let_in = [caller.handle for caller in callers if not caller.is_turned_away]
    return Rush(seconds, cpu / len(let_in) * 1000, let_in)


async def _sign_up(start, players):
    async with start({}) as server:
        rushed = await rush(server, Newcomer, players)
        with closing(connect(server.board.places.database, read_only=True)) as database:
            stored = sorted(database.execute(_STORED))
    wanted = [(who, players[who].get_fingerprint(), "tripeaks", "scored") for who in rushed.let_in]
    assert stored == sorted(wanted), list(set(stored) ^ set(wanted))[:6]
    return rushed


async def newcomers(plan, scratch):
    players, ours, theirs, floors = make_newcomers(plan.players), [], [], []
    sides = [(RELEASE, install(scratch), theirs), ("working tree", card_door, ours)]
    for _ in range(plan.pairs):
        for name, start, runs in sides:
            runs.append(await _sign_up(partial(start, plan, scratch), players))
            click.echo("  {}: {:.1f} s, {:.2f} ms each".format(name, *runs[-1]), err=True)
        sides.reverse()  # or a machine that is slowing down would always favour the first
        async with baseline(plan, "floor") as server:
            floors.append(await rush(server, Visitor, players))
    turned_away = sum(len(players) - len(run.let_in) for run in ours)

    def row(measure, field, unit):
        new, old, floor = ([getattr(run, field) for run in runs] for runs in (ours, theirs, floors))
        ratios = [a / b for a, b in zip(new, old, strict=True)]
        words = (
            f"{spread(ratios, 2, 'x')} in {len(ratios)} pairs: {spread(new, 1, unit)} against"
            f" {RELEASE}'s {spread(old, 1)}; SSH's handshake alone takes {spread(floor, 1)}"
        )
        is_met = median(ratios) <= 0.5 and not turned_away
        return Row(measure, words, "at most 0.5x", is_met, plan.players >= FULL.players)

    return [
        row(f"Until {plan.players:,} newcomers have signed up and been dealt", "seconds", " s"),
        row("CPU for each of them", "cpu_each", " ms"),
        Row("Of those, told that the board is full", f"{turned_away:,}", "none", not turned_away),
    ]
