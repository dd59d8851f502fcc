"""`carddoor serve --workers 2`: one board, whichever process takes the call."""

import asyncio
import json
import os
import signal
from contextlib import asynccontextmanager

import psutil
import pytest

from carddoor.domain.clock import Clock
from carddoor.domain.presence import interrupting, roster
from tests.support import players
from tests.support.players import draw, seated, who
from tests.support.server import as_process
from tests.support.terminals import ENTER, Client, eventually
from tests.support.workers import only, workers


@asynccontextmanager
async def two_workers(board):
    """In a process group of their own, as a shell would start them."""
    async with as_process(board, "--workers", "2", prefix=["setsid"]) as server:
        yield server, *workers(server)
    assert "Traceback" not in server.log()


@pytest.mark.slow
async def test_two_workers_are_one_board(make_board):
    board = make_board("[ssh]\nmax_nodes = 3", Clock())
    async with two_workers(board) as (server, first, second):
        with only(server, first):
            ann = await seated(server, "ann")
        with only(server, second):
            bob, laptop = await server.at_menu("bob"), await server.connect("x", server.keys["ann"])
        listed = json.loads((await laptop.run("who --json")).stdout)
        assert [(each["node"], each["user"]) for each in listed] == [(1, "ann"), (2, "bob")]

        await eventually(lambda: board.read(roster.on_node, 1).at_table)
        await bob.press("w", "1 ann Playing TriPeaks")
        await bob.press("1" + ENTER, "Watching ann")
        await draw(ann)
        await bob.see("22 left")
        await ann.see("1 watching")

        ann.send(ENTER * 2)
        again = await Client.open(laptop, "tripeaks")
        await again.see("20 left")
        await ann.see("has moved to your other call")
        ann.send(ENTER)
        await again.press(ENTER, "19 left")
        await server.saved(["d"] * 4)

        for connection in (ann.connection, bob.connection):
            await (await Client.open(connection)).see("all nodes busy")

        await again.press("xe", "GAME OVER")
        for connection in (ann.connection, bob.connection):
            (row,) = json.loads((await connection.run("scores --json")).stdout)
            assert (row["user"], row["played"]) == ("ann", 1)

        for node, caller in ((1, ann), (2, bob)):
            board.write(interrupting.kick, node)
            await caller.see("The sysop has ended this call")
        await eventually(lambda: who(server) == [(3, "ann")])


@pytest.mark.slow
async def test_a_killed_worker_is_replaced_and_workers_end_with_their_supervisor(make_board):
    async with two_workers(make_board(clock=Clock())) as (server, first, second):
        with only(server, first):
            ann = await seated(server, "ann")
        with only(server, second):
            bob = await seated(server, "bob")
        await draw(ann)
        await server.saved(["d"], 0)

        first.kill()
        await eventually(lambda: who(server) == [(2, "bob")])
        await draw(bob)
        (third,) = await eventually(lambda: set(workers(server)) - {first, second})
        with only(server, third):
            await (await server.call("ann", "tripeaks")).see("22 left")
            assert (1, "ann") in who(server)
        assert f"Worker {first.pid} ended with status -9" in server.log()

        family = psutil.Process(server.process.pid).children(recursive=True)
        server.process.kill()
        await bob.see("shutting down")
        await players.gone(family)
        assert who(server) == []


@pytest.mark.soak
async def test_ctrl_c_stops_workers_and_solvers_and_exits_0(make_board):
    async with two_workers(make_board(clock=Clock())) as (server, first, second):
        with only(server, first):
            guest = await players.ask_for_a_hint(server)
        with only(server, second):
            ann = await seated(server)
        family = psutil.Process(server.process.pid).children(recursive=True)
        await draw(ann)
        os.killpg(server.process.pid, signal.SIGINT)
        for caller in (guest, ann):
            await caller.see("shutting down")
            assert await caller.exit_status() == 0
        assert await asyncio.to_thread(server.process.wait, 30) == 0
        await players.gone(family)
    assert server.games()[-1].moves == "d"
    assert all(" INFO " in line for line in server.log().splitlines()[2:]), server.log()
