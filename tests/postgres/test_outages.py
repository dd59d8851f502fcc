"""The database restarts, the link to it is cut, or a host dies."""

import asyncio
import os
import re
import shutil
import socket
import subprocess
import threading
from contextlib import asynccontextmanager, closing, suppress

import pytest

from carddoor.domain.clock import Clock
from carddoor.domain.presence import roster
from tests.support.board import Board
from tests.support.events import Said
from tests.support.health import DEPLOY, health_check
from tests.support.players import draw, seated, who
from tests.support.postgres import PASSWORD
from tests.support.server import Server, as_process, in_process
from tests.support.terminals import eventually

AWAY, BACK = "The board has lost its database", "has its database back"


@pytest.mark.parametrize("mode", ["fast", "immediate"])
async def test_play_goes_on_by_itself_after_a_restart(start, cluster, caplog, mode):
    one, two = await start(poll=0.05), await start(poll=0.05)
    ann, guest = await seated(one, "ann"), await seated(two, "guest")
    await draw(ann)
    await one.saved(["d"], 0)

    await asyncio.to_thread(cluster.stop, mode)
    try:
        await ann.see(AWAY)
        await guest.see(AWAY)
        await draw(guest)  # which is held in memory
        assert "out of service" in (await health_check(one.port)).stderr
    finally:
        await asyncio.to_thread(cluster.start)

    await ann.see(BACK)
    await draw(ann)
    await one.saved(["d", "d"], 0)
    await two.saved(["d"], 1)
    await eventually(lambda: len(one.board.site.database.locks.holders()) == 2)
    await seated(two, "bob")
    assert who(one) == [(1, "ann"), (2, "guest"), (3, "bob")]
    assert "Cannot connect to the database" in caplog.text
    assert not re.search(f"{PASSWORD}|Traceback|for dead", caplog.text)


async def test_the_bus_comes_back_with_the_database(board, make_board, cluster):
    heard, sender = [], make_board().site.database.bus
    bus = board.site.database.bus
    async with bus.listening():
        with bus.subscribed(Said, lambda said: heard.append(said.data)):
            burst = [1, 2, 1, *["x" * 3000] * 9]
            for each in burst:
                sender.publish(Said(each))
            await eventually(lambda: heard == burst)
            await asyncio.to_thread(cluster.stop)
            await asyncio.to_thread(cluster.start)
            await eventually(lambda: sender.publish(Said("again")) or "again" in heard)


class Relay:
    """The wire between one host and the database. It has a thread, as the test itself may block."""

    def __init__(self, port):
        self._port, self.is_cut, self._sockets = port, False, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                if self.is_cut:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)

    def cut(self):
        self.is_cut = True
        while self._sockets:
            with self._sockets.pop() as each, suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.cut()


async def test_a_host_that_is_cut_off_loses_its_players_game_and_comes_back(
    start, cluster, tmp_path
):
    other = await start(poll=0.05)
    with closing(Relay(cluster.port)) as relay:
        (tmp_path / ".far.url").write_text(
            other.board.url.replace(f":{cluster.port}/", f":{relay.port}/")
        )
        board = Board(tmp_path / "far")
        with closing(board.site):
            async with in_process(board, poll=0.05) as far:
                ann = await seated(far, "ann")
                await draw(ann)
                await other.saved(["d"])
                relay.cut()
                await ann.see(AWAY)
                await eventually(lambda: not who(other))

                other.keys = far.keys
                again = await other.call("ann", "tripeaks")
                await again.see("22 left")
                relay.is_cut = False
                await ann.see("has moved to your other call")
                board.clock.advance(seconds=10)
                await eventually(lambda: who(other) == [(1, "ann"), (2, "ann")], lambda: who(other))


@asynccontextmanager
async def balancer(tmp_path, *servers):
    """HAProxy with deploy's own configuration, but for the addresses."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        config = (DEPLOY / "postgres" / "haproxy.cfg").read_text()
        config = config.replace("bind :2222", f"bind fd@{listener.fileno()}").replace(
            "10000", "100"
        )
        config = re.sub(r"resolvers system\s+(parse-resolv-conf)?", "", config)
        for name, server in zip(("one", "two"), servers, strict=True):
            config = config.replace(f"{name}:2222", f"127.0.0.1:{server.port}")
        (tmp_path / "haproxy.cfg").write_text(config)
        haproxy = shutil.which("haproxy", path=f"{os.environ['PATH']}:/usr/sbin")
        assert haproxy, "haproxy is not installed: see .ci/run"
        command = [haproxy, "-db", "-f", tmp_path / "haproxy.cfg"]
        with subprocess.Popen(command, pass_fds=[listener.fileno()]) as process:
            front = Server(servers[0].board, listener.getsockname()[1])
            try:
                yield front
            finally:
                await front.close()
                process.kill()


async def test_when_a_host_dies_its_players_resume_on_the_other(make_board, tmp_path):
    board = make_board('[ssh]\nproxies = ["127.0.0.1"]', Clock())
    async with (
        as_process(board) as one,
        as_process(board, "--workers", "2") as two,
        balancer(tmp_path, one, two) as front,
    ):
        ann = await seated(front, "ann", source="127.0.0.7")
        await draw(ann)
        await front.saved(["d"])
        assert [each.origin.address for each in board.read(roster.who)] == ["127.0.0.7"]
        assert "127.0.0.7" in one.log()
        one.process.kill()
        await eventually(lambda: not who(front))
        await (await front.call("ann", "tripeaks")).see("22 left")
        assert who(front) == [(1, "ann")]
        assert "with its data in the database" in one.log()
        assert PASSWORD not in one.log() + two.log()
