"""No fault loses a score, and no node's fault is another's."""

import asyncio
import gc
import operator
import resource
import signal
import socket
import subprocess

import psutil
import pytest

from carddoor.app.session import Session
from carddoor.domain.accounts import accounts
from carddoor.domain.clock import Clock
from carddoor.domain.presence import interrupting, processes, roster
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.runtime.call import LiveCall
from carddoor.store.schema import Call
from carddoor.store.sqlite.connecting import connect
from carddoor.transports.ssh.connection import BoundedConnection
from tests.support import deals, players
from tests.support.keyboard import keys_for
from tests.support.players import assert_sound, draw, seated, who, write_lock
from tests.support.server import CARDDOOR, as_process, in_process, lend_host_keys
from tests.support.terminals import CTRL_C, ENTER, eventually


@pytest.mark.slow
async def test_kill_9_under_load(make_board):
    oldest_lost, _ = await players.kill_under_load(make_board, players=3, times=2)
    assert oldest_lost < 1  # the soak test holds it to 250 ms, on a machine that is not busy


async def test_a_held_write_lock_freezes_no_move(server):
    await players.play_through_a_held_lock(server, seconds=0.5)


async def test_a_result_is_not_shown_until_it_is_stored(server):
    server.board.deck.stacked.append(deals.WINNABLE)
    player = await seated(server)
    with write_lock(server.board):
        player.send(keys_for(TRIPEAKS, deals.WINNABLE, deals.WINNING_MOVES))
        await player.see("Cards left 1 ")
        await (await server.connect("guest")).run("who")
        assert "YOU WIN" not in player.text
    await player.see("YOU WIN")
    assert server.games()[0].score == 2000


async def test_a_lock_held_past_all_patience_is_explained_and_leaves_no_node(board):
    board.site.database.lock_wait = 1
    board.site.database.close()  # connections that are already open keep the old patience
    async with in_process(board) as server:
        leaver, stayer = await seated(server, "ann"), await seated(server, "bob")
        with board.site.writing():
            await draw(leaver)
            await stayer.see("cannot save just now")
            leaver.send(CTRL_C)
            assert await leaver.exit_status() == 0
        await stayer.see("saving again")
        await eventually(lambda: who(server) == [(2, "bob")])
        await server.saved(["d"], 0)


@pytest.mark.slow
async def test_a_full_disk_is_explained_starts_no_game_and_mends_itself(make_board):
    async with as_process(make_board(clock=Clock())) as server:
        player, waiting = await seated(server), await server.at_menu("bob")
        process = psutil.Process(server.process.pid)
        before = process.rlimit(resource.RLIMIT_FSIZE)
        process.rlimit(resource.RLIMIT_FSIZE, (4096, before[1]))  # room for the log alone

        await draw(player)
        await player.see("cannot save just now")
        await draw(player)
        await waiting.press("tn", "cannot be used just now")
        arriving = await server.call("guest")
        await arriving.see("cannot be used just now")
        assert await arriving.exit_status() == 0
        assert [game.moves for game in server.games()] == [""]

        process.rlimit(resource.RLIMIT_FSIZE, before)
        await player.see("saving again")
        await server.saved(["d", "d"])
        await waiting.press("tn", "23 left")
    assert assert_sound(server.board) == 2
    assert server.log().count("Moves are being kept in memory") == 1
    assert "Traceback" not in server.log()


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=lambda each: each.name)
async def test_stopping_tells_the_players_saves_and_exits_0(make_board, number):
    async with as_process(make_board(clock=Clock())) as server:
        player = server.ssh("ann", "tripeaks", key=server.register("ann"))
        await player.see("23 left")
        await server.connect("guest")  # one that has no session to end
        await player.press(ENTER, "22 left")
        server.process.send_signal(number)
        await player.see("shutting down")
        assert await player.exit_status() == 0
        assert await asyncio.to_thread(server.process.wait, 30) == 0
    assert [game.moves for game in server.games()] == ["d"]
    assert server.board.read(processes.running) == {}
    assert server.board.read(lambda tx: tx.get(Call, 1).ending) == "shutdown"
    assert all(" INFO " in line for line in server.log().splitlines()[2:])


async def test_a_game_is_resumed_after_a_restart(board):
    async with in_process(board) as server:
        player = await seated(server)
        await draw(player)
        peaks = player.lines[1:15]
    async with in_process(board) as server:
        player = await server.call("ann", "tripeaks")
        await player.see("22 left", "just as you left it")
        await player.see_rows(1, peaks)


