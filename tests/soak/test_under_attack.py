"""Each bad caller, on all the connections that one address may have, against a real process."""

import asyncio
import itertools
import json
import statistics
import sys
import time
from contextlib import suppress
from functools import partial
from ipaddress import ip_network
from pathlib import Path

import asyncssh
import psutil
import pytest

from carddoor.domain.accounts import bans
from carddoor.domain.clock import Clock
from tests.support import bad_callers
from tests.support.players import who
from tests.support.server import as_process, new_key
from tests.support.signing_in import CLOSED, Stepwise, knock
from tests.support.terminals import Client, eventually

pytestmark = pytest.mark.soak

SECONDS, CONNECTIONS = 8, 20
MB = 2**20
CROWD = itertools.cycle(f"127.0.201.{number}" for number in range(1, 61))


async def table(connection, **terminal):
    client = await Client.open(connection, "tripeaks", **terminal)
    await eventually(lambda: len(client.output) > 2000 or connection.is_closed())
    client.receive = lambda data: None
    return client


async def again_and_again(connection, act, gap=0.05):
    while not connection.is_closed():
        act()
        await asyncio.sleep(gap)


def signed_in(act):
    async def call(server, source):
        connection = await server.connect("guest", source=source)
        try:
            await act(connection)
        finally:
            connection.abort()

    return call


async def too_much(data, connection):
    client = await table(connection)
    client.write(data())
    await client.process.wait_closed()


async def flood(act, connection):
    await again_and_again(connection, partial(act, await table(connection), 20))


async def huge_window(connection):
    client = await table(connection, size=(65535, 65535))
    await again_and_again(connection, lambda: client.process.change_terminal_size(65535, 65535))


async def redraws(connection, reading=True):
    clients = [await table(connection) for _ in range(3)]
    if not reading:
        for client in clients:
            bad_callers.stop_reading(client)
    await again_and_again(connection, lambda: [client.write(b"\x0c") for client in clients])


async def shut_window(connection):
    process = await bad_callers.shut_window(connection, "tripeaks")
    await again_and_again(connection, lambda: process.stdin.write(b"\x0c"))


async def typed_ahead(keys, command, connection):
    client = await Client.open(connection, command)
    client.receive = lambda data: None
    client.write(keys * (30_000 // len(keys)))
    await connection.wait_closed()


async def key_exchanges(connection):
    while not connection.is_closed():
        await bad_callers.exchange_keys(connection)


async def sessions(connection):
    while True:
        await connection.run("scores")


async def changing_names(server, source):
    caller, key = await Stepwise.open(server, source), new_key()
    for number in range(100):
        caller.offer(f"name{number}", key)
    caller.password("one too many", "")
    await caller.wait_closed()


async def guessing(server, source):
    caller = await Stepwise.open(server, source)
    while await caller.password("ann", "a guess").reply() != CLOSED:
        pass


async def never_signing_in(server, source):
    """600 in all, which takes more addresses than one."""
    for _ in range(30):
        await knock(server, next(CROWD))
    await asyncio.Event().wait()


async def nothing(server, source):
    await asyncio.Event().wait()


ACTS = {
    "nobody else": nothing,
    **{name: signed_in(partial(too_much, data)) for name, data in bad_callers.TOO_MUCH.items()},
    "tiny packets": signed_in(partial(flood, bad_callers.tiny_packets)),
    "resizes": signed_in(partial(flood, bad_callers.resizes)),
    "a 65535x65535 window": signed_in(huge_window),
    "redraws on every channel": signed_in(redraws),
    "redraws that are never read": signed_in(partial(redraws, reading=False)),
    "a one-byte SSH window": signed_in(shut_window),
    "30,000 moves typed ahead": signed_in(partial(typed_ahead, b"\ru", "tripeaks")),
    "30,000 screens typed ahead": signed_in(partial(typed_ahead, b"vx", "tripeaks")),
    "30,000 echoes in text mode": signed_in(partial(typed_ahead, b"a\b", "text")),
    "key exchanges": signed_in(key_exchanges),
    "session after session": signed_in(sessions),
    "sign-ins with changing names": changing_names,
    "password guesses": guessing,
    "600 connections that never sign in": never_signing_in,
}


async def keep_at(act, server, source):
    while True:
        with suppress(asyncssh.Error, OSError):
            await act(server, source)
        await asyncio.sleep(0.1)


async def test_a_bystander_is_answered_and_memory_stays_flat(make_board):
    async with as_process(make_board("[ssh]\ntrusted = []", Clock())) as server:
        server.register("ann", "open sesame")
        process, rows = psutil.Process(server.process.pid), []
        bystander = await asyncio.create_subprocess_exec(
            *(sys.executable, Path(__file__).with_name("bystander.py"), str(server.port)),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
        )

        async def waits():
            bystander.stdin.write(b"\n")
            return json.loads(await asyncio.wait_for(bystander.stdout.readline(), 60))

        print(f"\n{'':36}median ms  worst ms  CPU %  peak MB")
        try:
            for number, (name, act) in enumerate(ACTS.items(), 1):
                await waits()
                began, cpu, peak = time.monotonic(), sum(process.cpu_times()[:2]), 0
                source = f"127.0.200.{number}"
                callers = [
                    asyncio.create_task(keep_at(act, server, source)) for _ in range(CONNECTIONS)
                ]
                while (spent := time.monotonic() - began) < SECONDS:
                    peak = max(peak, process.memory_info().rss / MB)
                    await asyncio.sleep(0.1)
                busy, taken = (sum(process.cpu_times()[:2]) - cpu) / spent, await waits()
                for caller in callers:
                    caller.cancel()
                endings = await asyncio.gather(*callers, return_exceptions=True)
                assert {type(each) for each in endings} == {asyncio.CancelledError}, endings
                # Or what they left waiting in the kernel would be counted against the next act.
                server.board.write(bans.add, ip_network(source), "", None)
                await server.close()
                server._connections.clear()
                median, worst = statistics.median(taken) * 1000, max(taken) * 1000
                print(f"{name:36}{median:9.1f}{worst:10.0f}{busy:7.0%}{peak:9.0f}", flush=True)
                rows.append((name, median, worst, peak))
                await eventually(lambda: len(who(server)) == 1, partial(who, server))
        finally:
            bystander.stdin.close()
            await bystander.wait()
    idle = rows[0][-1]
    assert [row for row in rows if row[1] > 50 or row[2] > 1000 or row[3] > idle + 64] == []
    assert all(" INFO " in line for line in server.log().splitlines()[2:])
