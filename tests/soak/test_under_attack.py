"""Each bad caller, on all the connections that one address may have, against a real process."""

import asyncio
import itertools
import json
import os
import statistics
import sys
import time
from contextlib import suppress
from functools import partial
from ipaddress import ip_network
from pathlib import Path

import aiohttp
import asyncssh
import psutil
import pytest

from carddoor.domain.accounts import bans
from carddoor.domain.clock import Clock
from carddoor.terminal import weights
from tests.soak.ways import LISTENING, TELNET_OPTIONS, Line, member_board, serving, telnet_window
from tests.support import bad_callers
from tests.support.plain_callers import CP437_ANSWERS, hello
from tests.support.players import who
from tests.support.server import in_process, new_key
from tests.support.signing_in import CLOSED, Stepwise, knock
from tests.support.terminals import Client, eventually
from tests.support.web import Visitor

pytestmark = pytest.mark.soak

SECONDS, CONNECTIONS = 3, 20
MB = 10**6
CROWD = itertools.cycle(f"127.0.201.{number}" for number in range(1, 61))
ALIASES = itertools.cycle(f"pest{number}" for number in range(CONNECTIONS))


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


def by_browser(act):
    async def call(server, source):
        visitor = Visitor(server.ports["web"], source)
        try:
            await act(visitor)
        finally:
            await visitor.close()

    return call


async def over_a_socket(send, visitor):
    """It never reads what it is sent."""
    socket = await visitor.socket()
    await socket.send_json({"columns": 80, "rows": 24, "command": "tripeaks"})
    for number in itertools.count():
        await send(socket, number)
        await asyncio.sleep(0.01)


async def requests(path, form, visitor):
    while (await visitor.fetch(path, form)).status != 429:
        pass


def in_plain_bytes(listener, opening, again=b""):
    """It sends `opening`, and then `again` until it is cut off. It never reads."""

    async def call(server, source):
        address = "127.0.0.1", server.ports[listener]
        _, writer = await asyncio.open_connection(*address, local_addr=(source, 0))
        try:
            writer.write(opening.replace(b"SECRET", f"{server.secret}]{next(ALIASES)}".encode()))
            writer.transport.pause_reading()
            await asyncio.sleep(0.2)  # to get in before it misbehaves
            while True:
                writer.write(again)
                await writer.drain()
                await asyncio.sleep(0.01)
        finally:
            writer.transport.abort()

    return call


AT_A_TABLE = hello("x", "[SECRET", "xtrn=tripeaks/") + CP437_ANSWERS
AS_A_GUEST = TELNET_OPTIONS + b"\r t"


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
    "web: a flood of keys": by_browser(
        partial(over_a_socket, lambda socket, _: socket.send_bytes(b"z" * 30_000))
    ),
    "web: resizes that are never read": by_browser(
        partial(
            over_a_socket,
            lambda socket, at: socket.send_json({"columns": 200 + at % 40, "rows": 72}),
        )
    ),
    "web: page after page": by_browser(partial(requests, "/", None)),
    "web: password guesses": by_browser(
        partial(requests, "/sign-in", {"handle": "ann", "password": "a guess"})
    ),
    "web: endless headers": in_plain_bytes("web", b"GET / HTTP/1.1\r\n", b"A: b\r\n"),
    "RLogin: an endless hello": in_plain_bytes("rlogin", b"\0", b"z" * 100),
    "RLogin: a flood of keys": in_plain_bytes("rlogin", AT_A_TABLE, b"z" * 30_000),
    "RLogin: redraws that are never read": in_plain_bytes("rlogin", AT_A_TABLE, b"\x0c"),
    "Telnet: endless options": in_plain_bytes("telnet", b"", TELNET_OPTIONS * 50),
    "Telnet: resizes that are never read": in_plain_bytes(
        "telnet", AS_A_GUEST, telnet_window(200, 70) + telnet_window(201, 70)
    ),
    "Telnet: password guesses": in_plain_bytes("telnet", TELNET_OPTIONS, b"ann\rguess\r"),
}


async def keep_at(act, server, source):
    while True:
        with suppress(asyncssh.Error, aiohttp.ClientError, OSError):
            await act(server, source)
        await asyncio.sleep(0.1)


async def test_a_bystander_is_answered_and_memory_stays_flat(make_board):
    async with serving(make_board(LISTENING + "[ssh]\ntrusted = []", Clock())) as server:
        server.register("ann", "open sesame")
        _, server.secret = member_board(server.board)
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
    most = rows[0][-1] + 64 + weights.BUDGET / MB  # Large windows fill the caches of drawings.
    assert [row for row in rows if row[1] > 50 or row[2] > 1000 or row[3] > most] == []
    assert all(" INFO " in line for line in server.log().splitlines()[6:])


@pytest.mark.parametrize("flood", bad_callers.TOO_MUCH)
async def test_a_flooded_door_ends_its_call_and_frees_its_node(make_board, flood):
    async with in_process(make_board(clock=Clock())) as server:
        line = Line(server, "door", 1, (None, None))
        await line.dial(server)
        try:
            await line.reach_the_menu()
            door, unsent = line.terminal, memoryview(bad_callers.TOO_MUCH[flood]())
            os.set_blocking(door.pty, False)
            while unsent and b"too much input" not in door.output:
                with suppress(BlockingIOError):
                    unsent = unsent[os.write(door.pty, unsent[:4096]) :]
                await asyncio.sleep(0.001)
            await door.see("too much input")
            await eventually(lambda: who(server) == [])
        finally:
            await line.hang_up()
        assert door.process.returncode == 0