async def test_moves_that_could_not_be_saved_on_leaving_are_resumed_from(start):
    server = await start(gather=3600, save_wait=0.01)
    player = await server.at_menu("ann")
    await player.press("tn", "23 left")
    with write_lock(server.board):
        await player.press(ENTER + "x" + ENTER, "Game kept for")
        assert server.games()[0].moves == ""
    await player.press("t", "22 left", "just as you left it")


def refusal_to_serve(board, port=0):
    lend_host_keys(board.places.data_dir)
    argv = [CARDDOOR, "serve", "--data-dir", board.places.data_dir, "--port", str(port)]
    result = subprocess.run(argv, capture_output=True, text=True, timeout=30)
    assert (result.returncode, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    return line


@pytest.mark.slow
def test_a_port_in_use_is_one_clear_line(board):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        assert f"port {port}: the port is in use" in refusal_to_serve(board, port)


@pytest.mark.slow
def test_a_newer_database_is_refused_untouched(board):
    board.site.database.close()
    connection = connect(board.places.database)
    connection.execute("UPDATE alembic_version SET version_num = '9999'")
    connection.close()
    before = board.places.database.read_bytes()
    assert "written by a newer Card Door" in refusal_to_serve(board)
    assert board.places.database.read_bytes() == before


def fail(*arguments, **options):
    raise ZeroDivisionError


@pytest.mark.parametrize("during", ["a key", "a message", "a warning"])
async def test_a_fault_in_one_node_is_logged_tells_that_caller_and_touches_no_other(
    start, caplog, during
):
    server = await start("idle_minutes = 0")
    unlucky, other = await seated(server, "ann"), await seated(server, "bob")
    await draw(unlucky)
    session = next(iter(server.dispatcher.calls)).session
    if during == "a key":
        session.seat.consider = fail
        unlucky.send(ENTER)
    elif during == "a message":
        session.on_change = fail
        server.board.write(interrupting.message, "Tea at four")
        await other.see("Tea at four")
    else:
        session.on_change = fail
        server.board.clock.seconds += 119.5 * 60
        await other.see("One minute left")
    await unlucky.see("something went wrong with this call")
    assert await unlucky.exit_status() == 0
    assert "Fault on node 1" in caplog.text
    assert "ZeroDivisionError" in caplog.text
    await draw(other)
    await server.saved(["d"], 0)
    server.board.write(interrupting.kick, 2)
    await other.see("The sysop has ended this call")


async def test_a_fault_in_a_command_or_in_signing_in_is_logged(server, monkeypatch, logged):
    monkeypatch.setattr(roster, "who", fail)
    result = await (await server.connect("guest")).run("who")
    assert (result.exit_status, "something went wrong" in result.stderr) == (1, True)
    monkeypatch.setattr(accounts, "find", fail)
    with pytest.raises(Exception, match="Connection lost"):
        await server.connect("ann", password="")
    await logged("Cut off 127.0.0.1: ZeroDivisionError")


@pytest.mark.slow
async def test_calls_that_come_and_go_leave_nothing_behind(server):
    def census():
        gc.collect()
        kept = sum(
            isinstance(each, LiveCall | BoundedConnection | Session) for each in gc.get_objects()
        )
        return len(asyncio.all_tasks()), kept, len(psutil.Process().net_connections()), who(server)

    before = census()
    await asyncio.gather(*(players.come_and_go(server, number) for number in range(16)))
    await eventually(lambda: not server.dispatcher.calls)
    await eventually(lambda: all(map(operator.le, census(), before)), lambda: (before, census()))


@pytest.mark.slow
async def test_no_solver_outlives_a_killed_server(make_board):
    async with as_process(make_board(clock=Clock())) as server:
        guest = await players.ask_for_a_hint(server)
        family = psutil.Process(server.process.pid).children
        solvers = [each for each in family() if "spawn_main" in str(each.cmdline())]
        solvers[0].kill()
        await eventually(lambda: not solvers[0].is_running())
        await guest.press("i", "The solver stopped")
        await guest.press("i", "The solver, which sees")
        children = family()
        server.process.kill()
        await players.gone(children)


async def test_a_process_taken_for_dead_revives_its_nodes(server, logged):
    player = await seated(server)
    next(server.board.places.data_dir.glob(".carddoor.db-live-*")).unlink()
    assert server.board.call("bob").node == 1  # from a process that buries the one with no lock
    await seated(server, "cy")
    await logged("took this process for dead")
    assert who(server) == [(1, "bob"), (2, "ann"), (3, "cy")]
    await draw(player)
    await server.saved(["d"], 0)
    await eventually(lambda: server.board.read(roster.on_node, 2).doing == "Playing TriPeaks")
